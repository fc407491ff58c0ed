// All that a scene shows: panels, their key, and the verdict.
/** @import { Button, Frame } from "../frame.d.ts" */
/** @import { Controller } from "../host.d.ts" */
/** @import { Look } from "../render/look.js" */
/** @import { Slots } from "./slots.js" */
/** @import { Words } from "./words.js" */
import { KeyedList, el, setAttributes, setText } from "../dom.js";
import { Panels } from "./panels.js";

function keyPart() {
  const [sign, words] = [el("b", { "aria-hidden": "true" }), document.createTextNode("")];
  const update = (/** @type {Frame["key"][number]} */ [glyph, color, meaning]) => {
    setText(sign, glyph);
    setAttributes(sign, { style: `color:${color}` });
    setText(words, ` ${meaning}`);
  };
  return { node: el("span", {}, sign, words), update };
}

export class Board {
  #key = new KeyedList(el("div", { class: "rx-key" }), (_, i) => String(i), keyPart);
  #plain = el("div");
  #rich = el("div");
  #verdict = el("div", { class: "rx-verdict", "data-region": "verdict", role: "status" }, this.#plain);

  /** @param {Controller} controller @param {(button: Button) => void} onPress @param {Pick<Words, "cue" | "filled">} words @param {Slots} slots */
  constructor(controller, onPress, words, slots) {
    this.words = words;
    this.panels = new Panels(controller, onPress);
    const pictures = el(
      "div",
      { class: "rx-pictures", "data-region": "pictures" },
      this.panels.node,
      this.#key.node,
      slots.at("over"),
    );
    const scene = el("div", { class: "rx-scene" }, pictures, slots.at("beside"));
    const foot = el("div", { class: "rx-foot" }, this.#verdict, slots.at("foot"), words.cue);
    this.node = el("div", { class: "rx-board", "data-region": "board" }, scene, foot);
  }

  /** @param {Frame} frame @param {Look} look */
  show(frame, look) {
    this.#key.show(frame.key.map(([glyph, color, meaning]) => [glyph, look.css(color), meaning]));
    setText(this.#plain, frame.verdict);
    const said = frame.answer ? this.words.filled(this.#rich, frame.answer) : this.#plain;
    if (!said.isConnected) this.#verdict.replaceChildren(said);
    setAttributes(this.#verdict, { "data-warning": frame.warning, "data-silent": !(frame.verdict || frame.answer) });
    this.panels.show(frame.panels, look, frame.camera);
  }
}
