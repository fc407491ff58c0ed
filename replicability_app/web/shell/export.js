// A frame as a file. It is drawn from the marks, so every device saves the same picture.
/** @import { Frame } from "../frame.d.ts" */
/** @import { Values } from "../host.d.ts" */
/** @import { Pen } from "../render/pen.d.ts" */
import { el, plainText } from "../dom.js";
import { CanvasPen } from "../render/canvas-pen.js";
import { Look } from "../render/look.js";
import { SHEET_WIDTH, Sheet } from "../render/sheet.js";
import { SvgPen } from "../render/svg-pen.js";

const FONT = "Helvetica, Arial, sans-serif"; // every viewer has one of these
const PNG_DENSITY = 2;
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
  const verdict = frame.answer ? plainText(frame.answer) : frame.verdict;
  const draw = (/** @type {Pen} */ pen) => new Sheet(pen, look, values).draw({ ...frame, verdict }, title, frame.lesson ? plainText(frame.intro) : "");
  const canvas = el("canvas");
  const raster = new CanvasPen(canvas, FONT);
  const vector = new SvgPen(FONT, raster.measure.bind(raster));
  const height = draw(vector);
  if (format === "svg") return new Blob([vector.markup(SHEET_WIDTH, height, look.css("paper"))], { type: "image/svg+xml" });
  raster.begin(SHEET_WIDTH, height, Math.min(PNG_DENSITY, Math.sqrt(MAX_PIXELS / SHEET_WIDTH / height)), look.css("paper"));
  draw(raster);
  return new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("it is too large")))));
}
