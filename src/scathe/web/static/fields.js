// Fields: stepping numbers, adding rows, and marking faults where they are.

import { on } from "./chrome.js";
import { parse } from "./morph.js";

const changed = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

function step(input, by) {
  const { least, most } = input.dataset;
  const next = (parseInt(input.value || input.placeholder, 10) || 0) + by;
  input.value = Math.min(Number(most), Math.max(Number(least), next));
  changed(input);
}

on("click", "[data-step]", (button, event) => {
  event.preventDefault(); // or the label would bring up a phone's keyboard
  step(button.parentElement.querySelector("input"), Number(button.dataset.step));
});

on("keydown", "input[data-least]", (input, event) => {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  step(input, by);
});

on("click", "[data-tick-all]", (button) => {
  const boxes = [...button.parentElement.querySelectorAll("input")];
  const checked = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = checked;
});

let rows = 1000; // beyond any row that the server has numbered

on("click", "[data-add-row]", (button) => {
  const template = button.previousElementSibling;
  const { name } = template.dataset;
  template.before(parse(template.innerHTML.replaceAll(`"${name}.#`, `"${name}.${++rows}`)));
  button.parentElement.dataset.rowsChanged = "";
  focusFirst(template.previousElementSibling);
});

on("click", "[data-drop-row]", (button) => {
  const list = button.closest(".parts");
  button.closest("[data-row]").remove();
  list.dataset.rowsChanged = "";
  list.lastElementChild.focus();
  changed(list);
});

export const CONTROLS = "input:not([type=hidden]), select, textarea";

export function focusFirst(scope) {
  (scope.querySelector("[autofocus]") ?? scope.querySelector(CONTROLS))?.focus();
  scope.scrollTop = 0;
}

/** The server passes over empty rows, and so does not count them. */
const isFilled = (row) =>
  [...row.querySelectorAll("[name]")].some(
    (control) => control.value.trim() && (control.type !== "checkbox" || control.checked),
  );

/** The field that a fault's path leads to, as far as the form has one. */
function locate(form, { path, place }) {
  const owners = [...form.querySelectorAll("[data-owner]")].filter((row) => row.getClientRects().length);
  let scope = owners.find((row) => place.includes(row.dataset.owner)) ?? form;
  let field = null;
  for (const key of path) {
    const within = (node) => node.parentElement.closest("[data-key]") === field;
    const next = /^\d+$/.test(key)
      ? [...scope.querySelectorAll("[data-row]")].filter(within).filter(isFilled)[key - 1]
      : [...scope.querySelectorAll("[data-key]")].filter(within).find((f) => f.dataset.key === key);
    if (!next) break;
    scope = next;
    field = next.closest("[data-key]");
  }
  return field;
}

export function clearFaults(form) {
  for (const note of form.querySelectorAll(".fault")) note.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

let notes = 0;

export function markFaults(form, faults) {
  for (const fault of faults) {
    const field = locate(form, fault);
    const note = document.createElement("p");
    Object.assign(note, { className: "fault", id: `fault-${++notes}` });
    const shown = field ? "cause" : "message";
    note.textContent = fault[shown];
    note.classList.toggle("sentence", fault.capitals.includes(shown));
    (field ?? form.querySelector(".faults")).append(note);
    // A fault of a whole list or part is not that of the first field in it.
    const controls = [...(field?.querySelectorAll(CONTROLS) ?? [])];
    const control = controls.find((each) => each.closest("[data-key]") === field);
    control?.setAttribute("aria-invalid", "true");
    control?.setAttribute("aria-describedby", note.id);
    for (let fold = controls[0]; (fold = fold?.parentElement.closest("details")); ) fold.open = true;
  }
  const first = form.querySelector("[aria-invalid]");
  first?.focus();
  first?.select?.();
  (first ?? form.querySelector(".fault")).scrollIntoView({ block: "nearest" });
}
