// A pen that draws nothing, and notes how far the ink would reach and how small the type would be.
/** @import { Ink, Path, Pen, Rect, Type } from "./pen.d.ts" */
import { clamp } from "../numbers.js";

/** @implements {Pen} */
export class Extent {
  smallestType = Infinity;
  /** Left, top, right and bottom. */
  #reach = [Infinity, Infinity, -Infinity, -Infinity];
  #clip = [-Infinity, -Infinity, Infinity, Infinity];

  /** @param {Pen["measure"]} measure */
  constructor(measure) {
    this.measure = measure;
  }

  /** @returns {Rect} */
  get box() {
    const [x, y, right, bottom] = this.#reach;
    return { x, y, width: right - x, height: bottom - y };
  }

  /** @param {number} x @param {number} y of a middle @param {number} across @param {number} down how far it reaches from there */
  #cover(x, y, across, down = across) {
    const [left, top, right, bottom] = this.#clip;
    const within = [
      clamp(x - across, left, right),
      clamp(y - down, top, bottom),
      clamp(x + across, left, right),
      clamp(y + down, top, bottom),
    ];
    this.#reach = this.#reach.map((edge, i) => (i < 2 ? Math.min : Math.max)(edge, within[i]));
  }

  /** @param {(path: Path) => void} trace @param {Ink} ink */
  shape(trace, { edge, width = 1 }) {
    const to = (/** @type {number} */ x, /** @type {number} */ y) => this.#cover(x, y, edge ? width / 2 : 0);
    trace({ moveTo: to, lineTo: to, rect: (x, y, wide, tall) => (to(x, y), to(x + wide, y + tall)), closePath() {} });
  }

  /** @param {number} x @param {number} y @param {number} radius @param {Ink} ink */
  circle(x, y, radius, { edge, width = 1 }) {
    this.#cover(x, y, radius + (edge ? width / 2 : 0));
  }

  /** @param {string} text @param {number} x @param {number} y @param {Type} type */
  text(text, x, y, { size, bold, align = "center", turned }) {
    const [half, high] = [this.measure(text, size, bold) / 2, 0.62 * size];
    this.smallestType = Math.min(this.smallestType, size);
    if (turned) this.#cover(x, y, high, half);
    else this.#cover(x + { start: half, center: 0, end: -half }[align], y, half, high);
  }

  /** @param {unknown} _ @param {number} __ @param {Rect} box */
  cells(_, __, { x, y, width, height }) {
    this.shape((path) => path.rect(x, y, width, height), {});
  }

  /** @param {Rect} box @param {() => void} draw */
  clipped({ x, y, width, height }, draw) {
    const before = this.#clip;
    this.#clip = [x, y, x + width, y + height];
    draw();
    this.#clip = before;
  }
}
