// Patches a page into its newer self, so that focus, scrolling and what was typed stay.
// Elements are matched by id, choices by their value, and the rest by position. The inside of
// `data-keep` is left alone, and so is a field whose stored value is as it was.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
  } else if (!isKept(old, fresh)) {
    morphAttributes(old, fresh);
    morphChildren(old, fresh);
  }
}

const isKept = (old, fresh) =>
  (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) ||
  (old.hasAttribute("data-was") && old.dataset.was === fresh.dataset.was);

function morphAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue; // folds are the reader's
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

// By position, a choice would pass to the next fighter when the chosen one is gone.
const choice = (node) =>
  node.nodeName === "OPTION" ? node : node.nodeName === "LABEL" && node.querySelector("[name$='[]']");
const key = (node) => node.getAttribute?.("id") ?? node.dataset?.key ?? choice(node)?.value ?? "";
const kind = (node) => `${node.nodeName} ${node.getAttribute?.("name") ?? ""} ${key(node)}`;

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const child of old.childNodes) {
    if (!spare.has(kind(child))) spare.set(kind(child), []);
    spare.get(kind(child)).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(kind(child))?.shift(), child]);
  for (const child of [...spare.values()].flat()) child.remove();

  // Only text moves where it can be helped: a moved element would lose the focus.
  let cursor = old.firstChild;
  for (const [match, child] of pairs) {
    if (match) morph(match, child);
    const node = match ?? child;
    while (match?.nodeType === Node.ELEMENT_NODE && cursor?.nodeType === Node.TEXT_NODE) {
      const text = cursor;
      cursor = cursor.nextSibling;
      text.remove();
    }
    if (node === cursor) cursor = cursor.nextSibling;
    else old.insertBefore(node, cursor);
  }
}
