// Where a mark is at a given time. Python gives both ends; this only goes between them.
/** @import { Motion } from "../frame.d.ts" */
/** @import { Times } from "./pen.d.ts" */
import { clamp, lerp, smooth } from "../numbers.js";

/** @typedef {{points: number[], opacity: number, scale: number, progress: number}} Pose */

/**
 * @param {{points: number[], motion: Motion | null}} mark
 * @param {Times} times
 * @param {number} stride how many numbers set off together
 * @returns {Pose}
 */
export function pose({ points, motion }, times, stride) {
  if (!motion) return { points, opacity: 1, scale: 1, progress: 0 };
  const { to, by, during, stagger } = motion;
  const shaped = (/** @type {number} */ share) => (motion.eased ? smooth(clamp(share, 0, 1)) : clamp(share, 0, 1));
  const time = (Number(times[motion.clock] ?? 0) - during[0]) / (during[1] - during[0]);
  const progress = shaped(time);
  // The golden ratio spreads the departures evenly, in no visible order.
  const delay = (/** @type {number} */ i) => stagger * ((Math.floor(i / stride) * 0.618034) % 1);
  const moved = (/** @type {number[]} */ ends) =>
    points.map((x, i) => lerp(x, ends[i], shaped((time - delay(i)) / (1 - stagger))));
  return {
    points: time <= 0 ? points : by ? points.map((x, i) => x + progress * by[i % by.length]) : to ? moved(to) : points,
    opacity: motion.only && !(time >= 0 && time < 1) ? 0 : lerp(...motion.opacity, progress),
    scale: lerp(...motion.scale, progress),
    progress,
  };
}

/** The settings that a figure's marks move with. @param {{marks: {motion: Motion | null}[]}} figure */
export const clocksOf = ({ marks }) => [...new Set(marks.flatMap((mark) => mark.motion?.clock ?? []))];
