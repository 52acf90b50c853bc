// The lab: starts a study, shows how far it is, and then its result.

import { on } from "./chrome.js";
import { clearFaults, markFaults } from "./fields.js";
import { unreachable } from "./page.js";

const POLL = 120;
let job = null;

const ask = async (url, options) => (await fetch(url, options)).json();

function stop() {
  if (job) navigator.sendBeacon(`${job}stop`);
  job = null;
  document.getElementById("working")?.toggleAttribute("hidden", true);
}

async function study(form) {
  const [working, result] = ["working", "result"].map((id) => document.getElementById(id));
  const bar = working.querySelector("progress");
  clearFaults(form);
  const body = new FormData(form);
  let answer = await ask(form.getAttribute("action"), { method: "POST", body });
  stop();
  const own = (job = answer.job ?? null);
  bar.removeAttribute("value");
  while (own && !answer.html && !answer.faults) {
    working.hidden = false;
    if (answer.progress) bar.value = answer.progress;
    await new Promise((wake) => setTimeout(wake, POLL));
    answer = await ask(`${own}?unhurt=${body.has("unhurt")}`);
    if (job !== own) return;
  }
  job = null;
  working.hidden = true;
  if (answer.faults) return markFaults(form, answer.faults);
  result.innerHTML = answer.html;
  result.focus({ preventScroll: true });
  if (result.getBoundingClientRect().top > innerHeight / 2) result.scrollIntoView();
  else scrollTo(0, 0);
}

on("submit", "form[data-study]", (form, event) => {
  event.preventDefault();
  study(form).catch(unreachable);
});
on("click", "#stop", stop);
addEventListener("pagehide", stop);
