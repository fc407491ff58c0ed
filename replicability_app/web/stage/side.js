// The column beside the picture: a scene's controls and buttons, and the tools of every page.
/** @import { Button, Frame, ShownControl } from "../frame.d.ts" */
/** @import { Controller } from "../host.d.ts" */
/** @import { Slots } from "./slots.js" */
import { buttonList } from "../controls/buttons.js";
import { controlList } from "../controls/settings.js";
import { el, setHidden } from "../dom.js";
import { readoutList } from "./readouts.js";

export class Side {
  /**
   * @param {Controller} controller
   * @param {(button: Button) => void} onPress
   * @param {Slots} slots
   * @param {HTMLElement} tools
   */
  constructor(controller, onPress, slots, tools) {
    this.controller = controller;
    this.main = { controls: controlList(controller, onPress), buttons: buttonList(onPress), readouts: readoutList() };
    this.more = { controls: controlList(controller, onPress), buttons: buttonList(onPress), readouts: readoutList() };
    const rest = el(
      "div",
      { class: "rx-more" },
      this.more.controls.node,
      this.more.buttons.node,
      this.more.readouts.node,
    );
    this.details = el("details", { hidden: "" }, el("summary", {}, "More"), rest);
    const settings = el(
      "div",
      { class: "rx-settings", "data-region": "settings" },
      this.main.controls.node,
      slots.at("settings"),
      this.main.buttons.node,
      this.details,
    );
    this.node = el(
      "div",
      { class: "rx-side", "data-region": "side" },
      slots.at("top"),
      this.main.readouts.node,
      settings,
      slots.at("bottom"),
      tools,
    );
  }

  /** @param {Frame} frame @param {string} playing the name of the button that is playing */
  show(frame, playing) {
    const { values } = this.controller;
    const all = frame.buttons.map((button) => (button.name === playing ? { ...button, label: "❚❚ Pause" } : button));
    // A button that plays a scrubber stands on it.
    const held = new Set();
    const placed = (/** @type {ShownControl} */ control) => {
      const button =
        control.widget.kind === "scrubber" ? all.find(({ play }) => play?.setting === control.name) : undefined;
      held.add(button);
      const value = values[control.name];
      return frame.local.includes(control.name)
        ? { ...control, button, value, numbers: [Number(value)] }
        : { ...control, button };
    };
    this.main.controls.show(frame.controls.map(placed));
    this.more.controls.show(frame.more.map(placed));
    for (const [list, more] of /** @type {const} */ ([
      [this.main, false],
      [this.more, true],
    ])) {
      list.buttons.show(all.filter((button) => button.more === more && !held.has(button)));
      list.readouts.show(frame.readouts.filter((readout) => readout.more === more));
    }
    setHidden(this.details, !frame.more.length && ![...all, ...frame.readouts].some(({ more }) => more));
  }
}
