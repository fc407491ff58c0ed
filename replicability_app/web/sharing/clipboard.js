import { el, focusNear } from "../dom.js";

/**
 * Copy a text that may not be known yet, and return whether that was allowed. Call it straight from
 * a click: Safari allows nothing later.
 * @param {Promise<string>} coming
 * @param {Element} near a place inside any open dialog
 */
export async function copy(coming, near) {
  try {
    const blob = coming.then((text) => new Blob([text], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    // A classroom serves plain HTTP, where browsers offer only the older way.
    const field = el("textarea", { readonly: "" }, await coming);
    const before = focusNear(near);
    near.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (before instanceof HTMLElement) before.focus({ preventScroll: true });
    return copied;
  }
}
