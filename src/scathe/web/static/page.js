// The game master's page as the server has it now. `view` is the query that says what is chosen.

import { rebase } from "./changes.js";
import { morph, parse } from "./morph.js";

export const page = document.getElementById("page");
let view = location.search;
let latest = Promise.resolve();

/** Fetches the page again, one request after another, so that an older never covers a newer. */
export function refresh(newView = view) {
  view = newView;
  latest = latest.then(patch).catch(unreachable);
  return latest;
}

export const settled = () => latest;

async function patch() {
  const answer = await fetch(location.pathname + view);
  if (!answer.ok) return toastFaults(await answer.json());
  const fresh = parse(await answer.text());
  for (const form of page.querySelectorAll("form[id]")) {
    const successor = fresh.getElementById(form.getAttribute("id"));
    if (successor) rebase(form, successor, page.dataset.revision);
  }
  morph(page, fresh.getElementById("page"));
  document.dispatchEvent(new Event("patched"));
}

let fading;

export function toast(words, style = "") {
  const box = document.getElementById("toast");
  Object.assign(box, { textContent: words, className: style, hidden: false });
  announce(words);
  clearTimeout(fading);
  fading = setTimeout(() => (box.hidden = true), style ? 8000 : 3500);
}

export function toastFaults({ faults }) {
  const style = faults[0].capitals.includes("message") ? "is-fault sentence" : "is-fault";
  toast(faults.map((fault) => fault.message).join("\n"), style);
}

export function announce(words) {
  document.getElementById("said").textContent = words;
}

export function unreachable() {
  toast(document.getElementById("toast").dataset.unreachable, "is-fault");
}
