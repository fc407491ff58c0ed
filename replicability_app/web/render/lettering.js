// All the words of one figure. They stay inside its panel, and none overprints another.
/** @import { Labels } from "../frame.d.ts" */
/** @import { Look } from "./look.js" */
/** @import { Pose } from "./motion.js" */
/** @import { Pen, Rect, Type } from "./pen.d.ts" */
import { clamp } from "../numbers.js";

export const TYPE_SIZE = 15;
const SMALLEST_TYPE = 12;
const NUDGE = 4; // between a point and its words

export class Lettering {
  /** @type {number[][]} left, top, right and bottom of what is written */
  #taken = [];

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
    const across = Number(side.includes("right")) - Number(side.includes("left"));
    const down = Number(side.includes("bottom")) - Number(side.includes("top"));
    const nudge = (NUDGE + gap) * this.look.scale;
    const cx = clamp(x + across * (width / 2 + nudge), bounds.x + width / 2, bounds.x + bounds.width - width / 2);
    const cy = clamp(y + down * (height / 2 + nudge), bounds.y + height / 2, bounds.y + bounds.height - height / 2);
    const box = [cx - width / 2 - margin, cy - 0.36 * height, cx + width / 2 + margin, cy + 0.36 * height];
    if (this.#taken.some((other) => box[0] < other[2] && other[0] < box[2] && box[1] < other[3] && other[1] < box[3]))
      return;
    if ((type.opacity ?? 1) > 0.5) this.#taken.push(box);
    pen.text(text, cx, cy, type);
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
   * @param {{halo?: string, room?: number}} [options] `room` is the height that they have, in pixels
   */
  labels({ texts, color, size, side, bold, gaps }, { opacity, scale }, places, { halo, room = Infinity } = {}) {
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
      if (inside) this.write(texts[i], [x, y], side, type, { gap: gaps[i] ?? gaps[0] });
    });
  }
}

/** Shrink labels to their room, and a column whose lines would touch. @param {number[][]} places @param {number} size @param {number} room */
function fitted(places, size, room) {
  const column = places.every(([x]) => x === places[0][0]) ? places.map(([, y]) => y).sort((a, b) => a - b) : [];
  const gaps = column.slice(1).map((y, i) => y - column[i]);
  return Math.min(size, Math.max(SMALLEST_TYPE, Math.min(room, ...gaps)));
}
