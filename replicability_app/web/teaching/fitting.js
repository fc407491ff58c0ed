// Making a slide's words fit, on the screen and on paper.

/** @param {Element} node */
export const hiddenHeight = (node) => node.scrollHeight - node.clientHeight;

/** Lower an element's `--fit`, by which its type is scaled. @param {HTMLElement} node @param {number} least @param {() => boolean} isTooLarge */
export function shrink(node, least, isTooLarge) {
  for (let fit = Number(node.style.getPropertyValue("--fit") || 1); fit > least && isTooLarge();)
    node.style.setProperty("--fit", String((fit -= 0.04)));
}

/** Scale down each table that is wider than its place. @param {Element} parent */
export function narrowTables(parent) {
  for (const table of parent.querySelectorAll("table")) {
    table.style.removeProperty("--fit");
    shrink(table, 0.2, () => table.offsetWidth > (table.parentElement?.clientWidth ?? Infinity));
  }
}
