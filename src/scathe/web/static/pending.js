// The panel of actions that wait, on the game master's screen.

import { page } from "./page.js";

const panel = () => document.getElementById("pending");

/** What the page shows, as the server's events put it: the revision, and a stamp of what waits. */
export const isShown = (event) =>
  panel() ? String(event) === page.dataset.revision + panel().dataset.stamp
    : String(event).split("-")[0] === page.dataset.revision;

let known = new Set();

document.addEventListener("patched", () => {
  const items = [...(panel()?.querySelectorAll("article") ?? [])];
  items.find((item) => !known.has(item.id))?.scrollIntoView({ block: "nearest" });
  known = new Set(items.map((item) => item.id));
});
