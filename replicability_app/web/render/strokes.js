// The ink and the dots that flat and solid figures share.
/** @import { Dots, Paths } from "../frame.d.ts" */
/** @import { Look } from "./look.js" */
/** @import { Ink, Pen } from "./pen.d.ts" */

const DASHES = { solid: [], dash: [4, 3], dot: [1, 2] };

/**
 * @param {Pick<Paths, "fill" | "edge" | "width" | "dash">} mark
 * @param {Look} look
 * @param {number} opacity
 * @returns {Ink}
 */
export function inkOf({ fill, edge, width, dash }, look, opacity) {
  const dashes = DASHES[dash].map((length) => length * Math.max(width, 2) * look.scale);
  return { fill: look.css(fill), edge: look.css(edge), width: width * look.scale, dashes, opacity };
}

/**
 * @param {Pen} pen
 * @param {Dots["symbol"]} symbol
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {Ink} ink
 */
export function drawDot(pen, symbol, x, y, size, ink) {
  const r = size / 2;
  if (!r || !(ink.fill || ink.edge)) return;
  if (symbol === "circle") return pen.circle(x, y, r, ink);
  const s = 1.35 * r;
  const strokes = {
    diamond: [[s, 0, 0, s, -s, 0, 0, -s]],
    plus: [
      [-s, 0, s, 0],
      [0, -s, 0, s],
    ],
    cross: [
      [-r, -r, r, r],
      [-r, r, r, -r],
    ],
  }[symbol];
  pen.shape((path) => {
    for (const stroke of strokes) {
      for (let i = 0; i < stroke.length; i += 2) path[i ? "lineTo" : "moveTo"](x + stroke[i], y + stroke[i + 1]);
    }
    if (symbol === "diamond") path.closePath();
  }, ink);
}

/** A mark of no known kind is a type error. @param {never} mark @returns {never} */
export function unknown(mark) {
  throw new TypeError(`unknown mark ${JSON.stringify(mark).slice(0, 80)}`);
}
