// A box for a long text, with numbered lines. Behind it lies an unseen copy, which gives each line its
// number and its mark however the line wraps.
import { el, setAttributes, setText } from "../dom.js";

export class TextBox {
  box = el("textarea", {
    "data-region": "draft",
    "aria-label": "The lecture's text",
    spellcheck: false,
    autocapitalize: "off",
  });
  #copy = el("div", { "aria-hidden": "true" });
  node = el("div", { class: "rx-text-box" }, el("div", {}, this.#copy, this.box));

  /** The number of the cursor's line, from 1. */
  get line() {
    return this.box.value.slice(0, this.box.selectionStart).split("\n").length;
  }

  /** @param {string} text */
  show(text) {
    if (this.box.value !== text) {
      const { selectionStart, selectionEnd } = this.box;
      this.box.value = text;
      this.box.setSelectionRange(selectionStart, selectionEnd);
    }
    const [rows, copies] = [text.split("\n"), this.#copy.children];
    while (copies.length > rows.length) copies[copies.length - 1].remove();
    rows.forEach((row, index) => setText(copies[index] ?? this.#copy.appendChild(el("div")), row));
  }

  /** @param {string} name @param {(line: number) => boolean} isMarked */
  mark(name, isMarked) {
    [...this.#copy.children].forEach((row, index) => setAttributes(row, { [name]: isMarked(index + 1) }));
  }

  /** Put the cursor after so many characters, and bring it into view. @param {number} place */
  moveTo(place) {
    this.box.setSelectionRange(place, place);
    const row = /** @type {HTMLElement | undefined} */ (this.#copy.children[this.line - 1]);
    const [top, room] = [(row?.offsetTop ?? 0) - this.node.scrollTop, this.node.clientHeight];
    if (top < 0 || top > 0.85 * room) this.node.scrollTop += top - 0.2 * room;
  }

  /** Put the cursor at the end of a line. @param {number} line */
  moveToLine(line) {
    this.moveTo(this.box.value.split("\n").slice(0, line).join("\n").length);
  }
}
