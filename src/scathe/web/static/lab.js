// The lab: starts a study, shows how far it is, and then its result.

import { changesOf } from "./changes.js";
import { on } from "./chrome.js";
import { clearFaults, markFaults } from "./fields.js";
import { refresh, unreachable } from "./page.js";

const part = (id) => document.getElementById(id);

/** The address holds what is chosen, so that a reload keeps it. */
function choose(choices) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of choices) query.set(name, value);
  history.replaceState(null, "", `?${query}`);
  refresh(location.search);
}

on("click", ".kinds a", (link, event) => {
  event.preventDefault();
  choose(new URL(link.href).searchParams);
});
on("change", "#pair", (pair) => choose([...pair.querySelectorAll("select")].map((s) => [s.name, s.value])));

// A fight that goes on has its own wounds, surprise and approach.
on("change", "#from-here input", ({ checked }) => {
  for (const control of document.querySelectorAll("#unhurt input, #opening > fieldset")) control.disabled = checked;
});

let running; // aborts the study that is under way

async function follow(form, signal) {
  const ask = async (url, options) => (await fetch(url, options)).json();
  const body = changesOf(form);
  let answer = await ask(form.getAttribute("action"), { method: "POST", body });
  const { job } = answer;
  if (!job) return answer;
  const stop = () => navigator.sendBeacon(`${job}stop`);
  if (signal.aborted) stop();
  signal.onabort = stop;
  // The server holds each answer back a little. A timer here would sleep in a hidden tab.
  do {
    answer = await ask(`${job}?unhurt=${body.has("unhurt") && !body.has("from_here")}`, { signal });
    if (answer.progress) part("working").querySelector("progress").value = answer.progress;
  } while ("progress" in answer);
  return answer;
}

async function study(form) {
  running?.abort();
  const own = (running = new AbortController());
  const result = part("result");
  clearFaults(form);
  result.replaceChildren();
  part("working").querySelector("progress").removeAttribute("value");
  part("working").hidden = false;
  const answer = await follow(form, own.signal).catch(() => own.signal.aborted || unreachable());
  if (running !== own) return;
  running = null;
  part("working").hidden = true;
  if (answer?.faults) markFaults(form, answer.faults);
  if (!answer?.html) return result.replaceChildren(part("no-result").content.cloneNode(true));
  result.innerHTML = answer.html;
  result.focus({ preventScroll: true });
  if (result.getBoundingClientRect().top > innerHeight / 2) result.scrollIntoView();
  else scrollTo(0, 0);
}

on("submit", "#study", (form, event) => {
  event.preventDefault();
  study(form);
});
on("click", "#stop", () => running?.abort());
addEventListener("pagehide", () => running?.abort());
