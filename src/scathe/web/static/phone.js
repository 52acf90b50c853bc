// A player's page. The server sends the whole view whenever it differs, and holds all that waits.

import { on } from "./chrome.js";
import { clearFaults, markFaults } from "./fields.js";
import { follow } from "./live.js";
import { morph, parse } from "./morph.js";
import { toastFaults, unreachable } from "./page.js";

const dialog = document.getElementById("dialog");
const view = () => document.getElementById("view");
const title = document.title;
let called = "";

/** Their turn or their roll is felt, and seen even from another tab or far down the page. */
function call() {
  const words = view().dataset.call ?? "";
  document.title = words ? `${words} · ${title}` : title;
  if (words && words !== called) {
    if (document.getElementById("asked")) dialog.close();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
    scrollTo({ top: 0 });
  }
  called = words;
}

let forecastFor;

async function forecast() {
  const fold = document.querySelector("#outlook[open]");
  const sheet = document.querySelector("#sheet > .shapes")?.innerHTML;
  if (!fold || sheet === forecastFor) return;
  forecastFor = sheet;
  const answer = await fetch("outlook").catch(() => null);
  if (answer?.ok) fold.lastElementChild.innerHTML = await answer.text();
  else forecastFor = undefined;
}

document.addEventListener("toggle", forecast, { capture: true });

follow((html) => {
  morph(view(), parse(html).firstElementChild);
  call();
  document.querySelector(".television .figures [aria-current]")?.scrollIntoView({ block: "nearest" });
  forecast();
});
call();

let isSending = false;

async function send(url, data, form) {
  if (isSending) return;
  isSending = true;
  data.set("revision", view().dataset.revision);
  if (form) clearFaults(form);
  try {
    const answer = await (await fetch(url, { method: "POST", body: data })).json();
    if (!answer.faults) dialog.close();
    else if (answer.error === "bad-input" && form?.getClientRects().length) markFaults(form, answer.faults);
    else if (form && dialog.open) markFaults(form, answer.faults);
    else toastFaults(answer);
  } catch {
    unreachable();
  } finally {
    isSending = false;
  }
}

function submit(form, name, value) {
  const data = new URLSearchParams(new FormData(form));
  if (name) data.append(name, value); // last, so that it counts
  send(form.getAttribute("action"), data, form);
}

on("submit", "form", (form, event) => {
  event.preventDefault();
  submit(form, event.submitter?.name, event.submitter?.value);
});
on("click", "[data-submit]", (button) => submit(button.form, ...button.dataset.submit.split("=")));
on("click", "[data-post]", (button) => send(button.dataset.post, new URLSearchParams()));
on("click", "[data-close]", () => dialog.close());

on("click", "[data-open]", async (button) => {
  const answer = await fetch(button.dataset.open).catch(unreachable);
  if (!answer) return;
  if (!answer.ok) return toastFaults(await answer.json());
  dialog.innerHTML = await answer.text();
  dialog.setAttribute("aria-label", dialog.querySelector("h2").textContent);
  document.getElementById("actions").open = false;
  dialog.showModal();
});
