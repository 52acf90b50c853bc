// Picking an item of the equipment list shows its values, in place of those of the last one.

import { isChanged } from "./changes.js";
import { on } from "./chrome.js";
import { CONTROLS } from "./fields.js";
import { parse } from "./morph.js";

let picking = Promise.resolve();

/** A form is not sent before it shows what was picked. */
export const picked = () => picking;

/** What the user has entered by hand stays. */
function carryOver(field, successor) {
  const olds = field.querySelectorAll(CONTROLS);
  successor.querySelectorAll(CONTROLS).forEach((control, position) => {
    const old = olds[position];
    if (control.type === "checkbox") control.checked = old.checked;
    else if (!control.options) control.value = old.value;
    else for (const each of control.options) each.selected = each.text === old.selectedOptions[0].text;
  });
}

async function pick(input) {
  const { name, value } = input;
  const query = new URLSearchParams({ field: name, name: value, was: input.dataset.listed });
  const answer = await fetch(`dialogs/equipment?${query}`);
  const fresh = answer.ok ? [...parse(await answer.text()).children] : [];
  if (!fresh.length) return;
  input.dataset.listed = value;
  const item = input.closest("[data-row], .part");
  for (const successor of fresh) {
    const field = item.querySelector(`[data-key="${successor.dataset.key}"]`);
    if (!field) continue;
    const hadFocus = field.contains(document.activeElement);
    if (isChanged(field)) carryOver(field, successor);
    field.replaceWith(successor);
    if (hadFocus) successor.querySelector(CONTROLS).focus();
  }
}

on("change", "input[data-listed]", (input) => {
  picking = picking.then(() => pick(input)).catch(() => null);
});
