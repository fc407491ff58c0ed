// What happens around a lecture's steps: the clicker, the speaker's window, and a watched file.
/** @import { Frame } from "../frame.d.ts" */
/** @import { Change, Controller, Transport } from "../host.d.ts" */
/** @import { Notices } from "./notices.js" */
import { openHandout } from "./handout.js";
import { SpeakerWindow } from "./speaker.js";

const WATCH_MS = 1500;

export class Lectern {
  /** @type {Frame | null} */
  #frame = null;
  /** @type {SpeakerWindow | null} */
  #speaker = null;
  #watching = 0;

  /**
   * @param {Controller} controller
   * @param {Pick<Transport, "ask">} transport
   * @param {Notices} notices
   * @param {(change: Change) => void} onStep
   * @param {() => void} askAgain
   */
  constructor(controller, transport, notices, onStep, askAgain) {
    this.controller = controller;
    this.onStep = onStep;
    this.askAgain = askAgain;
    const trying = (/** @type {(frame: Frame) => unknown} */ action) => async () => {
      try {
        if (this.#frame) await action(this.#frame);
      } catch (error) {
        notices.show([`Nothing was opened: ${error instanceof Error ? error.message : error}.`]);
      }
    };
    /** @type {Record<string, [string, () => void]>} */
    this.tools = {
      notes: ["Notes", trying((frame) => this.#openNotes(frame))],
      handout: ["Handout", trying((frame) => openHandout(frame, controller.values, transport))],
    };
  }

  /** @param {"next" | "back"} move */
  move(move) {
    const { lesson, moves } = this.#frame ?? {};
    const change = lesson?.back ? lesson[move]?.change : moves?.[move];
    if (change) this.onStep(change);
  }

  /** @param {Frame} frame */
  #openNotes({ lesson }) {
    const setting = lesson?.lectern ?? "";
    this.#speaker?.close();
    const opened = new SpeakerWindow(
      (move) => this.move(move),
      () => this.#speaker === opened && ((this.#speaker = null), this.controller.set(setting, "")),
    );
    this.#speaker = opened;
    this.controller.set(setting, "1");
  }

  /** Called with each answer, and not each drawing: a window that is covered draws nothing. @param {Frame} frame */
  answered(frame) {
    this.#frame = frame;
    this.#speaker?.show(frame);
    clearTimeout(this.#watching);
    if (frame.lesson?.watched) this.#watching = setTimeout(this.askAgain, WATCH_MS);
  }

  close() {
    clearTimeout(this.#watching);
    this.#speaker?.close();
  }
}
