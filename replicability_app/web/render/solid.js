// A figure in space: its frame, its pieces from back to front, then its words.
/** @import { Solid } from "../frame.d.ts" */
/** @import { Lens } from "./camera.js" */
/** @import { Look } from "./look.js" */
/** @import { Piece } from "./occlusion.js" */
/** @import { Pen, Rect, Times } from "./pen.d.ts" */
/** @import { Paint } from "./pieces.js" */
import { lens } from "./camera.js";
import { LARGE_DOT, Lettering } from "./lettering.js";
import { pose } from "./motion.js";
import { inOrder } from "./ordering.js";
import { edgesOf } from "./pieces.js";
import { showingPoints } from "./showing.js";
import { drawDot } from "./strokes.js";

const OVERLAP = 0.45; // pixels by which opaque faces overlap, or hairlines would show between them

/** @param {Pen} pen @param {Look} look @param {Solid} figure @param {Rect} box @param {Times} times @param {string} camera */
export function drawSolid(pen, look, figure, box, times, camera) {
  const [side, below] = (figure.framed ? [34, 26] : [2, 2]).map((room) => room * look.scale);
  const area = { x: box.x + side, y: box.y + 2, width: box.width - side - 2, height: box.height - below - 2 };
  const view = lens(figure.axes, area, camera);
  const { ordered, names } = inOrder(pen, figure, look, times, view.toward);
  const lettering = new Lettering(pen, look, box);
  const halo = look.css("paper/0.85");

  if (figure.framed) drawWalls(pen, look, figure, view);
  pen.clipped(box, () => {
    for (let first = 0, end = 1; first < ordered.length; first = end++) {
      const { of, a, axis } = ordered[first];
      // Faces of one paint in one plane cannot hide each other, so they make one shape.
      while (axis >= 0 && ordered[end]?.of === of && ordered[end].a[axis] === a[axis]) end++;
      drawPieces(pen, view, ordered.slice(first, end));
    }
  });
  for (const { of, a } of ordered)
    if ((of.size ?? 0) >= LARGE_DOT) lettering.clearing.keepDisc(view.toScreen(a), (of.size ?? 0) / 2);
  for (const mark of figure.marks) {
    if (mark.kind !== "labels") continue;
    const at = pose(mark, times, 3);
    if (at.opacity)
      lettering.labels(
        mark,
        at,
        mark.texts.map((_, i) => view.toScreen(at.points.slice(3 * i, 3 * i + 3))),
        { halo },
      );
  }
  if (names.length) {
    const hiding = ordered.filter(({ of }) => of.opaque || of.solid);
    const faces = hiding.map((face) => ({ corners: cornersOf(face, view, 0), solid: face.of.solid ?? 0 }));
    const type = { color: look.css("ink"), size: 21 * look.scale, bold: true, halo };
    for (const [solid, place] of showingPoints(faces, box)) lettering.write(names[solid - 1], place, "center", type);
  }
  if (figure.framed) drawTicks(lettering, figure, view);
  return view;
}

/** @param {Piece<Paint>} face @param {Lens} view @param {number} grown in pixels */
function cornersOf({ a, b, axis }, { toScreen, pixel }, grown) {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const point = [...a];
  return [0, 1, 3, 2].map((which) => {
    point[u] = which & 1 ? b[u] + grown * pixel[u] : a[u] - grown * pixel[u];
    point[v] = which & 2 ? b[v] + grown * pixel[v] : a[v] - grown * pixel[v];
    return toScreen(point);
  });
}

/** Draw a dot, a line, or faces of one paint. @param {Pen} pen @param {Lens} view @param {Piece<Paint>[]} pieces */
function drawPieces(pen, view, pieces) {
  const [{ a, b, axis, of }] = pieces;
  if (of.symbol) {
    const [x, y] = view.toScreen(a);
    return drawDot(pen, of.symbol, x, y, of.size ?? 0, of.ink);
  }
  if (axis < 0) return drawLines(pen, [[view.toScreen(a), view.toScreen(b)]], of.ink);
  const { fill, opacity, edge } = of.ink;
  pen.shape(
    (path) => {
      for (const face of pieces)
        cornersOf(face, view, of.opaque ? OVERLAP : 0).forEach(([x, y], i) => path[i ? "lineTo" : "moveTo"](x, y));
    },
    { fill, opacity },
  );
  if (!edge) return;
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const bits = [1 << (2 * v), 2 << (2 * u), 2 << (2 * v), 1 << (2 * u)]; // in the order of the corners
  const rims = pieces.flatMap((face) => {
    const corners = cornersOf(face, view, 0);
    return corners.flatMap((corner, i) => (face.rim & bits[i] ? [[corner, corners[(i + 1) % 4]]] : []));
  });
  drawLines(pen, rims, of.ink);
}

/** @param {Pen} pen @param {number[][][]} lines @param {Paint["ink"]} ink */
function drawLines(pen, lines, ink) {
  pen.shape(
    (path) => {
      for (const [from, to] of lines) {
        path.moveTo(from[0], from[1]);
        path.lineTo(to[0], to[1]);
      }
    },
    { ...ink, fill: "" },
  );
}

/** Outline the three far walls of the axes' box. @param {Pen} pen @param {Look} look @param {Solid} figure @param {Lens} view */
function drawWalls(pen, look, { axes }, { toScreen, toward }) {
  const nearest = axes.map(({ start, end }, i) => (toward[i] > 0 ? end : start));
  const edges = edgesOf(
    axes.map((axis) => axis.start),
    axes.map((axis) => axis.end),
  );
  const far = edges.filter((ends) => !ends.some((end) => end.every((x, i) => x === nearest[i])));
  drawLines(
    pen,
    far.map((ends) => ends.map(toScreen)),
    { edge: look.css("faint"), width: look.scale },
  );
}

/** Label the two lowest edges, and the leftmost upright one. @param {Lettering} lettering @param {Solid} figure @param {Lens} view */
function drawTicks(lettering, { axes }, { toScreen, area }) {
  const edges = edgesOf(
    axes.map((axis) => axis.start),
    axes.map((axis) => axis.end),
  );
  const { scale } = lettering.look;
  axes.forEach(({ start, end, title, ticks }, axis) => {
    const placeOn = (/** @type {number[][]} */ edge, at = (start + end) / 2) => toScreen(edge[0].with(axis, at));
    const outermost = (/** @type {number[][]} */ edge) => (axis === 2 ? placeOn(edge)[0] : -placeOn(edge)[1]);
    const [edge] = edges.slice(4 * axis, 4 * axis + 4).sort((p, q) => outermost(p) - outermost(q));
    const [x, y] = placeOn(edge);
    const outward = x < area.x + area.width / 2 ? -1 : 1;
    const side = axis === 2 ? "left" : outward < 0 ? "bottom left" : "bottom right";
    const titled = axis === 2 ? [x - 30 * scale, y] : [x + outward * 12 * scale, y + 17 * scale];
    lettering.annotate(title, titled, side, { turned: axis === 2 });
    for (const [at, label] of ticks) lettering.annotate(label, placeOn(edge, at), side, { size: 13 });
  });
}
