// Lists the text on a page that overflows, overprints, runs into its neighbour or is broken up.
() => {
  const SLACK = 1.5;
  const FRAMES = "button, .button, .card, .panel, .box, .chip, .tags li, .field, dialog, body";
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const found = new Set();
  const say = (what, ...texts) => found.add(`${what}: ${texts.map((t) => t.trim().slice(0, 40)).join(" | ")}`);
  const styles = new Map();
  const style = (node) => styles.get(node) ?? styles.set(node, getComputedStyle(node)).get(node);
  const ancestors = (node) => (node ? [node, ...ancestors(node.parentElement)] : []);

  function rectangles(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((rectangle) => rectangle.width > 0.5);
  }

  const lines = [];
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const [text, parent] = [node.data, node.parentElement];
    if (!text.trim() || !parent.checkVisibility() || parent.closest("option, textarea")) continue;
    const chain = ancestors(parent);
    if (chain.some((each) => style(each).clipPath !== "none")) continue; // for screen readers
    const layer = chain.find((each) => ["fixed", "sticky"].includes(style(each).position));
    const clips = chain.filter((each) => style(each).overflowX !== "visible");
    const [clip] = clips;
    const frame = parent.closest(FRAMES);
    const isCutOnPurpose =
      clip && frame.contains(clip) && (style(clip).textOverflow === "ellipsis" || clip.matches("nav, .order, .tables > div"));
    const [edge, window] = [frame, clip ?? frame].map((each) => each.getBoundingClientRect());
    const all = rectangles(node);
    for (const { left, right, top, bottom } of all) {
      const middle = (top + bottom) / 2;
      const isBeside = left < edge.left - SLACK || right > Math.min(edge.right, window.right) + SLACK;
      const isBelow = !frame.matches("dialog, body") && !frame.contains(clip) && middle > edge.bottom;
      if ((isBeside && !isCutOnPurpose) || isBelow) say("overflows", text);
      if (clip && (middle > window.bottom || middle < window.top) && !clip.matches("dialog, .board, .aside")) continue;
      const windows = clips.map((each) => each.getBoundingClientRect());
      const seen = {
        left: Math.max(left, ...windows.map((each) => each.left)),
        right: Math.min(right, ...windows.map((each) => each.right)),
      };
      if (seen.left < seen.right) lines.push({ node, ...seen, top, bottom, layer });
    }
    if (all.length > 1 && style(parent).hyphens !== "auto") {
      for (const { 0: word, index } of parent.closest("a[href^=http], code") ? [] : text.matchAll(/\p{L}{2,20}/gu)) {
        const parts = rectangles(node, index, index + word.length);
        if (parts.at(-1)?.top > parts[0]?.top + SLACK) say("breaks a word", word, text);
      }
    }
  }

  for (const [position, one] of lines.entries()) {
    for (const other of lines.slice(position + 1)) {
      const shared = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (one.node === other.node || one.layer !== other.layer || shared < (one.bottom - one.top) / 2) continue;
      const overlap = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const texts = [one.node.data, other.node.data];
      if (overlap > SLACK) say("overprints", ...texts);
      else if (overlap > -1 && one.left < other.left && /[\p{L}\d]$/u.test(texts[0]) && /^[\p{L}\d]/u.test(texts[1])) say("runs into", ...texts);
    }
  }

  for (const button of scope.querySelectorAll("button, .button, .chip, .box")) {
    if (!button.checkVisibility() || button.closest("nav")) continue;
    const [own, edge] = [button, button.parentElement.closest(FRAMES)].map((each) => each.getBoundingClientRect());
    if (own.right > edge.right + SLACK) say("overflows", button.textContent);
  }
  for (const box of scope.querySelectorAll(".box")) {
    if (box.checkVisibility() && box.offsetWidth < 9) say("has boxes too narrow", box.closest(".track").innerText);
  }
  if (document.documentElement.scrollWidth > innerWidth) say("scrolls sideways", document.title);
  return [...found];
}
