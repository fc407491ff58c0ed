// Between a slider's values and the places along its track.
import { clamp } from "../numbers.js";

/** @typedef {{low: number, high: number, step: number, log: boolean, snaps?: boolean, marks?: [label: string, value: number, text: string][]}} Scale */

/** @param {Scale} scale @param {number} value */
export function shareOf({ low, high, log }, value) {
  if (high === low) return 0;
  return clamp(log ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low), 0, 1);
}

/** The round value at a share of the track. @param {Scale} scale @param {number} share */
export function valueAt({ low, high, step, log }, share) {
  if (share <= 0 || share >= 1) return share <= 0 ? low : high;
  if (!log) return clamp(Number((low + step * Math.round((share * (high - low)) / step)).toFixed(10)), low, high);
  const value = Number((low * (high / low) ** share).toPrecision(2));
  return clamp(step >= 1 ? Math.round(value) : value, low, high);
}

/**
 * The marked value within `reach` of a share of the track. The ends stay in reach, and so does a whole
 * number that is easy to hit as it is.
 * @param {Scale} scale @param {number} share @param {number} reach
 */
export function markNear(scale, share, reach) {
  const gap = (/** @type {number} */ value) => Math.abs(shareOf(scale, value) - share);
  const crowded = (/** @type {number} */ value) =>
    scale.step < 1 || shareOf(scale, value + scale.step) - shareOf(scale, value - scale.step) < reach;
  const near = scale.marks?.filter(([, value]) => gap(value) <= reach && crowded(value)) ?? [];
  return scale.snaps && share > 0 && share < 1 ? near.sort((a, b) => gap(a[1]) - gap(b[1])).at(0) : undefined;
}

/** One key press along a logarithmic track. @param {Scale} scale @param {number} value @param {number} direction */
export function stepped(scale, value, direction) {
  const next = valueAt(scale, shareOf(scale, value) + direction / 50);
  return next === value ? clamp(value + Math.sign(direction) * scale.step, scale.low, scale.high) : next;
}
