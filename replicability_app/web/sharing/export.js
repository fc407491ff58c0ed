// A frame as a file. It is drawn from the marks, so every device saves the same picture.
/** @import { Frame, Panel } from "../frame.d.ts" */
/** @import { Values } from "../host.d.ts" */
/** @import { Pen } from "../render/pen.d.ts" */
import { el, plainText } from "../dom.js";
import { CanvasPen } from "../render/canvas-pen.js";
import { drawFigure } from "../render/figure.js";
import { Look } from "../render/look.js";
import { withText } from "../render/png-text.js";
import { SHEET_WIDTH, Sheet } from "../render/sheet.js";
import { SvgPen } from "../render/svg-pen.js";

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
 * @param {string} title
 * @param {Values} values
 * @param {Look} theme only its colors are used
 * @returns {Promise<Blob>}
 */
export async function pictureOf(format, frame, title, values, theme) {
  const look = new Look(theme.hexOf, 1, FONT);
  const draw = (/** @type {Pen} */ pen) =>
    new Sheet(pen, look, values).draw(frame, title, frame.heading?.question ? plainText(frame.heading.intro) : "");
  return fileOf(format, SHEET_WIDTH, look, draw);
}

/**
 * One panel with its caption, and nothing else. Its link goes in the metadata.
 * @param {"png" | "svg"} format
 * @param {Frame} frame
 * @param {Panel} panel
 * @param {string} link
 * @param {Values} values
 * @param {Look} theme
 */
export function figureOf(format, frame, panel, link, values, theme) {
  const [look, { figure }] = [new Look(theme.hexOf, 1, FONT), panel];
  if (!figure) {
    const alone = {
      ...frame,
      panels: [{ ...panel, title: "", finding: "" }],
      readouts: [],
      key: [],
      verdict: frame.caption,
    };
    return fileOf(format, SHEET_WIDTH, look, (pen) => new Sheet(pen, look, values).draw(alone, "", ""), link);
  }
  const tall = figure.kind === "solid" || figure.square;
  const width = FIGURE_WIDTH - 2 * FIGURE_MARGIN;
  const box = { x: FIGURE_MARGIN, y: FIGURE_MARGIN, width, height: width * (tall ? 1 : panel.strip || 0.7) };
  const draw = (/** @type {Pen} */ pen) => {
    const { area } = drawFigure(pen, look, figure, box, values, frame.camera);
    const below = Math.min(box.y + box.height, area.y + area.height + 48) + 14;
    pen.text(frame.caption, FIGURE_WIDTH / 2, below, { color: look.css("ink"), size: 15 });
    return Math.ceil(below + 16);
  };
  return fileOf(format, FIGURE_WIDTH, look, draw, link);
}

/** @param {"png" | "svg"} format @param {number} width @param {Look} look @param {(pen: Pen) => number} draw returns the height */
async function fileOf(format, width, look, draw, link = "") {
  const canvas = el("canvas");
  const raster = new CanvasPen(canvas, FONT);
  const vector = new SvgPen(FONT, raster.measure.bind(raster));
  const height = draw(vector);
  if (format === "svg")
    return new Blob([vector.markup(width, height, look.css("paper"), link)], { type: "image/svg+xml" });
  raster.begin(width, height, Math.min(PNG_WIDTH / width, Math.sqrt(MAX_PIXELS / width / height)), look.css("paper"));
  draw(raster);
  /** @type {Blob | null} */
  const png = await new Promise((done) => canvas.toBlob(done));
  if (!png) throw new Error("it is too large");
  return link ? withText(png, "Source", link) : png;
}
