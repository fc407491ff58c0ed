// Pointer and keyboard on a flat figure: a ring that follows at once, and a brush.
import { clamp, el, follow, setAttributes } from "./dom.js";

const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEY_STEPS = 48; // across the range; Shift takes four at a time
const MAGNET_PIXELS = 14;

export class Handle {
  #held = false;
  #panel = null;
  #point = null;
  node = el("button", { type: "button", class: "rx-handle", hidden: "" });

  constructor(surface, plot, stage) {
    Object.assign(this, { surface, plot, stage });
    surface.addEventListener("pointerdown", (event) => this.#press(event));
    this.node.addEventListener("keydown", (event) => this.#key(event));
  }

  update(panel) {
    this.#panel = panel;
    const { handle, brush } = panel;
    this.node.hidden = !handle;
    this.surface.classList.toggle("rx-draggable", Boolean(handle));
    this.surface.classList.toggle("rx-paintable", Boolean(brush));
    if (!handle) return;
    const keys = `Arrow keys move it${brush ? ", and Enter paints under it" : ""}`;
    setAttributes(this.node, { "data-handle": handle.setting, "aria-label": `${handle.label}. ${keys}.` });
    if (!this.#point || (this.stage.idle && !this.#held)) this.#point = [...handle.point];
    this.#place();
  }

  /** The ring's place, in the figure's coordinates. */
  get #position() {
    const { axes, origin, height } = this.#panel.handle;
    const [x, y] = axes.map((axis, i) => this.#point[axis] + origin[i]);
    return [x, y ?? height];
  }

  #place() {
    const [x, y] = this.#position;
    const { toX, toY, area } = this.plot.axes;
    const left = clamp(toX(x), area.x, area.x + area.width);
    this.node.style.translate = `${left}px ${clamp(toY(y), area.y, area.y + area.height)}px`;
  }

  #under(event, [offsetX, offsetY] = [0, 0]) {
    const { left, top } = this.surface.getBoundingClientRect();
    const { fromX, fromY } = this.plot.axes;
    return [fromX(event.clientX - offsetX - left), fromY(event.clientY - offsetY - top)];
  }

  #moveTo(target) {
    const { setting, axes, origin, low, high, decimals, also } = this.#panel.handle;
    const before = this.#point.join();
    axes.forEach((axis, i) => {
      const value = clamp(target[i] - origin[i], low[i], high[i]);
      this.#point[axis] = Number(value.toFixed(decimals));
    });
    this.#place();
    const now = this.#point.join();
    const unset = Object.entries(also).some(([name, text]) => this.stage.values[name] !== text);
    if (now !== before || unset) this.stage.send({ set: { [setting]: now, ...also } });
  }

  #attracted([x, y]) {
    const gap = (magnet) => Math.abs(this.plot.axes.toX(magnet) - this.plot.axes.toX(x));
    const near = this.#panel.handle.magnets.filter((magnet) => gap(magnet) <= MAGNET_PIXELS);
    return [near.sort((a, b) => gap(a) - gap(b))[0] ?? x, y];
  }

  #press(event) {
    const { handle, brush } = this.#panel ?? {};
    if (event.button !== 0 || !this.plot.axes) return;
    if (handle && event.target === this.node && !handle.magnets.length) {
      const { x, y, width, height } = this.node.getBoundingClientRect();
      this.#drag(event, [event.clientX - x - width / 2, event.clientY - y - height / 2]);
    } else if (brush) {
      this.#paint(event);
    } else if (handle && event.pointerType === "touch" && event.target !== this.node) {
      // A finger elsewhere may be scrolling the page, so only a tap moves the ring.
      this.surface.onclick = (tap) => {
        this.surface.onclick = null;
        this.#moveTo(this.#attracted(this.#under(tap)));
      };
    } else if (handle) {
      this.#moveTo(this.#attracted(this.#under(event)));
      this.#drag(event);
    }
  }

  #drag(event, offset) {
    event.preventDefault();
    this.surface.onclick = null;
    this.node.focus({ preventScroll: true, focusVisible: false });
    this.#held = true;
    const move = (moved) => this.#moveTo(this.#attracted(this.#under(moved, offset)));
    follow(this.surface, event, move, () => {
      this.#held = false;
      this.update(this.#panel);
    });
  }

  #paint(event) {
    event.preventDefault();
    let last = this.#under(event);
    const stroke = (moved) => {
      const next = this.#under(moved);
      this.stage.send({ act: this.#panel.brush, with: [...last, ...next] });
      last = next;
    };
    stroke(event);
    follow(this.surface, event, stroke);
  }

  #key(event) {
    const { handle, brush } = this.#panel;
    if (brush && ["Enter", " "].includes(event.key)) {
      this.stage.send({ act: brush, with: [...this.#position, ...this.#position] });
    } else if (KEYS[event.key]) {
      const step = (i) => Math.max((handle.high[i] - handle.low[i]) / KEY_STEPS, 10 ** -handle.decimals);
      const pace = event.shiftKey ? 4 : 1;
      this.#moveTo(this.#position.map((x, i) => x + pace * KEYS[event.key][i] * step(i)));
    } else {
      return;
    }
    event.preventDefault();
  }
}
