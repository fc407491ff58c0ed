// Arithmetic that drawing and dragging share.

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {number} from @param {number} to @param {number} share */
export const lerp = (from, to, share) => from * (1 - share) + to * share;

/** Start and stop gently, from 0 to 1. @param {number} share */
export const smooth = (share) => share * share * (3 - 2 * share);
