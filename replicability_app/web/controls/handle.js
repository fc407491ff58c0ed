// A ring on a figure, which follows a pointer or the arrow keys at once.
/** @import { Handle } from "../frame.d.ts" */
/** @import { Controller } from "../host.d.ts" */
/** @import { Projection } from "../render/pen.d.ts" */
import { el, follow, setAttributes } from "../dom.js";
import { clamp } from "../numbers.js";

/** @type {Record<string, number[]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEPS = 48; // across the range; Shift takes four at a time
const MAGNET_PIXELS = 14;

export class Ring {
  node = el("button", { type: "button", class: "rx-handle", "data-handle": "" });
  #held = false;
  /** @type {number[]} */
  #point;

  /**
   * @param {Handle} handle
   * @param {Projection} view
   * @param {(event: MouseEvent) => number[]} pixelOf a pointer's place in the panel
   * @param {Controller} controller
   */
  constructor(handle, view, pixelOf, controller) {
    this.handle = handle;
    this.view = view;
    this.pixelOf = pixelOf;
    this.controller = controller;
    this.#point = [...handle.point];
    this.node.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {Handle} handle @param {Projection} view @param {string} keys what else they do */
  update(handle, view, keys) {
    const reshaped = handle.point.length !== this.#point.length;
    this.handle = handle;
    this.view = view;
    setAttributes(this.node, {
      "data-handle": handle.setting,
      "aria-label": `${handle.label}. Arrow keys move it${keys}.`,
    });
    if (reshaped || (this.controller.idle && !this.#held)) this.#point = [...handle.point];
    this.#place();
  }

  /** Its place, in the figure's coordinates. */
  get position() {
    const { axes, origin, height } = this.handle;
    const place = axes.map((axis, i) => this.#point[axis] + origin[i]);
    return place.length > 1 ? place : [place[0], height];
  }

  /** Bring it to a pointer. @param {MouseEvent} event */
  jump(event, offset = [0, 0]) {
    const { view, position } = this;
    const [[x, y], [fromX, fromY]] = [this.pixelOf(event), view.toScreen(position)];
    const gap = (/** @type {number} */ magnet) => Math.abs(view.toScreen([magnet, 0])[0] - x);
    const [magnet] = this.handle.magnets.filter((each) => gap(each) <= MAGNET_PIXELS).sort((a, b) => gap(a) - gap(b));
    const target = view.moveFor(x - offset[0] - fromX, y - offset[1] - fromY).map((move, i) => position[i] + move);
    this.#moveTo(magnet === undefined ? target : [magnet]);
  }

  /** Follow a pointer. One that took hold of the ring itself keeps its grip. @param {PointerEvent} down */
  drag(down) {
    down.preventDefault();
    this.node.focus({ preventScroll: true });
    const gripped = down.target === this.node && !this.handle.magnets.length;
    const center = this.view.toScreen(this.position);
    const offset = this.pixelOf(down).map((at, i) => (gripped ? at - center[i] : 0));
    this.#held = true;
    if (!gripped) this.jump(down);
    follow(
      down,
      (event) => this.jump(event, offset),
      () => (this.#held = false),
    );
  }

  #place() {
    const { area } = this.view;
    const [x, y] = this.view.toScreen(this.position);
    setAttributes(this.node, {
      style: `translate:${clamp(x, area.x, area.x + area.width)}px ${clamp(y, area.y, area.y + area.height)}px`,
    });
  }

  /** @param {number[]} target */
  #moveTo(target) {
    const { setting, axes, origin, low, high, decimals, also } = this.handle;
    const before = this.#point.join();
    axes.forEach(
      (axis, i) => (this.#point[axis] = Number(clamp(target[i] - origin[i], low[i], high[i]).toFixed(decimals))),
    );
    this.#place();
    const now = this.#point.join();
    const unset = Object.entries(also).some(([name, text]) => this.controller.values[name] !== text);
    if (now !== before || unset) this.controller.send({ set: { [setting]: now, ...also } });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const { low, high, decimals } = this.handle;
    const [dx, dy] = ARROWS[event.key];
    const direction = this.view.moveFor(dx, dy);
    const pace = (event.shiftKey ? 4 : 1) / Math.hypot(...direction);
    this.#moveTo(
      this.position.map(
        (at, i) => at + pace * direction[i] * Math.max((high[i] - low[i]) / KEY_STEPS, 10 ** -decimals),
      ),
    );
  }
}
