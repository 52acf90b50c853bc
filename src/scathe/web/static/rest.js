// Recovery: a patient's fields are in sight only with "Own care". Out of sight, they are kept
// as the page says: a hero's like the care for the heroes, and anyone else's at the defaults.

import { on } from "./chrome.js";
import { CONTROLS } from "./fields.js";

function follow() {
  const party = document.getElementById("party-care");
  if (!party) return;
  const ordinary = document.getElementById("ordinary-care").content;
  for (const row of document.querySelectorAll(".patients > li:not(:has(.own :checked))")) {
    const models = ("party" in row.dataset ? party : ordinary).querySelectorAll(CONTROLS);
    row.querySelectorAll(`.care :is(${CONTROLS})`).forEach((control, position) => {
      Object.assign(control, { value: models[position].value, checked: models[position].checked });
    });
  }
}

on("input", "#rest", follow);
document.addEventListener("patched", follow);
follow();
