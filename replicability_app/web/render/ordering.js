// A figure in space, as pieces from back to front. Its solids, which have nearly all the faces, stay
// sorted from one picture to the next for as long as they stand still.
/** @import { Solid } from "../frame.d.ts" */
/** @import { Look } from "./look.js" */
/** @import { Tree } from "./occlusion.js" */
/** @import { Pen, Times } from "./pen.d.ts" */
/** @import { Paint } from "./pieces.js" */
import { clocksOf } from "./motion.js";
import { backToFront, treeOf } from "./occlusion.js";
import { piecesOf } from "./pieces.js";

/** @type {WeakMap<Pen, {from: unknown[], tree: Tree<Paint>, names: string[]}>} */
const sorted = new WeakMap();

/** @param {Pen} pen @param {Solid} figure @param {Look} look @param {Times} times @param {number[]} toward */
export function inOrder(pen, { marks }, look, times, toward) {
  const solids = marks.filter(({ kind }) => kind === "faces");
  const clocks = clocksOf({ marks: solids }).map((name) => times[name]);
  const from = [look, ...toward.map(Math.sign), ...clocks, ...solids];
  let kept = sorted.get(pen);
  if (kept?.from.length !== from.length || kept.from.some((each, i) => each !== from[i])) {
    const { pieces, names } = piecesOf(solids, look, times, toward, []);
    sorted.set(pen, (kept = { from, tree: treeOf(pieces), names }));
  }
  const others = marks.filter(({ kind }) => kind !== "faces");
  const { pieces, names } = piecesOf(others, look, times, toward, [...kept.names]);
  return { ordered: backToFront(pieces, toward, kept.tree), names };
}
