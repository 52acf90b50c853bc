// A field that shows a stored value is marked with `data-was`, a stamp of that value.
//
// It is sent only if the user changed it, and it follows the campaign: when the stored value
// changes, the field is replaced. If the user had changed it too, they are told, and the form
// stays with its old revision, so that it is refused once before it can be sent.

import { parse } from "./morph.js";

const EMPTIED = "\u0018"; // as in forms.py

function differs(control) {
  if (control.type === "checkbox") return control.checked !== control.defaultChecked;
  if (!control.options) return control.value !== control.defaultValue;
  const usual = [...control.options].findIndex((option) => option.defaultSelected);
  return control.selectedIndex !== Math.max(0, usual);
}

export const isChanged = (scope) =>
  Boolean(scope.querySelector("[data-rows-changed]")) ||
  [...scope.querySelectorAll("input, select, textarea")].some(differs);

export function changesOf(form) {
  const data = new FormData(form);
  for (const field of form.querySelectorAll("[data-was]:not([data-always])")) {
    const names = [...field.querySelectorAll("[name]")].map((control) => control.name);
    const isKept = isChanged(field);
    if (isKept && names.some((name) => data.getAll(name).join("").trim())) continue;
    for (const name of names) data.delete(name);
    if (isKept) data.set(field.dataset.name, EMPTIED);
  }
  if (form.dataset.heldAt) data.set("revision", form.dataset.heldAt);
  return data;
}

const stamped = (scope) => [
  ...scope.querySelectorAll("[data-was]"),
  ...[...scope.querySelectorAll("template")].flatMap((template) => stamped(template.content)),
];

/** Brings a form that was drawn at `revision` up to its `fresh` self. */
export function rebase(form, fresh, revision) {
  const present = new Map(stamped(fresh).map((field) => [field.dataset.key, field]));
  for (const field of stamped(form)) {
    const now = present.get(field.dataset.key);
    if (!now || now.dataset.was === field.dataset.was) continue;
    const html = now.outerHTML.replaceAll(`"${now.dataset.name}`, `"${field.dataset.name}`);
    const successor = parse(html).firstElementChild;
    if (isChanged(field) && !("saved" in form.dataset) && !showsTheSame(field, successor)) {
      const { overtaken } = document.getElementById("toast").dataset;
      successor.append(Object.assign(document.createElement("p"), { className: "notice", textContent: overtaken }));
      form.dataset.heldAt ??= revision;
    }
    field.replaceWith(successor);
  }
  delete form.dataset.saved;
  if (form.dataset.heldAt) fresh.dataset.heldAt = form.dataset.heldAt;
}

/** What was entered is not thrown away by a stray key. */
export const mayDiscard = (scope) =>
  !isChanged(scope) || confirm(document.getElementById("toast").dataset.discard);

function showsTheSame(...fields) {
  const shown = (control) =>
    control.type === "checkbox" ? control.checked : (control.selectedOptions?.[0]?.text ?? control.value);
  const [one, other] = fields.map((field) =>
    JSON.stringify([...field.querySelectorAll("input:not([type=hidden]), select, textarea")].map(shown)),
  );
  return one === other;
}
