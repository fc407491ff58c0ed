// A table on the screen.
/** @import { Button, Table } from "../frame.d.ts" */
/** @import { Keyed } from "../dom.js" */
/** @import { Shown } from "./picture.js" */
import { sceneButton } from "../controls/buttons.js";
import { KeyedList, el, setAttributes, setText } from "../dom.js";

/** @typedef {Table["rows"][number][number]} Cell */

/** @param {"td" | "th"} tag @param {Cell} first @param {(button: Button) => void} onPress @returns {Keyed<Cell>} */
function cell(tag, first, onPress) {
  const inner = typeof first === "object" ? sceneButton(first, onPress, "rx-chip") : null;
  const node = el(tag, {}, ...(inner ? [inner.node] : []));
  return { node, update: (value) => (typeof value === "object" ? inner?.update(value) : setText(node, String(value))) };
}

/** @param {"td" | "th"} tag @param {(button: Button) => void} onPress @returns {Keyed<Cell[]>} */
function row(tag, onPress) {
  /** @type {KeyedList<Cell>} */
  const cells = new KeyedList(
    el("tr"),
    (value, i) => `${i} ${typeof value === "object" ? value.name : ""}`,
    (value) => cell(tag, value, onPress),
  );
  return { node: cells.node, update: (values) => cells.show(values) };
}

/** @param {(button: Button) => void} onPress @returns {Keyed<Shown>} */
export function tablePart(onPress) {
  const header = row("th", onPress);
  /** @type {KeyedList<Cell[]>} */
  const rows = new KeyedList(
    el("tbody"),
    (_, i) => String(i),
    () => row("td", onPress),
  );
  const node = el(
    "div",
    { class: "rx-surface rx-table", "data-region": "table", tabindex: 0, role: "group", "data-once": "" },
    el("table", {}, el("thead", {}, header.node), rows.node),
  );
  return {
    node,
    update({ panel }) {
      setAttributes(node, { "aria-label": panel.description });
      header.update(panel.table?.columns ?? []);
      rows.show(panel.table?.rows ?? []);
    },
  };
}
