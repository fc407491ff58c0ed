// A frame, its pictures, or one of them, for a file or for paper. The layout does not depend on the screen.
/** @import { Flat, Frame, Panel, Solid, Table } from "../frame.d.ts" */
/** @import { Look } from "./look.js" */
/** @import { Pen, Rect, Times } from "./pen.d.ts" */
import { Extent } from "./extent.js";
import { drawFigure } from "./figure.js";

export const SHEET_WIDTH = 1100;
const FIGURES = 470; // the height that the row and the strip share
const KEY_SIZE = 15;
const GAP = 10;
const LEADING = 1.35;

/** @param {Panel} panel */
export const captionOf = ({ title, finding }) => [title, finding].filter(Boolean).join(": ");

/** The one that is marked so, or else the last of the widest. @param {Panel[]} panels */
export function mainOf(panels) {
  const row = panels.filter((panel) => !panel.strip);
  const heaviest = Math.max(...row.map((panel) => panel.weight));
  return row.find((panel) => panel.main) ?? row.findLast((panel) => panel.weight === heaviest);
}

/** A row to click in has no axis. @param {Panel} panel */
const leastHeightOf = ({ handle }) => (handle ? 44 : 70);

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
  constructor(pen, look, times, width = SHEET_WIDTH, margin = 20) {
    this.margin = margin;
    this.inner = width - 2 * margin;
    this.pen = pen;
    this.look = look;
    this.times = times;
  }

  /** @param {Frame} frame @param {string} title @param {string} question */
  draw(frame, title, question) {
    let y = this.#paragraph(title, this.margin, this.margin, this.inner, 26, { bold: true });
    y = this.#paragraph(question, this.margin, y, this.inner, 18) + GAP;
    y = this.#readouts(frame.readouts, y) + GAP;
    y = this.#key(frame.key, this.#panels(frame, y, FIGURES)) + GAP;
    return Math.ceil(this.#paragraph(frame.verdict, this.margin, y, this.inner, 17) + this.margin);
  }

  /** Its panels and its key, in about this height. Only a table can need more. @param {Frame} frame @param {number} height */
  pictures(frame, height) {
    const room = height - 2 * this.margin - this.#keyRows(frame.key).length * KEY_SIZE * LEADING;
    return Math.ceil(this.#key(frame.key, this.#panels(frame, this.margin, room)) + this.margin);
  }

  /** One panel as a paper has it: no headline, but its key and its settings. @param {Frame} frame @param {Panel} panel */
  alone({ panels, key, keys, camera, caption }, panel) {
    const { figure, table } = panel;
    const own = keys[panel.name] ?? (panel.name === mainOf(panels)?.name ? key : []);
    const line = (/** @type {string} */ text, /** @type {number} */ y, color = "ink") =>
      this.#paragraph(text, this.margin, y, this.inner, KEY_SIZE, { centered: true, color });
    let y = this.margin;
    if (table) y = this.#table(table, { x: this.margin, y, width: this.inner, height: 0 });
    if (figure?.kind === "solid") y = this.#tightly(figure, camera, y, this.inner);
    if (figure?.kind === "flat") {
      const [across, up] = figure.axes;
      if (panel.chart || (!figure.square && !up.title)) y = line(panel.title, y, "muted"); // it says what is measured
      const height = figure.square ? this.inner : Math.max(panel.strip ? 70 : 200, this.inner * (panel.strip || 0.65));
      // Its title is set apart, where it can wrap.
      y = line(
        across.title,
        this.#tightly({ ...figure, axes: [{ ...across, title: "" }, up] }, camera, y, height),
        "muted",
      );
    }
    return Math.ceil(line(caption, this.#key(own, y + GAP / 2) + GAP / 2) + this.margin);
  }

  /** Draw a figure with no room above or below its ink. @param {Flat | Solid} figure @param {string} camera @param {number} y @param {number} height */
  #tightly(figure, camera, y, height) {
    const inkIn = (/** @type {Rect} */ box) => {
      const extent = new Extent(this.pen.measure.bind(this.pen));
      drawFigure(extent, this.look, figure, box, this.times, camera);
      return extent.box;
    };
    const box = { x: 0, y: 0, width: this.inner, height };
    if (figure.kind === "solid") {
      // It has left itself room to turn in.
      const { width, height: tall } = inkIn(box);
      box.width = box.height *= Math.max(1, (0.97 * this.inner) / Math.max(width, tall));
    }
    const ink = inkIn(box);
    const x = this.margin + (this.inner - ink.width) / 2 - ink.x;
    drawFigure(this.pen, this.look, figure, { ...box, x, y: y - ink.y }, this.times, camera);
    return y + ink.height;
  }

  /** @param {Frame} frame @param {number} y @param {number} height */
  #panels({ panels, camera }, y, height) {
    const [row, strip] = [false, true].map((below) => panels.filter((panel) => Boolean(panel.strip) === below));
    const under = strip[0]?.figure ? Math.max(height * strip[0].strip, leastHeightOf(strip[0]) + 16 * LEADING) : 0;
    return this.#row(strip, camera, this.#row(row, camera, y, height - under), under);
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
    const width = this.inner / readouts.length;
    // A number is set smaller, and never broken.
    const widest = Math.max(
      ...readouts.flatMap(({ text }) => text.split(" ").map((word) => this.pen.measure(word, 24, true))),
    );
    const size = 24 * Math.min(1, (width - 2 * GAP) / widest);
    const ends = readouts.map(({ text, label, alert }, i) => {
      const x = this.margin + i * width;
      const below = this.#paragraph(text, x, y, width - GAP, size, { bold: true, color: alert ? "alert" : "ink" });
      return this.#paragraph(label, x, below, width - GAP, 15, { color: "muted" });
    });
    return Math.max(y, ...ends);
  }

  /** @param {Panel[]} panels @param {string} camera @param {number} y @param {number} height */
  #row(panels, camera, y, height) {
    const unit = (this.inner - GAP * (panels.length - 1)) / panels.reduce((sum, { weight }) => sum + weight, 0);
    let x = this.margin;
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
    const box = { x, y: top, width, height: Math.max(height - (top - y), leastHeightOf(panel)) };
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

  /** Break a key into rows, and an entry that no row could hold into lines. @param {Frame["key"]} key */
  #keyRows(key) {
    /** @type {{glyph: string, color: string, words: string, indent: number, width: number}[][]} */
    const rows = [];
    for (const [glyph, color, meaning] of key) {
      const indent = this.pen.measure(glyph, KEY_SIZE, true) + 5;
      const lines = wrapped(this.pen, meaning, this.inner - indent, KEY_SIZE);
      lines.forEach((words, i) => {
        const width = indent + this.pen.measure(words, KEY_SIZE);
        const [entry, last] = [{ glyph: i ? "" : glyph, color, words, indent, width }, rows.at(-1)];
        if (last && lines.length === 1 && lengthOf([...last, entry]) <= this.inner) last.push(entry);
        else rows.push([entry]);
      });
    }
    return rows;
  }

  /** @param {Frame["key"]} key @param {number} y */
  #key(key, y) {
    for (const row of this.#keyRows(key)) {
      let x = this.margin + (this.inner - lengthOf(row)) / 2;
      for (const { glyph, color, words, indent, width } of row) {
        this.#paragraph(glyph, x, y, this.inner, KEY_SIZE, { bold: true, color });
        this.#paragraph(words, x + indent, y, this.inner, KEY_SIZE, { color: "muted" });
        x += width + 2 * GAP;
      }
      y += KEY_SIZE * LEADING;
    }
    return y;
  }
}

/** @param {{width: number}[]} entries of one row of a key */
const lengthOf = (entries) => entries.reduce((sum, { width }) => sum + width + 2 * GAP, -2 * GAP);
