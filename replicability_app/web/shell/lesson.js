// What a lecture adds to the stage: Back and Next, choices, the overview, and the lectern's tools.
/** @import { Button, Frame, Lesson, Stop } from "../frame.d.ts" */
/** @import { Change } from "../host.d.ts" */
import { buttonList } from "../controls/buttons.js";
import { KeyedList, button, el, popUp, setAttributes, setHidden, setText } from "../dom.js";
import { OptionList } from "./options.js";

/** The steps, to jump by. @param {(change: Change) => void} onGo @returns {KeyedList<Stop>} */
export const stopList = (onGo) =>
  new KeyedList(
    el("div", { class: "rx-stops" }),
    (_, i) => String(i),
    (stop) => {
      const node = button("", () => onGo(stop.change));
      const update = (/** @type {Stop} */ next) => {
        stop = next;
        setText(node, stop.label);
        setAttributes(node, { "aria-current": stop.current && "step", "data-done": stop.done });
      };
      return { node, update };
    },
  );

export class LessonBar {
  /** @type {Lesson | null} */
  #lesson = null;

  /**
   * @param {(change: Change) => void} onStep
   * @param {(button: Button) => void} onPress
   * @param {Record<string, [label: string, action: () => void]>} lectern
   */
  constructor(onStep, onPress, lectern) {
    this.onStep = onStep;
    this.options = new OptionList((index) => this.#pick(index));
    this.stops = stopList(onStep);
    this.moves = buttonList(({ name, change }) => (name === "overview" ? this.#overview() : change && onStep(change)), "rx-buttons rx-steps");
    this.files = buttonList(onPress, "rx-tools");
    const tools = Object.entries(lectern).map(([name, [label, action]]) => button(label, action, { "data-action": name }));
    this.lectern = el("div", { class: "rx-lectern", hidden: "" }, el("div", { class: "rx-tools" }, ...tools), this.files.node);
  }

  /** @param {number} index */
  #pick(index) {
    const change = this.#lesson?.options[index].change;
    if (change) this.onStep(change);
  }

  #overview() {
    const list = stopList((change) => {
      dialog.close();
      this.onStep(change);
    });
    list.show(this.#lesson?.stops ?? []);
    const title = this.#lesson?.title || "Steps";
    const dialog = popUp(this.options.node.parentElement ?? this.lectern, "Steps", el("h2", {}, title), list.node, button("Close", () => dialog.close()));
    /** @type {HTMLElement | null} */ (list.node.querySelector("[aria-current=step]"))?.focus();
  }

  /** @param {Frame} frame */
  show({ lesson }) {
    this.#lesson = lesson;
    const overview = lesson?.back ? [{ ...lesson.back, name: "overview", label: "Steps" }] : [];
    this.moves.show([lesson?.back ?? [], lesson?.next ?? [], ...overview].flat());
    this.options.show(lesson?.options ?? []);
    this.stops.show(lesson?.stops ?? []);
    this.files.show(lesson?.tools ?? []);
    setHidden(this.lectern, !lesson?.lectern);
  }
}
