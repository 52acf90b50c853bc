// Sends forms and command buttons, and opens dialogs.
//
//   <form>            is sent to its action        data-then   the view afterwards
//   data-post="…?…"   a command without a form     data-go     the page afterwards
//   data-open="…"     fetches a dialog             data-download   a file, or why there is none
//   data-confirm      a question before a command  data-twice  a warning at the first click

import { changesOf, mayDiscard, rebase } from "./changes.js";
import { on } from "./chrome.js";
import { picked } from "./equipment.js";
import { clearFaults, focusFirst, markFaults } from "./fields.js";
import { parse } from "./morph.js";
import { announce, page, refresh, settled, toast, toastFaults, unreachable } from "./page.js";

const dialog = document.getElementById("dialog");
const pause = document.getElementById("pause"); // a roll to enter, or rules to overrule

export function show(box, html) {
  box.innerHTML = html;
  box.setAttribute("aria-label", box.querySelector("h2").textContent);
  if (!box.open) box.showModal();
  focusFirst(box);
  box.dispatchEvent(new Event("shown", { bubbles: true }));
}

export async function fetched(url) {
  const answer = await fetch(url).catch(unreachable);
  if (answer?.ok) return answer;
  if (answer) toastFaults(await answer.json());
}

on("click", "[data-open]", async (button) => {
  const answer = await fetched(button.dataset.open);
  if (!answer) return;
  dialog.dataset.source = button.dataset.open;
  show(dialog, await answer.text());
});

addEventListener("keydown", (event) => {
  const isClosing = event.key === "Escape" && dialog.open && !pause.open;
  if (isClosing && !mayDiscard(dialog)) event.preventDefault();
});

on("click", "[data-close]", (button) => button.closest("dialog").close());

async function download(url) {
  page.ariaBusy = "true";
  const answer = await fetched(url);
  page.ariaBusy = null;
  if (!answer) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await answer.blob());
  link.download = decodeURIComponent(answer.headers.get("content-disposition").split("''")[1]);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

on("click", "a[data-download]", (link, event) => {
  event.preventDefault();
  download(link.href);
});

let origin; // the form or button that began the command, however many pauses ago
let sending = null;

export const idle = () => sending ?? settled();

/** One at a time: a second click while the first is on its way does nothing. */
export function send(url, data, source) {
  sending ??= exchange(url, data, source).catch(unreachable).finally(() => (sending = null));
}

async function exchange(url, data, source) {
  const form = source.matches("form") ? source : null;
  if (!pause.contains(source)) origin = source;
  if (!data.has("revision")) data.set("revision", page.dataset.revision ?? "");
  if (form) clearFaults(form);
  const answer = await (await fetch(url, { method: "POST", body: data })).json();
  if (answer.faults) return refused(answer, form);
  if (answer.dialog) return show(pause, answer.dialog);

  const { then, go } = origin.dataset;
  if (answer.go) return location.assign(answer.go);
  if (go && go !== location.pathname) return location.assign(go);
  pause.close();
  dialog.close();
  origin.dispatchEvent(new Event("saved", { bubbles: true }));
  if (origin.matches("form")) origin.dataset.saved = "";
  await refresh(then);
  const isLogInSight = page.matches(".page-table") && matchMedia("(width >= 56rem)").matches;
  if (answer.report) show(dialog, answer.report);
  else if (answer.aloud || !isLogInSight) toast(answer.said);
  else announce(answer.said);
  document.dispatchEvent(new Event("done"));
}

async function refused({ error, faults }, form) {
  if (error === "stale") {
    // Having been told, the game master may send the same form again. Rolls begin afresh.
    pause.close();
    await refresh();
    if (origin.matches("form")) await bringUpToDate(origin);
  }
  if (form?.getClientRects().length) markFaults(form, faults);
  else toastFaults({ faults });
}

/** A form in the page has followed already. One in the dialog is fetched again. */
async function bringUpToDate(form) {
  const revision = form.querySelector("[name=revision]");
  let present = page.dataset.revision;
  if (dialog.contains(form) && form.querySelector("[data-was]")) {
    const answer = await fetched(dialog.dataset.source);
    if (!answer) return;
    const fresh = parse(await answer.text()).querySelector("form");
    rebase(form, fresh, revision.value);
    present = fresh.querySelector("[name=revision]").value;
  }
  if (revision) revision.value = present;
  delete form.dataset.heldAt;
}

on("submit", "form:not([data-own-sending])", async (form, event) => {
  event.preventDefault();
  await picked();
  const data = changesOf(form);
  const { name, value } = event.submitter ?? {};
  if (name) data.append(name, value); // last, so that it counts
  const url = form.getAttribute("action"); // a field is called "action" too
  if (form.hasAttribute("data-download")) download(`${url}?${new URLSearchParams(data)}`);
  else send(url, data, form);
});

let warnedAt; // a revision

on("click", "[data-post]", (button) => {
  const [url, query] = button.dataset.post.split("?");
  if (button.dataset.twice && warnedAt !== page.dataset.revision) {
    warnedAt = page.dataset.revision;
    return toast(button.dataset.twice);
  }
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  send(url, new URLSearchParams(query), button);
});
