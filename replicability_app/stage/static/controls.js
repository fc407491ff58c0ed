// One control for each kind of setting. `stage` has set(name, text), and says whether it is idle.
import { KeyedList, button, el, setAttributes } from "./dom.js";
import { marks, track } from "./slider.js";

const brief = (number) => String(Number.isInteger(number) ? number : Number(number.toPrecision(5)));
const idOf = (spec) => `rx-setting-${spec.name}`;

const frame = (spec, ...children) =>
  el("div", { class: "rx-control", "data-control": spec.name, title: spec.help || undefined }, ...children);

const head = (...children) => el("div", { class: "rx-head" }, ...children);

/** A box to type a value in. Python's answer overwrites it only while nobody is typing. */
function entry(spec, stage, attributes = {}) {
  let typing = false;
  const node = el("input", {
    type: "text",
    class: "rx-entry",
    "data-entry": spec.name,
    "aria-label": `${spec.label}, typed`,
    "aria-description": spec.help || undefined,
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 2500,
    oninput: () => (typing = true),
    onblur: () => (typing = false),
    onchange: () => {
      typing = false;
      stage.set(spec.name, node.value);
    },
    ...attributes,
  });
  return { node, show: (text) => typing || node.value === text || (node.value = text) };
}

function chips(spec, stage) {
  const options = spec.options.map(([value, label, color]) =>
    button(label, () => stage.set(spec.name, value), { class: "rx-chip", name: spec.name, value, style: color && `--swatch:${color}` }),
  );
  return {
    node: el("div", { class: "rx-chips", role: "group", "aria-label": spec.label }, ...options),
    show: (value) => options.forEach((o) => setAttributes(o, { "aria-pressed": o.value === value })),
  };
}

function slider(spec, stage) {
  const typed = entry(spec, stage);
  const bar = track({ name: spec.name, id: idOf(spec) }, (value) => {
    typed.show(String(value));
    stage.set(spec.name, String(value));
  });
  const special = marks((value) => stage.set(spec.name, value));
  const label = el("label", { for: idOf(spec) }, spec.label);
  return {
    node: frame(spec, head(label, typed.node), bar.node, special.node),
    update(next) {
      bar.update(next, next.shown, stage.idle);
      special.update(next);
      if (stage.idle) typed.show(Number(next.value) === next.shown ? next.value : brief(next.shown));
    },
  };
}

function point(spec, stage) {
  let coordinates;
  const typed = entry(spec, stage, { class: "rx-entry rx-wide" });
  const words = chips(spec, stage);
  const sliders = (spec.sliders ? spec.shown : []).map((_, axis) =>
    track({ name: spec.name, "aria-label": `${spec.label}, coordinate ${axis + 1}` }, (value) => {
      coordinates[axis] = value;
      stage.set(spec.name, coordinates.join(","));
    }),
  );
  const label = el("span", {}, spec.label);
  return {
    node: frame(spec, head(label, words.node), typed.node, ...sliders.map((s) => s.node)),
    update(next) {
      if (stage.idle || !coordinates) coordinates = [...next.shown];
      words.show(next.value);
      typed.show(next.shown.map(brief).join(", "));
      sliders.forEach((s, axis) => s.update({ ...next, step: 0.005 }, next.shown[axis], stage.idle));
    },
  };
}

function choice(spec, stage) {
  const options = chips(spec, stage);
  return {
    node: frame(spec, head(el("span", {}, spec.label), options.node)),
    update: (next) => options.show(next.value),
  };
}

function toggle(spec, stage) {
  const onchange = () => stage.set(spec.name, box.checked ? "1" : "0");
  const box = el("input", { type: "checkbox", name: spec.name, onchange });
  return {
    node: frame(spec, el("label", { class: "rx-switch" }, box, spec.label)),
    update: (next) => stage.idle && (box.checked = next.value === "1"),
  };
}

function text(spec, stage) {
  const typed = entry(spec, stage, { id: idOf(spec), name: spec.name, "aria-label": undefined });
  return {
    node: frame(spec, head(el("label", { for: idOf(spec) }, spec.label), typed.node)),
    update: (next) => typed.show(next.value),
  };
}

const KINDS = { slider, point, choice, switch: toggle, text };

export const controlList = (parent, stage) =>
  new KeyedList(
    parent,
    (spec) => [spec.name, spec.kind, spec.label, spec.options, spec.sliders && spec.shown.length].join(),
    (spec) => KINDS[spec.kind](spec, stage),
  );
