// A button that opens a short list of others above it.

import { button, el, focusNear, setAttributes, setHidden } from "../dom.js";

/** @param {string} label @param {string} name @param {Node[]} items */
export function menu(label, name, items) {
  const list = el("div", { class: "rx-menu-items", hidden: "" }, ...items);
  const opener = button(label, () => show(list.hidden === true), { "data-action": name, "aria-expanded": false });
  const node = el("div", { class: "rx-share" }, opener, list);
  let listening = new AbortController();

  /** @param {boolean} open */
  function show(open) {
    if (!open && list.contains(focusNear(node))) opener.focus({ preventScroll: true });
    setHidden(list, !open);
    setAttributes(opener, { "aria-expanded": open });
    listening.abort();
    if (!open) return;
    const options = { capture: true, signal: (listening = new AbortController()).signal };
    addEventListener("pointerdown", (event) => event.composedPath().includes(node) || show(false), options);
    addEventListener("keydown", (event) => event.key === "Escape" && (event.preventDefault(), show(false)), options);
  }

  list.addEventListener("click", () => show(false), true);
  return node;
}
