// A frame as SVG where there is no browser: for the site's first pictures, the `figure` command, and the tests' gallery.

/** @import { Frame, Panel } from "../frame.d.ts" */
/** @import { Pen } from "./pen.d.ts" */
import { Extent } from "./extent.js";
import { TYPE_SIZE } from "./lettering.js";
import { Look } from "./look.js";
import { SHEET_WIDTH, Sheet } from "./sheet.js";
import { SvgPen } from "./svg-pen.js";

const WIDEST = 720; // pixels. A wider figure is this one enlarged, so its type grows too.

/** @param {string} tokens the text of `tokens.css` @param {string} font */
const lookOf = (tokens, font) => new Look((name) => tokens.match(`--rx-${name}: (#\\w+)`)?.[1] ?? "", 1, font);

/** @param {Frame} frame @param {string} tokens @param {string} title */
export function stillOf(frame, tokens, title = "") {
  const look = lookOf(tokens, "Helvetica, Arial, sans-serif");
  const pen = new SvgPen(look.font, (text, size) => 0.54 * size * text.length); // there are no fonts to measure
  const height = new Sheet(pen, look, frame.values).draw(frame, title, "");
  return pen.markup({ x: 0, y: 0, width: SHEET_WIDTH, height }, look.css("paper"));
}

/**
 * @typedef {object} Order
 * @property {Frame} frame
 * @property {Panel} panel
 * @property {string} link
 * @property {{family: string, advances: Record<string, number>[]}} font
 * @property {number} points its width
 * @property {number} least points that any of its text has
 */

/** One panel, cropped to its ink. It is empty if its text would be too small. @param {Order} order @param {string} tokens */
export function figureAt({ frame, panel, link, font, points, least }, tokens) {
  const look = lookOf(tokens, `${font.family}, sans-serif`);
  /** @type {Pen["measure"]} */
  const measure = (text, size, bold) =>
    [...text].reduce((sum, each) => sum + size * (font.advances[Number(Boolean(bold))][each] ?? 1), 0);
  // The more room the figure has beside its type, the more of its labels it keeps. So begin with the usual type at the least size.
  for (let type = TYPE_SIZE; type >= 8; type -= 0.5) {
    const width = Math.min((0.99 * points * type) / least - 2, panel.table ? Infinity : (WIDEST * type) / TYPE_SIZE);
    const draw = (/** @type {Pen} */ pen) => new Sheet(pen, look, frame.values, width, 0).alone(frame, panel);
    const [extent, pen] = [new Extent(measure), new SvgPen(look.font, measure)];
    draw(extent);
    const { box, smallestType } = extent;
    const around = { x: box.x - 1, y: box.y - 1, width: box.width + 2, height: box.height + 2 };
    if ((smallestType * points) / around.width < least) continue;
    draw(pen);
    return pen.markup(around, look.css("paper"), link, points / around.width);
  }
  return "";
}
