// A parallel projection of a box in space, so that equal lengths look equal at any depth.
/** @import { Axis } from "../frame.d.ts" */
/** @import { Projection, Rect } from "./pen.d.ts" */
import { clamp } from "../numbers.js";

const STEEPEST = 85;

/** @typedef {Projection & {toward: number[], pixel: number[]}} Lens `toward` points at the eye; `pixel` is one pixel along each axis */

/**
 * Turn a camera, written "azimuth,elevation" in degrees.
 * @param {string} camera
 * @param {number} around
 * @param {number} upward
 */
export function turned(camera, around, upward) {
  const [azimuth, elevation] = camera.split(",").map(Number);
  const wrapped = ((((azimuth + around + 180) % 360) + 360) % 360) - 180;
  return [wrapped, clamp(elevation + upward, -STEEPEST, STEEPEST)].map((angle) => Number(angle.toFixed(1))).join();
}

/**
 * The axes' box fills the area at its widest, so that turning it sideways never changes its size.
 * @param {Axis[]} axes
 * @param {Rect} area
 * @param {string} camera
 * @returns {Lens}
 */
export function lens(axes, area, camera) {
  // A hair off the angle given, so that no face is ever exactly edge on.
  const [azimuth, elevation] = camera.split(",").map((degrees) => (Number(degrees) * Math.PI) / 180 + 1e-6);
  const [sin, cos, rise, level] = [Math.sin(azimuth), Math.cos(azimuth), Math.sin(elevation), Math.cos(elevation)];
  const sides = axes.map(({ start, end }) => end - start);
  const middle = axes.map(({ start, end }) => (start + end) / 2);
  const diagonal = Math.hypot(sides[0], sides[1]);
  const zoom = Math.min(area.width / diagonal, area.height / (sides[2] * level + diagonal * Math.abs(rise)));
  const right = [-sin, cos, 0];
  const up = [-rise * cos, -rise * sin, level];
  const [cx, cy] = [area.x + area.width / 2, area.y + area.height / 2];
  return {
    area,
    toward: [level * cos, level * sin, rise],
    pixel: [0, 1, 2].map((axis) => 1 / zoom / Math.max(Math.hypot(right[axis], up[axis]), 0.3)),
    toScreen(point) {
      const [x, y, z] = [point[0] - middle[0], point[1] - middle[1], point[2] - middle[2]];
      return [cx + zoom * (x * right[0] + y * right[1]), cy - zoom * (x * up[0] + y * up[1] + z * up[2])];
    },
    moveFor: (dx, dy) => [0, 1, 2].map((axis) => (dx * right[axis] - dy * up[axis]) / zoom),
  };
}
