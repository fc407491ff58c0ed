import assert from "node:assert/strict";
import { test } from "node:test";
import { lens, turned } from "../../replicability_app/web/render/camera.js";
import { backToFront, treeOf } from "../../replicability_app/web/render/occlusion.js";
import { showingPoints } from "../../replicability_app/web/render/showing.js";

const AXES = [0, 1, 2];
const CUBE = AXES.map(() => ({ start: 0, end: 1 }));
const AREA = { x: 10, y: 20, width: 300, height: 200 };
const CAMERAS = ["-57,22", "0,0", "90,85", "135,-40", "180,-85"];

const seeded = (state) => () => (state = (state * 48271) % 2147483647) / 2147483647;
const assertNear = (found, wanted, slack = 1e-6) =>
  found.forEach((x, i) => assert.ok(Math.abs(x - wanted[i]) < slack, `${found} is not ${wanted}`));

test("a camera wraps around, and stops short of the poles", () => {
  assert.deepEqual([turned("170,80", 20, 20), turned("-170,-80", -740.04, -20)], ["-170,85", "170,-85"]);
});

test("from any side the box fits, and a move on the screen can be made in space", () => {
  for (const camera of CAMERAS) {
    const { toScreen, moveFor, toward } = lens(CUBE, AREA, camera);
    for (let corner = 0; corner < 8; corner++)
      assertNear(
        toScreen(AXES.map((i) => (corner >> i) & 1)).map((at, i) => (at - [160, 120][i]) / [150, 100][i]),
        [0, 0],
        1.0001,
      );
    const [x, y] = toScreen([0, 0, 0]);
    assertNear(toScreen(moveFor(30, -7)), [x + 30, y - 7]);
    assertNear(toScreen(toward), [x, y]);
  }
});

/** How far toward the eye a ray meets a face, or -Infinity. */
function hit({ a, b, axis }, origin, toward) {
  const far = (a[axis] - origin[axis]) / toward[axis];
  return AXES.every((i) => i === axis || (a[i] <= origin[i] + far * toward[i] && origin[i] + far * toward[i] <= b[i]))
    ? far
    : -Infinity;
}

for (const [name, snap] of [
  ["anywhere", (x) => x],
  ["in shared planes", (x) => Math.round(5 * x) / 5],
]) {
  test(`every ray meets the faces of boxes ${name} in the order painted`, () => {
    const random = seeded(20231);
    let crossings = 0;
    for (let round = 0; round < 30; round++) {
      const toward = lens(CUBE, AREA, [360 * random() - 180, 170 * random() - 85].join()).toward;
      const faces = Array.from({ length: 10 }).flatMap((_, box) => {
        const low = AXES.map(() => snap(0.6 * random()));
        const high = low.map((x) => snap(x + 0.2 + 0.4 * random()));
        return AXES.flatMap((axis) =>
          [low, high].map((side) => ({
            a: low.with(axis, side[axis]),
            b: high.with(axis, side[axis]),
            axis,
            rim: 63,
            of: box,
          })),
        );
      });
      const sorted = 6 * (round % 11); // the faces of none, some or all of the boxes
      const painted = backToFront(faces.slice(sorted), toward, treeOf(faces.slice(0, sorted)));
      for (let ray = 0; ray < 100; ray++) {
        const origin = AXES.map(random);
        const met = (pieces) => pieces.map((piece) => hit(piece, origin, toward)).filter(Number.isFinite);
        assert.deepEqual(
          met(painted),
          met(faces).sort((p, q) => p - q),
        );
        crossings += met(faces).length;
      }
    }
    assert.ok(crossings > 6000);
  });
}

test("a line through a face is cut there, and dots fall on their own side", () => {
  const piece = (of, a, b, axis = -1) => ({ a, b, axis, rim: 63, of });
  const pieces = [
    piece("above", [0, 0, 1], [0, 0, 1]),
    piece("face", [-1, -1, 0], [1, 1, 0], 2),
    piece("line", [1, 0, 4], [0, 0, -4]),
  ];
  const painted = backToFront(pieces, [0, 0, 1]);
  assert.deepEqual(
    painted.map(({ of }) => of),
    ["line", "face", "above", "line"],
  );
  assert.deepEqual(
    [painted[0].a, painted[0].b],
    [
      [0.5, 0, 0],
      [0, 0, -4],
    ],
  );
  assert.deepEqual(
    backToFront(pieces, [0, 0, -1]).map(({ of }) => of),
    ["line", "above", "face", "line"],
  );
});

const square = (solid, x, y, side) => ({
  solid,
  corners: [
    [x, y],
    [x + side, y],
    [x + side, y + side],
    [x, y + side],
  ],
});

test("a letter sits in the middle of a solid in plain view", () => {
  assertNear(showingPoints([square(1, 50, 60, 100)], AREA).get(1), [100, 110], 4);
});

test("a letter leaves a covered middle, and a hidden solid has none", () => {
  const places = showingPoints([square(3, 90, 90, 30), square(1, 30, 30, 160), square(2, 70, 70, 80)], AREA);
  const reach = Math.max(...places.get(1).map((at) => Math.abs(at - 110)));
  assert.ok(45 < reach && reach < 75);
  assert.deepEqual([...places.keys()].sort(), [1, 2]);
});
