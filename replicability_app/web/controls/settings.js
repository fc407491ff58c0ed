// One control for each kind of setting.
/** @import { Button, ShownControl } from "../frame.d.ts" */
/** @import { Controller } from "../host.d.ts" */
/** @import { Attributes, Keyed } from "../dom.js" */
import { KeyedList, button, el, setAttributes } from "../dom.js";
import { sceneButton } from "./buttons.js";
import { notches, track } from "./slider.js";

/** @typedef {ShownControl & {button?: Button}} Placed a scrubber comes with the button that plays it */
/** @typedef {(control: Placed, controller: Controller, onPress: (button: Button) => void) => Keyed<Placed>} Maker */

const MAX_CHIPS = 4; // more options than these go in a list that drops down

const brief = (/** @type {number} */ number) =>
  String(Number.isInteger(number) ? number : Number(number.toPrecision(5)));

/** @param {ShownControl} control @param {Node[]} children */
const frame = ({ name, help }, ...children) =>
  el("div", { class: "rx-control", "data-control": name, title: help || undefined }, ...children);

/** @param {ShownControl} control @param {Node} beside */
const head = ({ label }, beside) => el("div", { class: "rx-head" }, el("span", {}, label), beside);

/** Send what is half typed under `root`, before something happens that must come after it. @param {Element} root */
export function commitTyping(root) {
  root.querySelector("[data-entry]:focus")?.dispatchEvent(new Event("change"));
}

/**
 * A box to type a value in. Python's answer overwrites it only while nobody is typing.
 * @param {ShownControl} control @param {Controller} controller @param {Attributes} attributes
 */
function entry({ name, label, help }, controller, attributes = {}) {
  let typing = false;
  const commit = () => {
    if (typing) controller.send({ set: { [name]: node.value } });
    typing = false;
  };
  const node = el("input", {
    type: "text",
    class: "rx-entry",
    "data-entry": name,
    "aria-label": `${label}, typed`,
    "aria-description": help || undefined,
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 2500,
    oninput: () => (typing = true),
    onblur: commit,
    onchange: commit,
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && commit(),
    ...attributes,
  });
  return { node, show: (/** @type {string} */ text) => typing || node.value === text || (node.value = text) };
}

/** @param {ShownControl} control @param {Controller} controller @param {string} value */
const choose = ({ name, action }, controller, value) =>
  action ? controller.send({ act: action, with: value }) : controller.set(name, value);

/** @param {ShownControl} control @param {Controller} controller */
function chips(control, controller) {
  const { name, label, widget } = control;
  const options = widget.options.map(([value, words]) =>
    button(words, () => choose(control, controller, value), {
      class: "rx-chip",
      name,
      value,
    }),
  );
  return {
    node: el("div", { class: "rx-chips", role: "group", "aria-label": label }, ...options),
    show: (/** @type {string} */ value) =>
      options.forEach((option) => setAttributes(option, { "aria-pressed": option.value === value })),
  };
}

/** @type {Maker} */
function slider(control, controller) {
  const typed = entry(control, controller);
  const bar = track({ name: control.name, "aria-label": control.label }, (value, text) => {
    typed.show(text ? brief(value) : String(value));
    controller.set(control.name, text ?? String(value));
  });
  const special = notches((text) => controller.set(control.name, text));
  return {
    node: frame(control, head(control, typed.node), bar.node, special.node),
    update(next) {
      const [number] = next.numbers;
      const follows = controller.idle || controller.played === control.name;
      bar.update(next.widget, number, follows);
      special.update(next);
      if (follows) typed.show(Number(next.value) === number ? next.value : brief(number));
    },
  };
}

