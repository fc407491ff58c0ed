// What pointers and keys do on a figure: move its ring, paint it, or turn it.
/** @import { Panel } from "../frame.d.ts" */
/** @import { Controller } from "../host.d.ts" */
/** @import { Projection } from "../render/pen.d.ts" */
import { follow, setAttributes } from "../dom.js";
import { turned } from "../render/camera.js";
import { ARROWS, Ring } from "./handle.js";

const DEGREES_A_PIXEL = 0.45;
const DEGREES_A_KEY = 10;

export class Gestures {
  /** @type {Ring | null} */
  #ring = null;
  /** @type {{brush: string, camera: string, view: Projection} | null} */
  #state = null;

  /** @param {HTMLElement} surface @param {Controller} controller */
  constructor(surface, controller) {
    this.surface = surface;
    this.controller = controller;
    surface.addEventListener("pointerdown", (event) => this.#press(event));
    surface.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {Panel} panel @param {Projection} view @param {string} camera the setting that turns it, if it turns */
  update({ handle, brush }, view, camera) {
    this.#state = { brush, camera, view };
    setAttributes(this.surface, { "data-gesture": camera ? "turn" : brush ? "paint" : handle ? "place" : "" });
    if (!handle) {
      this.#ring?.node.remove();
      this.#ring = null;
      return;
    }
    if (!this.#ring) {
      this.#ring = new Ring(handle, view, (event) => this.#pixelOf(event), this.controller);
      this.surface.append(this.#ring.node);
    }
    this.#ring.update(handle, view, brush && ", and Enter paints under it");
  }

  /** @param {MouseEvent} event */
  #pixelOf({ clientX, clientY }) {
    const { left, top } = this.surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @param {PointerEvent} down */
  #press(down) {
    if (down.button !== 0 || !this.#state) return;
    const [{ brush, camera, view }, ring] = [this.#state, this.#ring];
    if (ring && down.target === ring.node) ring.drag(down);
    else if (camera) this.#turn(down, camera);
    else if (brush) this.#paint(down, brush, view);
    // A finger elsewhere may be scrolling the page, so only a tap moves the ring.
    else if (down.pointerType === "touch")
      follow(
        down,
        () => {},
        (up) => up.type === "pointerup" && ring?.jump(up),
      );
    else ring?.drag(down);
  }

  /** @param {PointerEvent} down @param {string} camera */
  #turn(down, camera) {
    const start = this.controller.values[camera];
    follow(down, ({ clientX, clientY }) =>
      this.controller.set(
        camera,
        turned(start, (down.clientX - clientX) * DEGREES_A_PIXEL, (clientY - down.clientY) * DEGREES_A_PIXEL),
      ),
    );
  }

  /** @param {PointerEvent} down @param {string} brush @param {Projection} view */
  #paint(down, brush, view) {
    down.preventDefault();
    // Or Ctrl+Z would go to the last text that was typed.
    /** @type {HTMLElement | null} */ (this.surface.closest("[data-region=screen]"))?.focus({ preventScroll: true });
    const origin = view.toScreen([0, 0]);
    const under = (/** @type {PointerEvent} */ event) => {
      const [x, y] = this.#pixelOf(event);
      return view.moveFor(x - origin[0], y - origin[1]);
    };
    let last = under(down);
    const gesture = String(down.timeStamp);
    const stroke = (/** @type {PointerEvent} */ event) => {
      const next = under(event);
      this.controller.send({ act: brush, with: [...last, ...next], gesture });
      last = next;
    };
    stroke(down);
    follow(down, stroke);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!this.#state || event.defaultPrevented) return;
    const [{ brush, camera }, place] = [this.#state, this.#ring?.position];
    if (camera && event.key in ARROWS) {
      const [across, down] = ARROWS[event.key];
      this.controller.set(
        camera,
        turned(this.controller.values[camera], -across * DEGREES_A_KEY, down * DEGREES_A_KEY),
      );
    } else if (brush && place && ["Enter", " "].includes(event.key)) {
      this.controller.send({ act: brush, with: [...place, ...place] });
    } else {
      return;
    }
    event.preventDefault();
  }
}
