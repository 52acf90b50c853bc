// Fills in each `data-estimate`, and refines it for as long as the server has `more`.
//
// One question is under way at a time: the roughest estimate first, and then the most urgent.
// When the page is patched, an outdated estimate has been replaced by an empty one.

import { page } from "./page.js";

const LEISURE = 150; // milliseconds in which the table has the server to itself
const HANDOVER = 80; // in which a worker that was called off gets free, so that no cold one starts
const RETRY = 2_000;

const steps = new WeakMap(); // how many answers each has had; Infinity once it is complete
let asking = null;

const stepOf = (box) => steps.get(box) ?? 0;
const rank = (box) => 10 * stepOf(box) + Number(box.dataset.urgency);

function askNext() {
  const open = [...page.querySelectorAll("[data-estimate]")].filter((box) => stepOf(box) < Infinity);
  const [box] = document.hidden ? [] : open.sort((one, other) => rank(one) - rank(other));
  if (asking?.box === box) return;
  const interrupts = Boolean(asking);
  asking?.controller.abort();
  asking = box ? { box, controller: new AbortController() } : null;
  if (box) ask(asking, box.matches(".at-leisure") ? LEISURE : interrupts * HANDOVER);
}

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function ask({ box, controller: { signal } }, delay) {
  if (delay) await pause(delay);
  const answer = await fetch(`${box.dataset.estimate}&step=${stepOf(box)}`, { signal })
    .then((response) => response.json())
    .catch(() => (signal.aborted ? null : pause(RETRY)));
  if (signal.aborted) return;
  if (answer) show(box, answer);
  asking = null;
  askNext();
}

function show(box, { html, more, faults }) {
  steps.set(box, more ? stepOf(box) + 1 : Infinity);
  if (faults) {
    const lines = faults.map(({ message, capitals }) => {
      const className = capitals.includes("message") ? "fault sentence" : "fault";
      return Object.assign(document.createElement("p"), { className, textContent: message });
    });
    return box.replaceChildren(...lines);
  }
  const wereOpen = [...box.querySelectorAll("details")].map((fold) => fold.open);
  box.innerHTML = html;
  box.querySelectorAll("details").forEach((fold, place) => (fold.open = wereOpen[place]));
}

document.addEventListener("patched", askNext);
document.addEventListener("visibilitychange", askNext);
if (page) askNext();
