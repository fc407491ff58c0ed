// Where a label that may move finds room: beside its point, and clear of all that must stay readable.

/** @typedef {[left: number, top: number, right: number, bottom: number]} Box */
/** @typedef {{x: number, y: number, radius: number}} Disc */

const SOLID = 100; // the cost of covering something. A place that costs this much is never taken.
const STEPS = [0, 14, 30, 50]; // pixels further out than the nearest place
const WAYS = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

/** @param {Box} a @param {Box} b */
export const meet = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

export class Clearing {
  /** @type {Disc[]} */
  #discs = [];
  /** @type {{box: Box, cost: number}[]} */
  #boxes = [];

  /** @param {number[]} center @param {number} radius */
  keepDisc([x, y], radius) {
    this.#discs.push({ x, y, radius });
  }

  /** One that is not `solid` is covered only if there is no room nearby. @param {Box} box */
  keepBox(box, solid = true) {
    this.#boxes.push({ box, cost: solid ? SOLID : 6 });
  }

  /** @param {number[]} corner @param {number[]} opposite */
  keepOutline([x0, y0], [x1, y1], solid = true) {
    const [left, top, right, bottom] = [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
    for (const x of [left, right]) this.keepBox([x - 2, top, x + 2, bottom], solid);
    for (const y of [top, bottom]) this.keepBox([left, y - 2, right, y + 2], solid);
  }

  /**
   * Find the best place for a label, or null if there is none.
   * @param {number[][]} anchors the points that it may stand by, the best first
   * @param {number[]} wanted the way in which it should lie from there, such as [0, -1] for above
   * @param {number[]} size its width and height
   * @param {number} gap the least room between it and its point, or the dot there
   * @param {Box} bounds
   * @returns {{center: number[], lead: number[][] | null, cost: number} | null} with a line to it, if it stands far off
   */
  place(anchors, wanted, [width, height], gap, bounds) {
    let [best, least] = [/** @type {ReturnType<Clearing["place"]>} */ (null), SOLID];
    for (const { center, lead, awkward, own } of this.#places(anchors, wanted, [width, height], gap, () => least)) {
      /** @type {Box} */
      const box = [center[0] - width / 2, center[1] - height / 2, center[0] + width / 2, center[1] + height / 2];
      const within = box[0] >= bounds[0] && box[1] >= bounds[1] && box[2] <= bounds[2] && box[3] <= bounds[3];
      const cost = within ? awkward + this.#costOf(box) + (lead ? 0 : this.#confusion(center, own)) : SOLID;
      if (cost < least) [best, least] = [{ center, lead, cost }, cost];
    }
    return best;
  }

  /** @param {number[][]} anchors @param {number[]} wanted @param {number[]} size @param {number} gap @param {() => number} least the cost to beat */
  *#places(anchors, wanted, size, gap, least) {
    // A label that belongs on its point names what lies there. Anywhere else it needs a line.
    const centered = !wanted.some(Boolean);
    if (centered) yield { center: anchors[0], lead: null, awkward: 0, own: null };
    for (const [nth, anchor] of anchors.entries()) {
      const under = this.#discs.filter(({ x, y }) => Math.hypot(x - anchor[0], y - anchor[1]) < 1);
      const rim = Math.max(0, ...under.map(({ radius }) => radius));
      for (let far = Number(centered); far < STEPS.length; far++) {
        for (const [turn, way] of (centered ? WAYS : [wanted, ...WAYS]).entries()) {
          const awkward = 0.3 * nth + far * (1 + far / 2) + 0.1 * turn;
          if (awkward >= least()) break;
          const along = (/** @type {number} */ length) =>
            way.map((w, i) => anchor[i] + (w * length) / Math.hypot(...way));
          const end = along(rim + STEPS[far]);
          yield {
            center: end.map((at, i) => at + way[i] * (gap + size[i] / 2)),
            lead: far ? [along(rim), along(rim + STEPS[far] + gap / 2)] : null,
            awkward,
            own: rim ? { x: anchor[0], y: anchor[1], radius: rim } : null,
          };
        }
      }
    }
  }

  /** The cost of standing as near another dot of its size as to its own. @param {number[]} center @param {Disc | null} own */
  #confusion([x, y], own) {
    const gap = (/** @type {Disc} */ disc) => Math.hypot(disc.x - x, disc.y - y);
    const rivals = (/** @type {Disc} */ disc) =>
      own &&
      disc.radius > own.radius / 2 &&
      Math.hypot(disc.x - own.x, disc.y - own.y) > 1 &&
      gap(disc) < 1.15 * gap(own);
    return this.#discs.some(rivals) ? 2.5 : 0;
  }

  /** @param {Box} box */
  #costOf(box) {
    const [left, top, right, bottom] = box;
    const covers = (/** @type {Disc} */ { x, y, radius }) =>
      Math.max(left - x, 0, x - right) ** 2 + Math.max(top - y, 0, y - bottom) ** 2 < radius ** 2;
    if (this.#discs.some(covers)) return SOLID;
    return this.#boxes.reduce((sum, each) => sum + (meet(box, each.box) ? each.cost : 0), 0);
  }
}
