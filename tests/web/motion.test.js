import assert from "node:assert/strict";
import { test } from "node:test";
import { clocksOf, pose } from "../../replicability_app/web/render/motion.js";

const moving = (own) => ({
  points: [0, 0, 0, 0],
  motion: {
    clock: "t",
    to: [8, 8, 8, 8],
    during: [0.5, 1],
    stagger: 0,
    opacity: [1, 0],
    scale: [1, 3],
    eased: false,
    ...own,
  },
});

test("a mark waits, moves during its own stretch of the clock, and stays", () => {
  assert.deepEqual(
    ["0", "0.5", "0.75", "1", "2"].map((t) => pose(moving(), { t }, 2).points[0]),
    [0, 0, 4, 8, 8],
  );
  assert.deepEqual(pose(moving(), { t: "0.75" }, 2), { points: [4, 4, 4, 4], opacity: 0.5, scale: 2, progress: 0.5 });
  assert.ok(pose(moving({ eased: true }), { t: "0.625" }, 2).points[0] < 2);
});

test("staggered points set off apart, each in one piece, and all arrive", () => {
  const [x, y, later] = pose(moving({ stagger: 0.5 }), { t: "0.7" }, 2).points;
  assert.ok(x === y && later < x);
  assert.deepEqual(pose(moving({ stagger: 0.5 }), { t: "1" }, 2).points, [8, 8, 8, 8]);
});

test("a figure depends on each of its clocks once", () => {
  assert.deepEqual(clocksOf({ marks: [moving(), { motion: null }, moving(), moving({ clock: "u" })] }), ["t", "u"]);
});
