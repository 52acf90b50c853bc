// The game master's screen: choosing, finding, dragging in the order, and the keys.

import { mayDiscard } from "./changes.js";
import { closeMenus, on } from "./chrome.js";
import { idle, send } from "./commands.js";
import { page, refresh } from "./page.js";

/** Puts the cursor where the next key is wanted: in an empty required field, or on the button. */
function focusActionForm() {
  const actionForm = document.getElementById("action-form");
  if (!actionForm) return;
  const wanted = [...actionForm.querySelectorAll("[aria-required]")].find((input) => !input.value);
  actionForm.parentElement.scrollTop = 0;
  (wanted ?? actionForm.querySelector("footer .primary") ?? actionForm).focus({ preventScroll: true });
}

on("click", "a[data-view]", async (link, event) => {
  event.preventDefault();
  await refresh(link.getAttribute("href"));
  focusActionForm();
});

on("change", "select[data-view]", async (select) => {
  await refresh(`${select.dataset.view}&${select.name}=${encodeURIComponent(select.value)}`);
  page.querySelector("select[data-view]")?.focus();
});

document.addEventListener("done", () => {
  for (const fold of page.querySelectorAll("[data-shut]")) fold.open = false;
  if (document.activeElement === document.body) focusActionForm();
});

// A fighter goes on with the weapon that they last used.
const WEAPON = "#action-form select[name='details.weapon']";
const weapons = new Map();
const restored = new WeakSet();

on("saved", "#action-form form", (form) => {
  const select = form.querySelector(WEAPON);
  if (select) weapons.set(form.getAttribute("id"), select.value);
});

document.addEventListener("patched", () => {
  const select = page.querySelector(WEAPON);
  if (!select || restored.has(select)) return;
  restored.add(select);
  const last = weapons.get(select.form.getAttribute("id"));
  if (last && [...select.options].some((option) => option.value === last)) select.value = last;
});

const plain = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase();

function filter() {
  const wanted = plain(document.getElementById("filter")?.value ?? "");
  for (const card of page.querySelectorAll(".card")) {
    card.hidden = !plain(card.dataset.name).includes(wanted);
  }
}

function leaveSearch(input) {
  input.value = "";
  input.blur();
  filter();
}

// Enter attacks the one found if that is an opponent, and else chooses them.
on("keydown", "#filter", (input, event) => {
  const wanted = plain(input.value);
  if (event.key !== "Enter" || !wanted) return;
  const found = [...page.querySelectorAll(".card:not([hidden])")];
  const card = found.find((each) => plain(each.dataset.name).endsWith(wanted)) ?? found[0];
  if (!card) return;
  leaveSearch(input);
  card.scrollIntoView({ block: "nearest" });
  (card.querySelector(".strike:not(.plain)") ?? card.querySelector("h3 a")).click();
});

let followed;

function followTurn() {
  const acting = page.querySelector(".order [aria-current]");
  if (!acting || acting === followed) return;
  followed = acting;
  const order = acting.parentElement;
  order.scrollLeft = acting.offsetLeft - order.offsetLeft - order.clientWidth / 5;
}

on("input", "#filter", filter);
document.addEventListener("patched", filter);
document.addEventListener("patched", followTurn);
document.fonts.ready.then(followTurn);

let dragged;
on("dragstart", "[data-place]", (place) => (dragged = place.dataset.place));
on("dragend", "[data-place]", () => (dragged = null));
on("dragover", ".order", (_, event) => dragged && event.preventDefault());
on("drop", ".order", (order, event) => {
  event.preventDefault();
  const before = event.target.closest("[data-place]")?.dataset.place ?? "";
  if (before === dragged) return;
  send("do/move-in-order", new URLSearchParams({ fighter: dragged, before }), order);
});

const sheetMeant = () =>
  [":hover", ":focus-within", ".is-target", ".is-actor"]
    .map((which) => page.querySelector(`.card${which} [data-sheet]`))
    .find(Boolean);

let pressed = Promise.resolve(); // quick fingers are ahead of the page, so keys take turns

// An element declares its keys in `aria-keyshortcuts`, for this and for screen readers.
document.addEventListener("keydown", (event) => {
  if (event.repeat || event.altKey || !event.key || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape" && closeMenus()) return;
  if (event.key === "Escape" && event.target.matches("#filter")) return leaveSearch(event.target);
  const isTyping = event.target.matches("input:not([type=checkbox]), select, textarea");
  if (isTyping && event.key !== "Escape") return;
  const correction = page.querySelector("#action-form form:has([data-was])");
  if (event.key === "Escape" && correction && !mayDiscard(correction)) return;

  const held = (event.ctrlKey ? "Control+" : "") + (event.metaKey ? "Meta+" : "");
  const name = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const chord = held + (held && event.shiftKey ? "Shift+" : "") + name;
  const bound = () => (chord === "S" ? sheetMeant() : page.querySelector(`[aria-keyshortcuts~="${CSS.escape(chord)}"]`));
  if (bound()) event.preventDefault();
  pressed = pressed.then(idle).then(() => {
    if (document.querySelector("dialog[open]")) return;
    if (bound()?.matches("input")) bound().focus();
    else bound()?.click();
  });
});
