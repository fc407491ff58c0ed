// All that a scene shows: readouts, panels, their key, and the verdict.
import { KeyedList, el, setAttributes, setText } from "./dom.js";
import { Panels } from "./panels.js";

function readoutPart({ name }) {
  const [value, label] = [el("strong"), el("span")];
  const node = el("div", { class: "rx-readout", "data-readout": name }, value, " ", label);
  return {
    node,
    update(readout) {
      setAttributes(node, { "data-value": readout.value, "data-alert": readout.alert });
      setText(value, readout.text);
      setText(label, readout.label);
    },
  };
}

function keyPart({ glyph, text }) {
  const sign = el("b", { "aria-hidden": "true" }, glyph);
  return {
    node: el("span", {}, sign, ` ${text}`),
    update: ({ color }) => setAttributes(sign, { style: `color:${color}` }),
  };
}

export class Board {
  constructor(stage) {
    const readouts = el("div", { class: "rx-readouts" });
    const key = el("div", { class: "rx-key" });
    this.readouts = new KeyedList(readouts, (readout) => readout.name, readoutPart);
    this.key = new KeyedList(key, (item) => item.glyph + item.text, keyPart);
    this.panels = new Panels(stage);
    this.verdict = el("p", { class: "rx-verdict", role: "status" });
    this.node = el("div", { class: "rx-board" }, readouts, this.panels.node, key, this.verdict);
  }

  show(frame) {
    this.readouts.show(frame.readouts);
    this.key.show(frame.key);
    setText(this.verdict, frame.verdict);
    setAttributes(this.verdict, { "data-warning": frame.warning });
    return this.panels.show(frame.panels);
  }

  close() {
    this.panels.show([]);
  }
}
