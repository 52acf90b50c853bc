// Preparing encounters, and searching the library.
//
//   data-show="?…"      a button or a form that changes what the page shows, and not the campaign
//   form[data-at-once]  sends its fields as soon as they are changed

import { on } from "./chrome.js";
import { idle, send } from "./commands.js";
import { page, refresh } from "./page.js";

const AFTER_A_STEP = 150; // milliseconds
const AFTER_A_KEY = 500;

function show(query) {
  history.replaceState(null, "", query);
  refresh(query);
}

on("click", "button[data-show]", (button) => show(button.dataset.show));

addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    if (!form.matches("[data-show], [data-at-once]")) return;
    event.preventDefault();
    event.stopPropagation();
    if (form.matches("[data-show]")) show(`?${new URLSearchParams(new FormData(form))}`);
  },
  { capture: true },
);

const unsent = new Set();
const fieldsAtOnce = () => [...page.querySelectorAll("[data-at-once] input")];
let timer;

/** While a field says something else than the campaign, no estimate is shown. */
function markOutdated() {
  const differs = fieldsAtOnce().some((input) => input.value !== input.defaultValue);
  document.body.classList.toggle("is-outdated", differs);
}

async function sendChanges() {
  await idle();
  const filled = [...unsent].filter((input) => input.isConnected && input.value.trim());
  if (!filled.length) return;
  const { form } = filled[0];
  const [url, query] = form.getAttribute("action").split("?");
  const data = new URLSearchParams(query);
  for (const input of filled.filter((each) => each.form === form)) {
    data.set(input.name, input.value);
    unsent.delete(input);
  }
  send(url, data, form);
  sendChanges();
}

on("input", "[data-at-once] input", (input, event) => {
  unsent.add(input);
  markOutdated();
  clearTimeout(timer);
  timer = setTimeout(sendChanges, event.inputType ? AFTER_A_KEY : AFTER_A_STEP);
});

on("focusout", "[data-at-once] input", (input) => {
  if (input.value.trim()) return;
  unsent.delete(input);
  input.value = input.defaultValue;
  markOutdated();
});

const plain = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function search(input) {
  const words = plain(input.value).split(/\s+/);
  for (const foe of input.parentElement.querySelectorAll("[data-words]")) {
    foe.hidden = !words.every((word) => plain(foe.dataset.words).includes(word));
  }
}

on("input", "[data-search]", search);

// Enter takes the first foe that was found, and in the other fields none by chance.
on("keydown", "form:has([data-search]) input", (input, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  if (input.matches("[data-search]")) input.form.querySelector("[data-words]:not([hidden]) button")?.click();
  else input.form.querySelector("[data-search]").focus();
});

document.addEventListener("patched", () => {
  for (const input of fieldsAtOnce()) if (!unsent.has(input)) input.value = input.defaultValue;
  markOutdated();
  page.querySelectorAll("[data-search]").forEach(search);
});
