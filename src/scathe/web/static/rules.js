// The Rules page: shows only the options and rules that fit the search, or that are changed.

import { on } from "./chrome.js";

const plain = (words) => words.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function sift() {
  const finder = document.getElementById("finder");
  if (!finder) return;
  const words = plain(finder.querySelector("[type=search]").value).split(/\s+/).filter(Boolean);
  const onlyChanged = finder.querySelector("[type=checkbox]").checked;
  const isSifting = onlyChanged || words.length > 0;
  for (const group of document.querySelectorAll("[data-sifted]")) {
    const heading = group.querySelector("summary, h2").textContent;
    for (const item of group.querySelectorAll("[data-words]")) {
      const text = plain(`${heading} ${item.dataset.words} ${item.textContent}`);
      item.hidden = (onlyChanged && !item.matches(".changed")) || !words.every((word) => text.includes(word));
    }
    group.hidden = !group.querySelector("[data-words]:not([hidden])");
    if (isSifting && group.matches("details")) group.open = true;
  }
  document.getElementById("nothing-found").hidden = Boolean(document.querySelector("[data-sifted]:not([hidden])"));
}

on("input", "#finder", sift);
document.addEventListener("patched", sift);
