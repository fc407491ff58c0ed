// A frame as SVG where there is no browser: for the site's first pictures, and the tests' gallery.

/** @import { Frame } from "../frame.d.ts" */
import { Look } from "./look.js";
import { SHEET_WIDTH, Sheet } from "./sheet.js";
import { SvgPen } from "./svg-pen.js";

/** @param {Frame} frame @param {string} tokens the text of `tokens.css` @param {string} title */
export function stillOf(frame, tokens, title = "") {
  const look = new Look((name) => tokens.match(`--rx-${name}: (#\\w+)`)?.[1] ?? "", 1, "Helvetica, Arial, sans-serif");
  const pen = new SvgPen(look.font, (text, size) => 0.54 * size * text.length); // there are no fonts to measure
  const height = new Sheet(pen, look, frame.values).draw(frame, title, "");
  return pen.markup(SHEET_WIDTH, height, look.css("paper"));
}