/** @type {Maker} */
function point(control, controller) {
  let coordinates = [...control.numbers];
  const typed = entry(control, controller, { class: "rx-entry rx-wide" });
  const words = chips(control, controller);
  const { parts } = control.widget;
  const sliders = (control.sliders ? control.numbers : []).map((_, axis) =>
    track(
      { name: control.name, "aria-label": `${control.label}, ${parts[axis] ?? `coordinate ${axis + 1}`}` },
      (value) => {
        coordinates[axis] = value;
        controller.set(control.name, coordinates.join(","));
      },
    ),
  );
  const rows = sliders.map(({ node }, axis) =>
    parts[axis] ? el("div", { class: "rx-part" }, el("span", {}, parts[axis]), node) : node,
  );
  return {
    node: frame(control, head(control, words.node), typed.node, ...rows),
    update(next) {
      if (controller.idle) coordinates = [...next.numbers];
      words.show(next.value);
      // Fractions stay fractions, or editing one coordinate would round the others.
      typed.show((next.value.includes("/") ? next.value.split(",") : next.numbers.map(brief)).join(", "));
      sliders.forEach((each, axis) => each.update(next.widget, next.numbers[axis], controller.idle));
    },
  };
}

/** @type {Maker} */
function scrubber(control, controller, onPress) {
  const play = control.button && sceneButton(control.button, onPress);
  const bar = track({ name: control.name, "aria-label": control.label }, (value) =>
    controller.set(control.name, String(value)),
  );
  const node = frame(control, play?.node ?? el("span", {}, control.label), bar.node);
  node.toggleAttribute("data-scrubber");
  return {
    node,
    update({ button, widget, numbers }) {
      if (button) play?.update(button);
      bar.update(widget, numbers[0], controller.idle || controller.played === control.name);
    },
  };
}

/** @type {Maker} */
function palette(control, controller) {
  const { name, label, widget } = control;
  const radios = widget.options.map(([value]) =>
    el("input", { type: "radio", name, value, onclick: () => controller.set(name, value) }),
  );
  const swatches = widget.options.map(([, words, color], i) =>
    el("label", { style: `--swatch:var(--rx-${color})` }, radios[i], el("span", {}, words)),
  );
  return {
    node: frame(
      control,
      head(control, el("div", { class: "rx-palette", role: "radiogroup", "aria-label": label }, ...swatches)),
    ),
    update: ({ value }) => controller.idle && radios.forEach((radio) => (radio.checked = radio.value === value)),
  };
}

/** @type {Maker} */
function dropDown(control, controller) {
  const { name, label, widget } = control;
  const list = el(
    "select",
    { class: "rx-entry", name, "aria-label": label },
    ...widget.options.map(([value, words]) => el("option", { value }, words)),
  );
  list.onchange = () => choose(control, controller, list.value);
  return { node: frame(control, head(control, list)), update: ({ value }) => controller.idle && (list.value = value) };
}

/** @type {Maker} */
function choice(control, controller, onPress) {
  if (control.widget.options[0]?.[2]) return palette(control, controller, onPress);
  if (control.widget.options.length > MAX_CHIPS) return dropDown(control, controller, onPress);
  const options = chips(control, controller);
  return { node: frame(control, head(control, options.node)), update: (next) => options.show(next.value) };
}

/** @type {Maker} */
function toggle(control, controller) {
  const box = el("input", { type: "checkbox", name: control.name });
  box.addEventListener("change", () => controller.set(control.name, box.checked ? "1" : "0"));
  return {
    node: frame(control, el("label", { class: "rx-switch" }, box, control.label)),
    update: (next) => controller.idle && (box.checked = next.value === "1"),
  };
}

/** @type {Maker} */
function text(control, controller) {
  const typed = entry(control, controller, { name: control.name, "aria-label": control.label });
  return {
    node: frame(control, head(control, typed.node)),
    update: (next) => controller.idle && typed.show(next.value),
  };
}

const MAKERS = { slider, scrubber, point, choice, switch: toggle, text };

/** @param {Controller} controller @param {(button: Button) => void} onPress @returns {KeyedList<Placed>} */
export const controlList = (controller, onPress) =>
  new KeyedList(
    el("div", { class: "rx-controls" }),
    ({ name, label, widget, sliders, numbers, button }) =>
      [name, button?.name, widget.kind, label, widget.options, sliders && numbers.length].join(),
    (control) => MAKERS[control.widget.kind](control, controller, onPress),
  );
