// What a form would come to, shown while it is filled in: the odds, or the forecast.
// A `<template>` in the answer goes to the form's `data-warning`, beside its button.

import { on } from "./chrome.js";
import { page } from "./page.js";

const asked = new WeakMap();
let timer, asking;

async function preview() {
  const form = page.querySelector("form[data-preview]");
  if (!form) return asking?.abort();
  const body = new URLSearchParams(new FormData(form));
  const question = `${page.dataset.revision} ${body}`;
  if (asked.get(form) === question) return;
  asked.set(form, question);

  const box = page.querySelector(".preview");
  box.ariaBusy = "true";
  asking?.abort(); // so that the server drops the work
  const { signal } = (asking = new AbortController());
  const answer = await fetch(form.dataset.preview, { method: "POST", body, signal }).catch(() => null);
  const content = await (answer?.ok ? answer.text() : answer?.json())?.catch(() => "");
  if (asked.get(form) !== question) return;
  box.ariaBusy = null;
  if (answer?.ok) box.innerHTML = content.trim();
  else box.textContent = content?.faults?.[0].message ?? "";
  const warning = box.querySelector("template");
  if (warning) form.querySelector("[data-warning]").replaceChildren(warning.content);
}

on("input", "form[data-preview]", () => {
  clearTimeout(timer);
  timer = setTimeout(preview, 120);
});
document.addEventListener("patched", preview);
preview();
