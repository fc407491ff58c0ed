// A figure on a plane: its axes, then its marks in order, then its words.
/** @import { Dots, Flat, Heat } from "../frame.d.ts" */
/** @import { Look } from "./look.js" */
/** @import { Pose } from "./motion.js" */
/** @import { Pen, Projection, Rect, Times } from "./pen.d.ts" */
import { clamp, lerp } from "../numbers.js";
import { LARGE_DOT, Lettering } from "./lettering.js";
import { pose } from "./motion.js";
import { drawDot, inkOf, unknown } from "./strokes.js";

const LINE = 20; // the room for a row of ticks, or a title
const FAR = 1e5; // pixels: further out, browsers draw slowly or wrongly

/** @typedef {Projection & {toX: (x: number) => number, toY: (y: number) => number}} Plane */

/** @param {Flat} figure @param {Rect} box @param {number} scale @returns {Plane} */
export function plane({ axes: [x, y], margins, square, core }, box, scale) {
  const left = (margins[0] + (y.title ? LINE + 2 : 0)) * scale;
  const [top, bottom] = [8 * scale, (8 + (x.ticks.length ? LINE : 0) + (x.title ? LINE : 0)) * scale];
  const room = [Math.max(box.width - left - margins[1] * scale, 1), Math.max(box.height - top - bottom, 1)];
  const [wide, tall] = [x.end - x.start, y.end - y.start];
  const whole = Math.min(room[0] / Math.abs(wide), room[1] / Math.abs(tall));
  const unit = core ? Math.max(whole, Math.min(...room) / core) : whole;
  const [across, up] = square ? [unit * Math.abs(wide), unit * Math.abs(tall)] : room;
  const [width, height] = [Math.min(across, room[0]), Math.min(up, room[1])]; // the rest is cropped
  const area = { x: box.x + left + (room[0] - width) / 2, y: box.y + top, width, height };
  const toX = (/** @type {number} */ at) =>
    clamp(area.x + (width - across) / 2 + ((at - x.start) / wide) * across, -FAR, FAR);
  const toY = (/** @type {number} */ at) => clamp(area.y + (height - up) / 2 + ((y.end - at) / tall) * up, -FAR, FAR);
  return {
    area,
    toX,
    toY,
    toScreen: (point) => [toX(point[0]), toY(point[1])],
    moveFor: (dx, dy) => [(dx * wide) / across, (-dy * tall) / up],
  };
}

/** @param {Pen} pen @param {Look} look @param {Flat} figure @param {Rect} box @param {Times} times */
export function drawFlat(pen, look, figure, box, times) {
  const view = plane(figure, box, look.scale);
  const { area } = view;
  const posed = figure.marks.map((mark) => ({ mark, at: pose(mark, times, mark.kind === "boxes" ? 4 : 2) }));
  const shown = posed.filter(({ at }) => at.opacity > 0);
  if (figure.framed)
    pen.shape((path) => path.rect(area.x, area.y, area.width, area.height), { edge: look.css("faint") });
  pen.clipped(area, () => shown.forEach(({ mark, at }) => drawMark(pen, look, view, mark, at)));

  const lettering = new Lettering(pen, look, figure.core ? area : box);
  const labels = shown.flatMap(({ mark, at }) => (mark.kind === "labels" ? [{ mark, at }] : []));
  if (labels.some(({ mark }) => mark.movable)) keepClear(lettering, figure, view);
  for (const { mark, at } of labels.sort((a, b) => Number(a.mark.movable) - Number(b.mark.movable))) {
    const room = Math.abs(mark.within / view.moveFor(0, 1)[1]) || Infinity;
    lettering.labels(
      mark,
      at,
      mark.texts.map((_, i) => view.toScreen(at.points.slice(2 * i, 2 * i + 2))),
      {
        room,
        halo: mark.movable && mark.side !== "center" ? look.css("paper/0.6") : undefined,
        pivot: mark.pivot ? view.toScreen(mark.pivot) : undefined,
      },
    );
  }
  drawTicks(figure.core ? new Lettering(pen, look, box) : lettering, figure, view);
  return view;
}

/** The size of each of some dots, in pixels. @param {Dots} mark @param {Plane} view @param {number} scale */
function sizesOf({ sizes, within }, view, scale) {
  const room = Math.abs(within / view.moveFor(1, 0)[0]) || Infinity;
  const factor = Math.min(scale, room / Math.max(...sizes));
  return (/** @type {number} */ i) => factor * (sizes[i] ?? sizes[0]);
}

