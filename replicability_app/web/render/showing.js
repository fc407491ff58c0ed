// Where each solid shows: the faces are painted once more on a coarse grid, as numbers.
/** @import { Rect } from "./pen.d.ts" */
import { clamp } from "../numbers.js";

const CELLS = 56; // across the shorter side

/**
 * Return a point well inside the visible part of each solid that has room for a letter.
 * @param {{corners: number[][], solid: number}[]} faces parallelograms, back to front; solid 0 only hides
 * @param {Rect} area
 * @returns {Map<number, number[]>}
 */
export function showingPoints(faces, area) {
  const grain = Math.max(4, Math.min(area.width, area.height) / CELLS);
  const [columns, rows] = [Math.ceil(area.width / grain) + 2, Math.ceil(area.height / grain) + 2];
  const owners = new Uint16Array(columns * rows);
  for (const { corners, solid } of faces) {
    const [[x, y], u, , v] = corners.map(([px, py]) => [(px - area.x) / grain + 0.5, (py - area.y) / grain + 0.5]);
    const [ux, uy, vx, vy] = [u[0] - x, u[1] - y, v[0] - x, v[1] - y];
    const size = ux * vy - uy * vx;
    const left = Math.max(1, Math.ceil(x + Math.min(ux, 0) + Math.min(vx, 0)));
    const right = Math.min(columns - 2, x + Math.max(ux, 0) + Math.max(vx, 0));
    const bottom = Math.min(rows - 2, y + Math.max(uy, 0) + Math.max(vy, 0));
    for (let j = Math.max(1, Math.ceil(y + Math.min(uy, 0) + Math.min(vy, 0))); j <= bottom; j++) {
      for (let i = left; i <= right; i++) {
        const s = ((i - x) * vy - (j - y) * vx) / size;
        const t = ((j - y) * ux - (i - x) * uy) / size;
        if (s >= 0 && s <= 1 && t >= 0 && t <= 1) owners[j * columns + i] = solid;
      }
    }
  }

  const depths = insideDepths(owners, columns);
  /** @type {Map<number, {x: number, y: number, weight: number, deepest: number}>} */
  const solids = new Map();
  owners.forEach((solid, cell) => {
    if (!solid) return;
    const sums = solids.get(solid) ?? { x: 0, y: 0, weight: 0, deepest: cell };
    const weight = depths[cell] ** 2;
    sums.x += weight * (cell % columns);
    sums.y += weight * Math.floor(cell / columns);
    sums.weight += weight;
    if (depths[cell] > depths[sums.deepest]) sums.deepest = cell;
    solids.set(solid, sums);
  });
  const places = new Map();
  for (const [solid, { x, y, weight, deepest }] of solids) {
    if (depths[deepest] < 2) continue;
    // The middle glides as the solid turns, so it is preferred wherever it is well inside.
    const middle = clamp(Math.round(y / weight), 0, rows - 1) * columns + Math.round(x / weight);
    const fits = owners[middle] === solid && depths[middle] >= 0.6 * depths[deepest];
    const [i, j] = fits ? [x / weight, y / weight] : [deepest % columns, Math.floor(deepest / columns)];
    places.set(solid, [area.x + (i - 0.5) * grain, area.y + (j - 0.5) * grain]);
  }
  return places;
}

/** How many cells each cell is from one of another owner. @param {Uint16Array} owners @param {number} columns */
function insideDepths(owners, columns) {
  const depths = new Uint16Array(owners.length).fill(0xfff);
  for (const way of [1, -1]) {
    const behind = [1, columns - 1, columns, columns + 1].map((step) => step * way);
    for (let cell = way > 0 ? 0 : owners.length - 1; cell >= 0 && cell < owners.length; cell += way) {
      if (!owners[cell]) continue;
      for (const step of behind) {
        depths[cell] = Math.min(depths[cell], 1 + (owners[cell - step] === owners[cell] ? depths[cell - step] : 0));
      }
    }
  }
  return depths;
}
