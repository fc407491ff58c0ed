// Moves a setting by the clock, as a hand on its slider would.
/** @import { Play } from "../frame.d.ts" */
/** @import { Controller } from "../host.d.ts" */
import { prefersStillness } from "../dom.js";
import { shareOf, valueAt } from "./scale.js";

/** The value after some seconds of playing. @param {Play} play @param {number} from @param {number} seconds */
export function playedTo({ start, end, step, log, afresh, seconds: whole }, from, seconds) {
  const scale = { low: Math.min(start, end), high: Math.max(start, end), step, log };
  const forward = end > start ? 1 : -1;
  const over = afresh || !((end - from) * forward > 0);
  const share = shareOf(scale, over ? start : from) + (forward * seconds) / whole;
  // A round number would make a logarithmic glide stutter.
  return log && step < 1 && share > 0 && share < 1
    ? Number((scale.low * (scale.high / scale.low) ** share).toPrecision(4))
    : valueAt(scale, share);
}

/** The name under which a step's own motion plays, which no button started. */
export const GLIDE = "reveal";

export class Player {
  /** The name of the button that is playing. */
  playing = "";
  #request = 0;
  /** @type {Play | null} */
  #play = null;

  /** @param {Controller} controller @param {() => void} onChange */
  constructor(controller, onChange) {
    this.controller = controller;
    this.onChange = onChange;
  }

  get setting() {
    return (this.playing && this.#play?.setting) || "";
  }

  /** @param {string} name @param {Play} play @param {() => void} [onEnd] if it plays to its end */
  start(name, play, onEnd) {
    this.stop();
    const from = Number(this.controller.values[play.setting]);
    const began = prefersStillness() ? -Infinity : performance.now();
    let last = NaN;
    const tick = () => {
      const value = playedTo(play, from, (performance.now() - began) / 1000);
      if (value !== last) this.controller.set(play.setting, String((last = value)));
      if (value !== play.end) return void (this.#request = requestAnimationFrame(tick));
      this.stop();
      onEnd?.();
    };
    this.#play = play;
    this.playing = name;
    this.onChange();
    tick();
  }

  /** Jump to the end of what is playing. */
  finish() {
    if (this.playing && this.#play) this.controller.set(this.#play.setting, String(this.#play.end));
    this.stop();
  }

  stop() {
    cancelAnimationFrame(this.#request);
    if (!this.playing) return;
    this.playing = "";
    this.onChange();
  }
}