/** Marks count as they end up, so that no label jumps while they grow or fade. @param {Lettering} lettering @param {Flat} figure @param {Plane} view */
function keepClear({ clearing, look }, { marks, core }, view) {
  const { x, y, width } = view.area;
  if (core) clearing.keepBox([x + 0.15 * width, y, x + 0.85 * width, y + 1.7 * LINE * look.scale], false); // its caption
  for (const mark of marks) {
    const point = (/** @type {number} */ i) => view.toScreen(mark.points.slice(2 * i, 2 * i + 2));
    if (mark.kind === "dots" && Math.max(...mark.sizes) >= LARGE_DOT) {
      const sizeOf = sizesOf(mark, view, look.scale);
      for (let i = 0; i < mark.points.length / 2; i++) clearing.keepDisc(point(i), sizeOf(i) / 2);
    } else if (mark.kind === "boxes" && !mark.fill) {
      for (let i = 0; i < mark.points.length / 2; i += 2) clearing.keepOutline(point(i), point(i + 1));
    }
  }
}

/** @param {Lettering} lettering @param {Flat} figure @param {Plane} view */
function drawTicks(lettering, { axes: [x, y], margins, core }, { area, toX, toY }) {
  const [floor, { scale }] = [area.y + area.height, lettering.look];
  const within = (/** @type {number} */ at, /** @type {number} */ start, /** @type {number} */ length) =>
    at > start - 1 && at < start + length + 1;
  for (const [at, label] of x.ticks)
    if (within(toX(at), area.x, area.width)) lettering.annotate(label, [toX(at), floor], "bottom");
  const caption = core ? 2 * LINE * scale : 0; // a cropped picture bears it, along its top
  for (const [at, label] of y.ticks)
    if (within(toY(at), area.y + caption, area.height - caption)) lettering.annotate(label, [area.x, toY(at)], "left");
  lettering.annotate(x.title, [area.x + area.width / 2, floor + (x.ticks.length ? LINE * scale : 0)], "bottom");
  lettering.annotate(y.title, [area.x - margins[0] * scale, area.y + area.height / 2], "left", { turned: true });
}

/** @param {Pen} pen @param {Look} look @param {Plane} view @param {Flat["marks"][number]} mark @param {Pose} at */
function drawMark(pen, look, view, mark, at) {
  const { toX, toY } = view;
  const { points, opacity } = at;
  switch (mark.kind) {
    case "paths":
      return pen.shape(
        (path) => {
          const copies = mark.copies ?? [0, 0];
          for (let c = 0; c < copies.length; c += 2) {
            for (let i = 0; i < points.length; i += 2) {
              const vertex = (i / 2) % mark.vertices;
              path[vertex ? "lineTo" : "moveTo"](toX(points[i] + copies[c]), toY(points[i + 1] + copies[c + 1]));
              if (mark.closed && vertex === mark.vertices - 1) path.closePath();
            }
          }
        },
        inkOf(mark, look, opacity),
      );
    case "boxes":
      return pen.shape(
        (path) => {
          for (let i = 0; i < points.length; i += 4) {
            const [x, y] = [toX(points[i]), toY(points[i + 1])];
            path.rect(x, y, toX(points[i + 2]) - x, toY(points[i + 3]) - y);
          }
        },
        inkOf(mark, look, opacity),
      );
    case "dots": {
      const [ink, sizeOf] = [inkOf(mark, look, opacity), sizesOf(mark, view, look.scale)];
      for (let i = 0; i < points.length; i += 2)
        drawDot(pen, mark.symbol, toX(points[i]), toY(points[i + 1]), sizeOf(i / 2) * at.scale, ink);
      return;
    }
    case "heat":
      return drawHeat(pen, look, view, mark, at);
    case "labels":
      return; // written last, and not clipped
    default:
      unknown(mark);
  }
}

/** @param {Pen} pen @param {Look} look @param {Plane} view @param {Heat} mark @param {Pose} at */
function drawHeat(pen, look, { toX, toY }, { levels, settled, columns, below, above, most }, { points, progress }) {
  const [paper, low, high] = ["paper", below, above].map((token) => look.channels(token));
  const [x, right, first, last] = [toX(points[0]), toX(points[2]), toY(points[1]), toY(points[3])];
  const colors = new Uint8ClampedArray(4 * levels.length).fill(255);
  levels.forEach((level, cell) => {
    const share = Math.round(lerp(level, settled?.[cell] ?? level, progress)) / most;
    const column = cell % columns;
    const place = first < last ? cell : levels.length - columns - cell + 2 * column;
    for (let c = 0; c < 3; c++) colors[4 * place + c] = lerp(paper[c], (share < 0 ? low : high)[c], Math.abs(share));
  });
  pen.cells(colors, columns, { x, y: Math.min(first, last), width: right - x, height: Math.abs(last - first) });
}
