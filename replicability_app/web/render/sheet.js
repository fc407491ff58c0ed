// A whole frame as one picture, for export. Its layout does not depend on the screen.
/** @import { Frame, Panel, Table } from "../frame.d.ts" */
/** @import { Look } from "./look.js" */
/** @import { Pen, Rect, Times } from "./pen.d.ts" */
import { drawFigure } from "./figure.js";

export const SHEET_WIDTH = 1100;
const MARGIN = 20;
const INNER = SHEET_WIDTH - 2 * MARGIN;
const FIGURES = 470; // the height that the row and the strip share
const GAP = 10;
const LEADING = 1.35;

/** @param {Panel} panel */
export const captionOf = ({ title, finding }) => (finding ? `${title}: ${finding}` : title);

/** Break a text into lines: at spaces, and within a word that no line could hold. @param {Pen} pen @param {string} text @param {number} width @param {number} size */
function wrapped(pen, text, width, size, bold = false) {
  /** @type {string[]} */
  const lines = [];
  const fits = (/** @type {string} */ line) => pen.measure(line, size, bold) <= width;
  for (const word of text.split(" ").filter(Boolean)) {
    (fits(word) ? [word] : [...word]).forEach((part, i) => {
      const longer = `${lines.at(-1)}${i ? "" : " "}${part}`;
      if (lines.length && fits(longer)) lines[lines.length - 1] = longer;
      else lines.push(part);
    });
  }
  return lines;
}

/** Each method draws downward from a height, and returns the height below what it drew. */
export class Sheet {
  /** @param {Pen} pen @param {Look} look @param {Times} times */
  constructor(pen, look, times) {
    this.pen = pen;
    this.look = look;
    this.times = times;
  }

  /** @param {Frame} frame @param {string} title @param {string} question */
  draw(frame, title, question) {
    let y = this.#paragraph(title, MARGIN, MARGIN, INNER, 26, { bold: true });
    y = this.#paragraph(question, MARGIN, y, INNER, 18) + GAP;
    y = this.#readouts(frame.readouts, y) + GAP;
    const [row, strip] = [false, true].map((below) => frame.panels.filter((panel) => Boolean(panel.strip) === below));
    const share = strip[0]?.figure ? strip[0].strip : 0;
    y = this.#row(row, frame.camera, y, FIGURES * (1 - share));
    y = this.#row(strip, frame.camera, y, FIGURES * share);
    y = this.#key(frame.key, y) + GAP;
    return Math.ceil(this.#paragraph(frame.verdict, MARGIN, y, INNER, 17) + MARGIN);
  }

  /** @param {string} text @param {number} x @param {number} y @param {number} width @param {number} size */
  #paragraph(text, x, y, width, size, { bold = false, color = "ink", centered = false } = {}) {
    const lines = wrapped(this.pen, text, width, size, bold);
    const type = {
      color: this.look.css(color),
      size,
      bold,
      align: /** @type {"center" | "start"} */ (centered ? "center" : "start"),
    };
    lines.forEach((line, i) => this.pen.text(line, centered ? x + width / 2 : x, y + (i + 0.5) * LEADING * size, type));
    return y + lines.length * LEADING * size;
  }

  /** @param {Frame["readouts"]} readouts @param {number} y */
  #readouts(readouts, y) {
    const width = INNER / readouts.length;
    // A number is set smaller, and never broken.
    const widest = Math.max(
      ...readouts.flatMap(({ text }) => text.split(" ").map((word) => this.pen.measure(word, 24, true))),
    );
    const size = 24 * Math.min(1, (width - 2 * GAP) / widest);
    const ends = readouts.map(({ text, label, alert }, i) => {
      const x = MARGIN + i * width;
      const below = this.#paragraph(text, x, y, width - GAP, size, { bold: true, color: alert ? "alert" : "ink" });
      return this.#paragraph(label, x, below, width - GAP, 15, { color: "muted" });
    });
    return Math.max(y, ...ends);
  }

  /** @param {Panel[]} panels @param {string} camera @param {number} y @param {number} height */
  #row(panels, camera, y, height) {
    const unit = (INNER - GAP * (panels.length - 1)) / panels.reduce((sum, { weight }) => sum + weight, 0);
    let x = MARGIN;
    const ends = panels.map((panel) => {
      const width = unit * panel.weight;
      const end = this.#panel(panel, camera, { x, y, width, height });
      x += width + GAP;
      return end;
    });
    return Math.max(y, ...ends);
  }

  /** @param {Panel} panel @param {string} camera @param {Rect} place */
  #panel(panel, camera, { x, y, width, height }) {
    const top = this.#paragraph(captionOf(panel), x, y, width, 16, { bold: true, centered: true });
    const box = { x, y: top, width, height: Math.max(height - (top - y), 70) };
    if (panel.table) return this.#table(panel.table, box) + GAP;
    if (panel.figure) drawFigure(this.pen, this.look, panel.figure, box, this.times, camera);
    return top + box.height;
  }

  /** Draw every row and column, however many. @param {Table} table @param {Rect} box */
  #table(table, { x, y, width }) {
    const rows = [table.columns, ...table.rows].map((row) =>
      row.map((cell) => (typeof cell === "object" ? "" : String(cell))),
    );
    const widest = (/** @type {(cell: string) => string[]} */ parts) =>
      table.columns.map(
        (_, i) => 1 + Math.max(...rows.flatMap((row) => parts(row[i]).map((part) => this.pen.measure(part, 1, true)))),
      );
    const total = (/** @type {number[]} */ widths) => widths.reduce((sum, each) => sum + each, 0);
    // A column gets its longest word, and a share of the rest by how much more it could use.
    const [least, most] = [widest((cell) => cell.split(" ")), widest((cell) => [cell])];
    const size = Math.min(16, width / total(least));
    const spare = width / size - total(least);
    const wants = most.map((each, i) => each - least[i] + 0.01);
    const widths = least.map((each, i) => size * (each + (spare * wants[i]) / total(wants)));
    rows.forEach((row, r) => {
      const style = (/** @type {number} */ i) => ({ bold: !r || !i, color: r ? "ink" : "muted" });
      const ends = row.map((cell, i) =>
        this.#paragraph(cell, x + total(widths.slice(0, i)), y + 3, widths[i] - size / 2, size, style(i)),
      );
      y = Math.max(...ends) + 3;
      this.pen.shape((path) => path.rect(x, y, width, 1), { fill: this.look.css("line") });
    });
    return y;
  }

  /** @param {Frame["key"]} key @param {number} y */
  #key(key, y) {
    const [size, line] = [15, 15 * LEADING];
    let x = MARGIN;
    for (const [glyph, color, meaning] of key) {
      const indent = this.pen.measure(glyph, size, true) + 5;
      const width = indent + this.pen.measure(meaning, size);
      if (x > MARGIN && x + width > MARGIN + INNER) [x, y] = [MARGIN, y + line];
      this.#paragraph(glyph, x, y, INNER, size, { bold: true, color });
      this.#paragraph(meaning, x + indent, y, INNER, size, { color: "muted" });
      x += width + 2 * GAP;
    }
    return y + (key.length ? line : 0);
  }
}
