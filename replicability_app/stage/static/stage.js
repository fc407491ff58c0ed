// The stage: controls send changes to Python, and each answer is drawn on the next screen frame.
import { Address } from "./address.js";
import { announce } from "./appendix.js";
import { Board } from "./board.js";
import { History } from "./buttons.js";
import { Channel, profile } from "./channel.js";
import { button, el, setAttributes } from "./dom.js";
import { saveResults } from "./export.js";
import { Heading } from "./heading.js";
import { Notices } from "./notices.js";
import { loadPlotly } from "./plot.js";
import { Presenter } from "./presenter.js";
import { Side } from "./side.js";

const AWAY = "The server is not answering. Your settings are kept, and the page is trying again.";

function isDark(node) {
  const [red, green, blue] = getComputedStyle(node).color.match(/[\d.]+/g).map(Number);
  return red + green + blue > 384; // light text means a dark page
}

class Stage {
  #history = new History();
  notices = new Notices();
  #closing = new AbortController();
  #latest = null;
  #drawn = null;
  #frames = 0;
  #drawing = false;
  #stale = false;
  #away = false;
  #pressed = false;
  #look = null;

  constructor(host, page, opened) {
    this.page = page;
    this.board = new Board(this);
    this.address = new Address(page, opened);
    this.channel = new Channel(page.scene, this.address.initial(), this);
    this.ready = loadPlotly(page.plotly);

    const { signal } = this.#closing;
    this.side = new Side(this);
    this.heading = new Heading(this, signal);
    const parts = [this.notices.node, this.heading.node, this.board.node, this.side.node];
    this.screen = el("div", { class: "rx-screen" }, ...parts);
    this.presenter = new Presenter(this);
    const presets = page.presets.map((p) => button(p.label, () => this.#try(p.settings)));
    this.node = el(
      "div",
      { class: "rx rx-stage", "data-stage": page.scene, "data-frame": 0, "data-busy": true },
      this.screen,
      this.presenter.node,
      el("div", { class: "rx-presets" }, el("h2", {}, page.presetsTitle), ...presets),
    );
    host.append(this.node);

    for (const gesture of ["pointerdown", "keydown"]) {
      this.node.addEventListener(gesture, () => this.#history.checkpoint(this.values), true);
    }
    this.node.addEventListener("pointerdown", () => (this.#pressed = true), true);
    for (const release of ["pointerup", "pointercancel"]) {
      addEventListener(release, () => this.#released(), { signal });
    }
    addEventListener("pagehide", () => this.address.flush(), { signal });
    if (this.address.presenting) this.presenter.toggle();
  }

  get values() {
    return this.channel.values;
  }

  /** Whether the last answer reflects every change made. Only then may it move a control. */
  get idle() {
    return !this.channel.busy;
  }

  send(change) {
    if (change?.download) return saveResults(this);
    if (change?.undo) {
      const before = this.#history.undo(change.undo, this.values);
      return before && this.send({ set: before });
    }
    setAttributes(this.node, { "data-busy": true });
    this.channel.send(change);
  }

  set(name, text) {
    this.send({ set: { [name]: text } });
  }

  #released() {
    if (this.#pressed && this.#latest) this.address.mirror(this.values, false);
    this.#pressed = false;
  }

  #try(settings) {
    this.send({ reset: settings });
    this.screen.scrollIntoView({ block: "start" });
  }

  look() {
    return this.#look;
  }

  refresh() {
    const look = { dark: isDark(this.node), large: this.presenter.active };
    if (JSON.stringify(look) === JSON.stringify(this.#look)) return;
    this.#look = look;
    setAttributes(this.node, { "data-dark": look.dark });
    this.send();
  }

  answered(frame, changes) {
    this.#latest = frame;
    if (frame.notices.length || changes.length) this.notices.show(frame.notices);
    this.address.mirror(frame.values, this.#pressed);
    this.redraw();
  }

  refused(reason) {
    this.notices.show([`The server refused that: ${reason}.`]);
    this.redraw();
  }

  connected(up) {
    if (this.#away === up) this.notices.show(up ? [] : [AWAY]);
    this.#away = !up;
  }

  async redraw() {
    this.#stale = true;
    if (this.#drawing || !this.#latest) return;
    this.#drawing = true;
    try {
      await this.ready;
      while (this.#stale) {
        await new Promise(requestAnimationFrame);
        if (this.#closing.signal.aborted) return;
        this.#stale = false;
        await this.#draw(this.#latest);
      }
    } finally {
      this.#drawing = false;
    }
  }

  async #draw(frame) {
    const start = performance.now();
    this.heading.show(frame.heading);
    this.side.show(frame);
    announce(this.page.scene, frame);
    await this.board.show(frame);
    profile("draw", start);
    if (frame !== this.#drawn) this.#frames += 1;
    this.#drawn = frame;
    setAttributes(this.node, { "data-frame": this.#frames, "data-busy": this.#stale || !this.idle });
  }

  close() {
    this.#closing.abort();
    this.channel.close();
    this.address.flush();
    this.side.close();
    this.board.close();
    this.node.remove();
  }
}

export const mount = (host, page, opened) => new Stage(host, page, opened);
