// The column beside the picture: a scene's controls and buttons, and the tools of every page.
/** @import { Button, Frame, ShownControl } from "../frame.d.ts" */
/** @import { Controller, Transport } from "../host.d.ts" */
/** @import { LessonBar } from "./lesson.js" */
import { buttonList } from "../controls/buttons.js";
import { controlList } from "../controls/settings.js";
import { Uploader } from "../controls/uploads.js";
import { el, setHidden } from "../dom.js";
import { readoutList } from "./readouts.js";

export class Side {
  /** @type {string[][]} the names of the main controls, and of those under More */
  #places = [[], []];

  /**
   * @param {Controller} controller
   * @param {Pick<Transport, "read">} transport
   * @param {(button: Button) => void} onPress
   * @param {LessonBar} lesson
   * @param {HTMLElement} tools
   */
  constructor(controller, transport, onPress, lesson, tools) {
    this.controller = controller;
    this.main = { controls: controlList(controller), buttons: buttonList(onPress) };
    this.more = { controls: controlList(controller), buttons: buttonList(onPress), readouts: readoutList() };
    this.offers = buttonList(onPress, "rx-tools rx-offers");
    this.uploader = new Uploader(transport, controller);
    const rest = el("div", { class: "rx-more" }, this.more.controls.node, this.more.buttons.node, this.more.readouts.node);
    this.details = el("details", { hidden: "" }, el("summary", {}, "More"), rest);
    const settings = el("div", { class: "rx-settings" }, this.main.controls.node, this.uploader.node, this.main.buttons.node, this.details);
    this.node = el("div", { class: "rx-side" }, lesson.moves.node, settings, lesson.lectern, this.offers.node, tools);
  }

  /** @param {Frame} frame @param {string} playing the name of the button that is playing @param {boolean} pressed */
  show(frame, playing, pressed) {
    const all = [...frame.controls, ...frame.more];
    const namesOf = (/** @type {ShownControl[]} */ controls) => controls.map((control) => control.name);
    // Controls that only trade places wait until the pointer lets go.
    if (!pressed || String(namesOf(all).sort()) !== String(this.#places.flat().sort())) this.#places = [frame.controls, frame.more].map(namesOf);
    const [main, more] = this.#places.map((names) => names.flatMap((name) => all.find((control) => control.name === name) ?? []));
    const { values } = this.controller;
    const current = (/** @type {ShownControl} */ control) =>
      frame.local.includes(control.name) ? { ...control, value: values[control.name], numbers: [Number(values[control.name])] } : control;
    const buttons = frame.buttons.map((button) => (button.name === playing ? { ...button, label: "Pause" } : button));
    const further = [frame.more, buttons.filter((button) => button.more), frame.readouts.filter((readout) => readout.more)];
    this.main.controls.show(main.map(current));
    this.main.buttons.show(buttons.filter((button) => !button.more));
    this.more.controls.show(more.map(current));
    this.more.buttons.show(buttons.filter((button) => button.more));
    this.more.readouts.show(frame.readouts.filter((readout) => readout.more));
    setHidden(this.details, further.every((items) => !items.length));
    this.uploader.show(frame.uploads);
  }
}
