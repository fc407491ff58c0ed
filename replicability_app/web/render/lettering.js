// All the words of one figure. They stay inside its panel, and none overprints another.
/** @import { Labels } from "../frame.d.ts" */
/** @import { Box } from "./clearing.js" */
/** @import { Look } from "./look.js" */
/** @import { Pose } from "./motion.js" */
/** @import { Pen, Rect, Type } from "./pen.d.ts" */
import { clamp } from "../numbers.js";
import { Clearing, meet } from "./clearing.js";

export const TYPE_SIZE = 15;
const SMALLEST_TYPE = 12;
export const LARGE_DOT = 10; // pixels across: from this size on, movable labels keep clear of a dot
const ROOMY = 200; // pixels. In a smaller picture, movable labels shrink.
const NUDGE = 4; // between a point and its words

export class Lettering {
  /** @type {Box[]} what is written */
  #taken = [];
  /** What movable labels keep clear of. */
  clearing = new Clearing();

  /** @param {Pen} pen @param {Look} look @param {Rect} bounds */
  constructor(pen, look, bounds) {
    this.pen = pen;
    this.look = look;
    this.bounds = bounds;
  }

  /**
   * Write beside a point, unless other words are there.
   * @param {string} text
   * @param {number[]} point
   * @param {Labels["side"]} side
   * @param {Type} type
   */
  write(text, [x, y], side, type, { margin = 0, gap = 0 } = {}) {
    if (!text) return;
    const { pen, bounds } = this;
    const long = pen.measure(text, type.size, type.bold);
    const [width, height] = type.turned ? [type.size, long] : [long, type.size];
    const [across, down] = wayTo(side);
    const nudge = (NUDGE + gap) * this.look.scale;
    // Words that are too long lose their end, and not their beginning.
    const cx = Math.max(
      Math.min(x + across * (width / 2 + nudge), bounds.x + bounds.width - width / 2),
      bounds.x + width / 2,
    );
    const cy = clamp(y + down * (height / 2 + nudge), bounds.y + height / 2, bounds.y + bounds.height - height / 2);
    /** @type {Box} */
    const box = [cx - width / 2 - margin, cy - 0.36 * height, cx + width / 2 + margin, cy + 0.36 * height];
    if (this.#taken.some((other) => meet(box, other))) return;
    if ((type.opacity ?? 1) > 0.5) (this.#taken.push(box), this.clearing.keepBox(box));
    pen.text(text, cx, cy, type);
  }

  /** Write where there is room. @param {string} text @param {number[][]} anchors @param {Labels["side"]} side @param {Type} type */
  #writeClear(text, anchors, side, type) {
    const [{ pen, look }, { x, y, width, height }] = [this, this.bounds];
    const placed = (/** @type {number} */ size) => {
      const extent = [pen.measure(text, size, type.bold) + 2, size];
      return this.clearing.place(anchors, wayTo(side), extent, NUDGE * look.scale, [x, y, x + width, y + height]);
    };
    const smallest = Math.min(type.size, SMALLEST_TYPE);
    const largest = clamp((type.size * Math.min(width, height)) / ROOMY, smallest, type.size);
    let [found, size] = [placed(largest), largest];
    for (const [smaller, price] of [
      [(largest + smallest) / 2, 1.5],
      [smallest, 9],
    ]) {
      const other = !found || found.cost > price ? placed(smaller) : null;
      if (other && (!found || other.cost + price < found.cost))
        [found, size] = [{ ...other, cost: other.cost + price }, smaller];
    }
    type = { ...type, size };
    // Bold words are a count or a letter, which stand on their own mark sooner than be left out.
    if (!found && type.bold) this.write(text, anchors[0], "center", { ...type, halo: look.css("paper") });
    if (!found) return;
    const { center, lead } = found;
    const ink = { edge: type.color, width: look.scale, opacity: type.opacity };
    if (lead) this.clearing.keepOutline(lead[0], lead[1], false);
    if (lead) pen.shape((path) => lead.forEach(([u, v], i) => path[i ? "lineTo" : "moveTo"](u, v)), ink);
    this.write(text, center, "center", type, { margin: 2 });
  }

  /** A tick's label, or an axis's title. @param {string} text @param {number[]} point @param {Labels["side"]} side */
  annotate(text, point, side, { turned = false, size = TYPE_SIZE } = {}) {
    this.write(
      text,
      point,
      side,
      { color: this.look.css("muted"), size: size * this.look.scale, turned },
      { margin: 3 },
    );
  }

  /**
   * @param {Labels} mark
   * @param {Pose} pose
   * @param {number[][]} places on the screen
   * @param {{halo?: string, room?: number, pivot?: number[]}} [options] `room` is the height that they have, in pixels
   */
  labels(
    { texts, color, size, side, bold, gaps, movable },
    { opacity, scale },
    places,
    { halo, room = Infinity, pivot } = {},
  ) {
    const { look, bounds } = this;
    const type = {
      color: look.css(color),
      size: fitted(places, size * look.scale, room - NUDGE * look.scale) * scale,
      bold,
      opacity,
      halo,
    };
    if (type.size < 1) return;
    places.forEach(([x, y], i) => {
      const inside =
        Math.abs(x - clamp(x, bounds.x, bounds.x + bounds.width)) +
          Math.abs(y - clamp(y, bounds.y, bounds.y + bounds.height)) <
        1;
      if (inside && movable) this.#writeClear(texts[i], mirrored([x, y], pivot), side, type);
      else if (inside) this.write(texts[i], [x, y], side, type, { gap: gaps[i] ?? gaps[0] });
    });
  }
}

/** @param {Labels["side"]} side */
const wayTo = (side) => [
  Number(side.includes("right")) - Number(side.includes("left")),
  Number(side.includes("bottom")) - Number(side.includes("top")),
];

/** @param {number[]} point @param {number[]} [pivot] */
function mirrored([x, y], pivot) {
  const [xs, ys] = pivot
    ? [
        [x, 2 * pivot[0] - x],
        [y, 2 * pivot[1] - y],
      ]
    : [[x], [y]];
  return ys.flatMap((down) => xs.map((across) => [across, down]));
}

/** Shrink labels to their room, and a column whose lines would touch. @param {number[][]} places @param {number} size @param {number} room */
function fitted(places, size, room) {
  const column = places.every(([x]) => x === places[0][0]) ? places.map(([, y]) => y).sort((a, b) => a - b) : [];
  const gaps = column.slice(1).map((y, i) => y - column[i]);
  return Math.min(size, Math.max(SMALLEST_TYPE, Math.min(room, ...gaps)));
}
