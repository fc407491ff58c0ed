// A dialog in which a lab's counts are typed. They are read like any file.
/** @import { Uploads } from "../frame.d.ts" */
/** @import { Read } from "../host.d.ts" */
import { button, el, popUp, setText } from "../dom.js";

/** @param {Element} parent @param {Uploads} spec @param {(table: Blob) => Promise<Read>} readTable @param {(read: Read, name: string) => void} onLab */
export function typeCounts(parent, spec, readTable, onLab) {
  const field = (/** @type {string} */ label, value = "") =>
    el("input", { type: "text", class: "rx-entry", "aria-label": label, value, autocomplete: "off" });
  const rows = el("tbody");
  const addRow = (first = "") => {
    const number = rows.children.length + 2; // as the reader counts, from the header
    const cells = spec.columns.map((column, i) => el("td", {}, field(`${column}, row ${number}`, i ? "" : first)));
    rows.append(el("tr", {}, el("td", {}, String(number)), ...cells));
  };
  spec.rows.forEach((first) => addRow(first));
  const name = field("Lab name", "Typed");
  const problem = el("p", { role: "alert" });

  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const typed = [...rows.children].map((row) => [...row.querySelectorAll("input")].map((input) => input.value));
    const quoted = (/** @type {string[]} */ row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join();
    // A row that holds only the name it was offered with is not in use.
    const used = typed.map((row, i) => (row[0] === spec.rows[i] && !row.slice(1).join("").trim() ? [] : row));
    const read = await readTable(new Blob([[spec.columns, ...used].map(quoted).join("\n")]));
    if (read.error) return setText(problem, read.error);
    onLab(read, name.value);
    dialog.close();
  };
  const header = el("tr", {}, ...["row", ...spec.columns].map((column) => el("th", {}, column)));
  const buttons = [
    button("Add this lab", undefined, { type: "submit" }),
    button("Another coin", () => addRow()),
    button("Cancel", () => dialog.close()),
  ];
  const form = el(
    "form",
    { onsubmit },
    el("label", {}, "Lab name", name),
    el("table", {}, el("thead", {}, header), rows),
    problem,
    el("div", { class: "rx-buttons" }, ...buttons),
  );
  const dialog = popUp(parent, "Type counts", form);
}
