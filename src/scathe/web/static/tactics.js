// A tactic's lines, shown in the reader's words and added from menus. The text area holds them.

import { on } from "./chrome.js";
import { fetched, show } from "./commands.js";
import { clearFaults, markFaults } from "./fields.js";
import { parse } from "./morph.js";
import { unreachable } from "./page.js";

const box = document.getElementById("pause");
let editing; // the field that the menus add to

const whose = (field) => field.closest("[data-row]")?.querySelector("[name$='.who']")?.value ?? field.dataset.who;
const linesOf = (field) => field.querySelector("textarea").value.split(/[;\n]/).filter((line) => line.trim());
const address = (what, query) => `tactics/${what}?${new URLSearchParams(query)}`;

async function read(field) {
  const query = { who: whose(field), tactic: field.querySelector("textarea").value };
  const html = query.tactic.trim() ? await (await fetched(address("reading", query)))?.text() : "";
  if (query.tactic === field.querySelector("textarea").value) field.querySelector("ol").innerHTML = html ?? "";
}

function change(field, how) {
  const lines = linesOf(field);
  how(lines);
  field.querySelector("textarea").value = lines.map((line) => line.trim()).join("\n");
  field.querySelector("[data-add-line]").focus();
  read(field);
}

on("click", "[data-drop-line], [data-raise-line]", (button) => {
  const item = button.closest("li");
  const place = [...item.parentElement.children].indexOf(item);
  change(button.closest("[data-tactic]"), (lines) => {
    const [line] = lines.splice(place, 1);
    if ("raiseLine" in button.dataset) lines.splice(place - 1, 0, line);
  });
});

on("change", "[data-tactic] textarea", (area) => read(area.closest("[data-tactic]")));
on("change", "[name$='.who']", (select) => select.closest("[data-row]").querySelectorAll("[data-tactic]").forEach(read));
addEventListener("shown", ({ target }) => target.querySelectorAll("[data-tactic]").forEach(read));

on("click", "[data-add-line]", async (button) => {
  editing = button.closest("[data-tactic]");
  const answer = await fetched(address("menus", { who: whose(editing) }));
  if (answer) show(box, await answer.text());
});

on("change", ".tactic-menus [name=deed]", async ({ form, value }) => {
  const answer = await fetched(address("menus", { who: form.elements.who.value, deed: value }));
  const fresh = answer && parse(await answer.text());
  if (!fresh || form.elements.deed.value !== value) return;
  form.querySelector("[data-details]").replaceWith(fresh.querySelector("[data-details]"));
  for (const { dataset, disabled } of fresh.querySelectorAll("[data-part]")) {
    form.querySelector(`[data-part=${dataset.part}]`).disabled = disabled;
  }
});

on("submit", ".tactic-menus", async (form, event) => {
  event.preventDefault();
  clearFaults(form);
  const sent = fetch(form.getAttribute("action"), { method: "POST", body: new FormData(form) });
  const answer = await sent.then((reply) => reply.json()).catch(unreachable);
  if (answer?.faults) markFaults(form, answer.faults);
  if (!answer?.line || !box.open) return;
  box.close();
  change(editing, (lines) => lines.push(answer.line));
});
