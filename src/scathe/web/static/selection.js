// Several fighters at once: the cards that are ticked, and the buttons that mean them.

import { on } from "./chrome.js";
import { page } from "./page.js";

const ticked = (scope = page) => [...scope.querySelectorAll(".pick:checked")];

function follow() {
  const ids = ticked().map((box) => box.value);
  for (const control of page.querySelectorAll("[data-pattern]")) {
    const name = ["href", "data-open", "data-post"].find((each) => control.hasAttribute(each));
    const address = control.dataset.pattern
      .replace("fighters[]=IDS", ids.map((id) => `fighters[]=${id}`).join("&"))
      .replace("IDS", ids.join(","));
    control.setAttribute(name, address);
  }
  for (const box of page.querySelectorAll(".pick-side")) {
    const side = box.closest(".side");
    box.checked = ticked(side).length === side.querySelectorAll(".pick").length;
  }
}

function unselect() {
  for (const box of ticked()) box.checked = false;
  follow();
}

on("change", ".pick", follow);
on("change", ".pick-side", ({ checked, parentElement }) => {
  const shown = parentElement.closest(".side").querySelectorAll(".card:not([hidden]) .pick");
  for (const box of shown) box.checked = checked;
  follow();
});
on("click", "[data-unselect]", unselect);
on("keydown", ".pick, .pick-side, .selection", (_, event) => event.key === "Escape" && unselect());
document.addEventListener("patched", follow);
document.addEventListener("done", unselect);
addEventListener("pageshow", follow); // a browser may bring the ticks back
