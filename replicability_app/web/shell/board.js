// All that a scene shows: readouts, panels, their key, and the verdict.
/** @import { Button, Frame } from "../frame.d.ts" */
/** @import { Controller, Transport } from "../host.d.ts" */
/** @import { Look } from "../render/look.js" */
/** @import { Words } from "./words.js" */
import { KeyedList, el, setAttributes, setText } from "../dom.js";
import { InvitationView } from "./invitation.js";
import { Panels } from "./panels.js";
import { readoutList } from "./readouts.js";

/** @param {Frame["key"][number]} entry */
function keyPart([glyph, , meaning]) {
  const sign = el("b", { "aria-hidden": "true" }, glyph);
  const update = (/** @type {Frame["key"][number]} */ [, color]) => setAttributes(sign, { style: `color:${color}` });
  return { node: el("span", {}, sign, ` ${meaning}`), update };
}

export class Board {
  #readouts = readoutList();
  #key = new KeyedList(el("div", { class: "rx-key" }), ([glyph, , meaning]) => glyph + meaning, keyPart);
  #plain = el("div");
  #rich = el("div");
  #verdict = el("div", { class: "rx-verdict", role: "status" }, this.#plain);

  /** @param {Controller} controller @param {(button: Button) => void} onPress @param {Pick<Words, "cue" | "filled">} words @param {Pick<Transport, "qrCode">} transport */
  constructor(controller, onPress, words, transport) {
    this.invitation = new InvitationView(transport);
    this.words = words;
    this.panels = new Panels(controller, onPress);
    const pictures = el("div", { class: "rx-pictures" }, this.panels.node, this.#key.node);
    const scene = el("div", { class: "rx-scene" }, pictures, this.invitation.large);
    const foot = el("div", { class: "rx-foot" }, this.#verdict, this.invitation.small, words.cue);
    this.node = el("div", { class: "rx-board" }, this.#readouts.node, scene, foot);
  }

  /** @param {Frame} frame @param {Look} look */
  show(frame, look) {
    this.#readouts.show(frame.readouts.filter((readout) => !readout.more));
    this.#key.show(frame.key.map(([glyph, color, meaning]) => [glyph, look.css(color), meaning]));
    setText(this.#plain, frame.verdict);
    const said = frame.answer ? this.words.filled(this.#rich, frame.answer) : this.#plain;
    if (!said.isConnected) this.#verdict.replaceChildren(said);
    setAttributes(this.#verdict, { "data-warning": frame.warning });
    this.invitation.show(frame.invitation);
    this.panels.show(frame.panels, look, frame.camera);
  }
}
