// A frame as a file. It is drawn from the marks, so every device saves the same picture.
/** @import { Frame, Panel } from "../frame.d.ts" */
/** @import { Values } from "../host.d.ts" */
/** @import { Pen } from "../render/pen.d.ts" */
import { el } from "../dom.js";
import { CanvasPen } from "../render/canvas-pen.js";
import { Look } from "../render/look.js";
import { withText } from "../render/png-text.js";
import { SHEET_WIDTH, Sheet } from "../render/sheet.js";
import { SvgPen } from "../render/svg-pen.js";
import { wordsOf } from "./formula-text.js";

const FONT = "Helvetica, Arial, sans-serif"; // every viewer has one of these
const FIGURE_WIDTH = 520;
const FIGURE_MARGIN = 10; // another program's font may be wider
const PNG_WIDTH = 2 * SHEET_WIDTH;
const MAX_PIXELS = 16e6; // of a canvas on a phone

/** @param {Blob} blob @param {string} name */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * @param {"png" | "svg"} format
 * @param {Frame} frame
 * @param {string} title unless the frame has its own
 * @param {Values} values
 * @param {Look} theme only its colors are used
 * @returns {Promise<Blob>}
 */
export async function pictureOf(format, frame, title, values, theme, macros = "") {
  const [look, { heading }] = [new Look(theme.hexOf, 1, FONT), frame];
  const [written, question, answer] = await Promise.all(
    [heading?.html, heading?.question && heading.intro, frame.answer].map((html) => wordsOf(html ?? "", macros)),
  );
  const said = { ...frame, verdict: answer || frame.verdict };
  const draw = (/** @type {Pen} */ pen) =>
    new Sheet(pen, look, values).draw(said, written || (heading?.title ?? title), question);
  return fileOf(format, SHEET_WIDTH, look, draw);
}

/**
 * One panel with its key and its settings, and nothing else. Its link goes in the metadata.
 * @param {"png" | "svg"} format
 * @param {Frame} frame
 * @param {Panel} panel
 * @param {string} link
 * @param {Values} values
 * @param {Look} theme
 */
export function figureOf(format, frame, panel, link, values, theme) {
  const [look, width] = [new Look(theme.hexOf, 1, FONT), panel.figure ? FIGURE_WIDTH : SHEET_WIDTH];
  return fileOf(
    format,
    width,
    look,
    (pen) => new Sheet(pen, look, values, width, FIGURE_MARGIN).alone(frame, panel),
    link,
  );
}

/** A frame's pictures as SVG, in the colors of paper. @param {Frame} frame @param {number} width @param {number} height */
export function onPaper(frame, width, height) {
  const paper = document.body.appendChild(el("div", { class: "rx-light", hidden: "" }));
  const [look, pen] = [new Look(Look.of(paper).hexOf, 1, FONT), pens().vector];
  const used = new Sheet(pen, look, frame.values, width, 2).pictures(frame, height);
  const markup = pen.markup({ x: 0, y: 0, width, height: used }, look.css("paper"));
  paper.remove();
  return markup;
}

function pens() {
  const canvas = el("canvas");
  const raster = new CanvasPen(canvas, FONT);
  return { canvas, raster, vector: new SvgPen(FONT, raster.measure.bind(raster)) };
}

/** @param {"png" | "svg"} format @param {number} width @param {Look} look @param {(pen: Pen) => number} draw returns the height */
async function fileOf(format, width, look, draw, link = "") {
  const { canvas, raster, vector } = pens();
  const height = draw(vector);
  if (format === "svg")
    return new Blob([vector.markup({ x: 0, y: 0, width, height }, look.css("paper"), link)], { type: "image/svg+xml" });
  raster.begin(width, height, Math.min(PNG_WIDTH / width, Math.sqrt(MAX_PIXELS / width / height)), look.css("paper"));
  draw(raster);
  /** @type {Blob | null} */
  const png = await new Promise((done) => canvas.toBlob(done));
  if (!png) throw new Error("it is too large");
  return link ? withText(png, "Source", link) : png;
}
