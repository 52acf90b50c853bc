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

// The plan outlasts a visit to another page, such as to treat someone first.
const PLAN = `plan ${location.pathname}`;
const controls = () => document.querySelectorAll(`#rest :is(${CONTROLS})`);
const nameOf = (control) =>
  control.type === "checkbox" ? `${control.name || control.closest("li").id} ${control.value}` : control.name;
const property = (control) => (control.type === "checkbox" ? "checked" : "value");

function keep() {
  const plan = [...controls()].map((control) => [nameOf(control), control[property(control)]]);
  sessionStorage.setItem(PLAN, JSON.stringify(plan));
}

function restore() {
  const plan = new Map(JSON.parse(sessionStorage.getItem(PLAN)));
  for (const control of controls()) {
    const kept = plan.get(nameOf(control));
    const isGone = control.options && ![...control.options].some((option) => option.value === kept);
    if (kept !== undefined && !isGone) control[property(control)] = kept;
  }
}

on("input", "#rest", follow);
on("input", "#rest", keep);
on("saved", "#rest", () => sessionStorage.removeItem(PLAN));
document.addEventListener("patched", follow);
restore();
follow();
