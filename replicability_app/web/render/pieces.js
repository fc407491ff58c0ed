// Marks in space, taken apart into the faces, lines and dots that can be put in order.
/** @import { Dots, Solid } from "../frame.d.ts" */
/** @import { Look } from "./look.js" */
/** @import { Piece } from "./occlusion.js" */
/** @import { Ink, Times } from "./pen.d.ts" */
import { isOpaque } from "./look.js";
import { pose } from "./motion.js";
import { inkOf, unknown } from "./strokes.js";

const LIGHT = [0.8, 0.9, 1]; // on faces across each axis
const WHOLE_RIM = 0b111111;

/**
 * How a piece is drawn. `solid` counts from 1 into the names; an `opaque` face hides letters.
 * @typedef {{ink: Ink, opaque?: boolean, solid?: number, symbol?: Dots["symbol"], size?: number}} Paint
 */

/**
 * @param {Solid["marks"]} marks
 * @param {Look} look
 * @param {Times} times
 * @param {number[]} toward the direction of the eye: opaque solids need no faces on their far side
 * @param {string[]} names of the solids so far
 */
export function piecesOf(marks, look, times, toward, names) {
  /** @type {Piece<Paint>[]} */
  const pieces = [];
  const add = (/** @type {number[]} */ a, /** @type {number[]} */ b, /** @type {Paint} */ of, axis = -1) =>
    pieces.push({ a, b, axis, rim: WHOLE_RIM, of });

  for (const mark of marks) {
    const { points, opacity, scale } = pose(mark, times, mark.kind === "boxes" ? 6 : 3);
    const point = (/** @type {number} */ index) => points.slice(3 * index, 3 * index + 3);
    const count = opacity > 0 ? points.length / 3 : 0;
    /** @param {string} fill @param {Ink} ink @param {string} [name] @returns {Paint[]} */
    const shades = (fill, ink, name) => {
      const [opaque, solid] = [isOpaque(fill) && opacity === 1, name ? names.push(name) : 0];
      return LIGHT.map((light) => ({ ink: { ...ink, fill: look.css(fill, light) }, opaque, solid }));
    };
    switch (mark.kind) {
      case "paths": {
        const paint = { ink: inkOf(mark, look, opacity) };
        for (let i = 1; i < count; i++) if (i % mark.vertices) add(point(i - 1), point(i), paint);
        break;
      }
      case "boxes": {
        const ink = inkOf(mark, look, opacity);
        const plain = mark.fill ? shades(mark.fill, ink) : [{ ink }];
        for (let i = 0; i < count; i += 2) {
          const [low, high, name] = [point(i), point(i + 1), mark.names[i / 2]];
          const paints = name ? shades(mark.fill, ink, name) : plain;
          if (!mark.fill) edgesOf(low, high).forEach(([a, b]) => add(a, b, plain[0]));
          for (let axis = 0; mark.fill && axis < 3; axis++) {
            const [near, far] = toward[axis] > 0 ? [high, low] : [low, high];
            for (const side of paints[axis].opaque ? [near] : [far, near]) {
              add(low.with(axis, side[axis]), high.with(axis, side[axis]), paints[axis], axis);
            }
          }
        }
        break;
      }
      case "faces": {
        const paints = shades(mark.fill, { opacity }, mark.name);
        for (let i = 0; i < count; i += 2) {
          const axis = [0, 1, 2].findIndex((k) => mark.points[3 * i + k] === mark.points[3 * i + 3 + k]);
          if (mark.outward[i / 2] * toward[axis] > 0) add(point(i), point(i + 1), paints[axis], axis);
        }
        break;
      }
      case "dots": {
        const ink = inkOf(mark, look, opacity);
        for (let i = 0; i < count; i++) {
          add(point(i), point(i), {
            ink,
            symbol: mark.symbol,
            size: (mark.sizes[i] ?? mark.sizes[0]) * look.scale * scale,
          });
        }
        break;
      }
      case "labels":
        break; // written last
      default:
        unknown(mark);
    }
  }
  return { pieces, names };
}

/** The twelve edges of a box. @param {number[]} low @param {number[]} high */
export function edgesOf(low, high) {
  return [0, 1, 2].flatMap((axis) =>
    [0, 1, 2, 3].map((which) => {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      const start = low.with(u, (which & 1 ? high : low)[u]).with(v, (which & 2 ? high : low)[v]);
      return [start, start.with(axis, high[axis])];
    }),
  );
}
