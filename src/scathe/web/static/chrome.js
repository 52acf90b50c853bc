// What every page has: menus, and the reader's preferences.

import "./clicks.js";

/** Calls `handler(element, event)` for events within elements that match, now or later. */
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(element, event);
  });
}

export function closeMenus(except) {
  const open = [...document.querySelectorAll(".menu[open]")].filter((menu) => menu !== except);
  for (const menu of open) {
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
  return open.length > 0;
}

document.querySelector(".top [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

on("click", "html", (_, event) => closeMenus(event.target.closest("summary")?.parentElement));

function prefer(setting) {
  const year = 365 * 24 * 60 * 60;
  document.cookie = `scathe-${setting}; path=/; max-age=${year}; samesite=lax`;
}

if (new URLSearchParams(location.search).has("lang")) prefer(`lang=${document.documentElement.lang}`);

on("click", "[data-prefer]", (button) => {
  prefer(button.dataset.prefer);
  const address = new URL(location.pathname + location.search, location);
  address.searchParams.delete("lang");
  location.replace(address);
});
