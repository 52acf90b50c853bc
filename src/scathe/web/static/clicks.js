// A double click on a button does a thing once. Its second click is dropped, whatever has come
// to lie under the pointer by then. Keys are not held back, nor are the steppers of a number.

const WITHIN = 400; // milliseconds
const NEAR = 16; // pixels
const BUTTONS = "button, a, summary";

let first = null;

function isSecond(click) {
  if (!first) return click.detail === 2 && click.target.closest?.(BUTTONS); // across a page load
  const isNear = Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) < NEAR;
  return isNear && (click.detail === 2 || click.timeStamp - first.timeStamp < WITHIN);
}

function sift(click) {
  if (!click.detail) return; // by a key or a script
  if (isSecond(click)) {
    click.preventDefault();
    click.stopImmediatePropagation();
  } else {
    first = click.target.closest?.(BUTTONS) ? click : null;
  }
}

addEventListener("click", sift, { capture: true });
for (const type of ["keydown", "input"]) addEventListener(type, () => (first = null), { capture: true });
