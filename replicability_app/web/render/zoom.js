// Easing from a zoom that was held during a drag to the one that fits.
/** @import { Flat, Solid } from "../frame.d.ts" */
import { smooth } from "../numbers.js";

/**
 * The figure on the way between two windows. The wider one has all the marks that can be in view.
 * @param {Flat | Solid} from
 * @param {Flat | Solid} to of the same kind
 * @param {number} share
 * @returns {Flat | Solid}
 */
export function between(from, to, share) {
  const span = (/** @type {Flat | Solid} */ { axes }, i = 0) => axes[i].end - axes[i].start;
  const wider = span(from) > span(to) ? from : to;
  const axes = wider.axes.map((axis, i) => {
    const half = (span(from, i) * (span(to, i) / span(from, i)) ** smooth(share)) / 2;
    const middle = (to.axes[i].start + to.axes[i].end) / 2;
    return { ...axis, start: middle - half, end: middle + half };
  });
  const core = wider.kind === "flat" ? (wider.core * (axes[0].end - axes[0].start)) / span(wider) : 0;
  return /** @type {Flat | Solid} */ ({ ...wider, axes, core });
}
