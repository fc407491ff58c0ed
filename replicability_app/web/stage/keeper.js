// Keeps what the scenes of a page make, such as boards and labs. Each change to it, or to the settings
// that show it, is a step that Undo takes back, whatever made the change.

/** @import { Button, Frame } from "../frame.d.ts" */
/** @import { Change, Values } from "../host.d.ts" */
/** @import { SavedWork } from "../work.js" */
/** @import { Stage } from "./stage.js" */
import { openLines, wayOfKey } from "../work.js";

const UNSAFE = "This browser does not keep what you make here. It lasts until you leave the page.";
const OVERTAKEN = "Nothing changed: that has been changed in another tab since.";
/** @type {Record<string, "past" | "future" | undefined>} */
const WAYS = { undo: "past", redo: "future" };

const KEEPS_ITS_KEYS = "input[type=text], textarea, [data-region=dialog]";

/** @param {Values | undefined} screen @param {Values | undefined} other */
const same = (screen, other) => Boolean(screen && other && Object.keys(screen).every((n) => screen[n] === other[n]));

export class Keeper {
  /** @type {Record<string, SavedWork>} */
  #works = {};
  /** @type {{name: string, screen: Values} | null} the work that is being made on the screen */
  #shown = null;
  /** @type {Change | null} it follows an Undo or another tab, and so is no step of its own */
  #restoring = null;
  #stepping = Promise.resolve();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    for (const [name, lasting] of Object.entries(stage.page.work)) {
      this.#works[name] = openLines(stage.host, name, lasting, stage.page.scene);
      this.#works[name].watch(() => this.#changedElsewhere(name), stage.signal);
    }
    const onKey = (/** @type {Event} */ event) => {
      const way = wayOfKey(/** @type {KeyboardEvent} */ (event));
      const target = /** @type {Element} */ (event.composedPath()[0]);
      if (!way || !this.#shown || event.defaultPrevented || target.closest?.(KEEPS_ITS_KEYS)) return;
      event.preventDefault();
      this.#step(way);
    };
    (stage.host.keys ?? stage.node).addEventListener("keydown", onKey, { signal: stage.signal });
  }

  /** Give the channel all that is kept. It must be done before the first request. */
  async open() {
    const { store } = this.stage.host;
    const { history, ...stored } = store.recall() ?? {};
    if (history !== undefined) {
      await (await import("../former-work.js")).migrateWork(stored, history, this.#works);
      store.remember(stored);
    }
    for (const name of Object.keys(this.#works)) this.#carry(name);
  }

  /** Whether a frame has changed some work that another tab changed first. @param {Frame} frame @param {Values} sent the work in its request */
  outdates({ work }, sent) {
    if (typeof work?.changed !== "string") return false;
    this.#works[work.name].load();
    this.#changedElsewhere(work.name);
    return this.stage.channel.work[work.name] !== sent[work.name];
  }

  /** @param {Frame} frame @param {Change[]} changes */
  received({ work }, changes) {
    const [before, restoring] = [this.#shown, this.#restoring];
    if (restoring && (changes.includes(restoring) || this.stage.idle)) this.#restoring = null;
    this.#shown = work && Object.keys(work.screen).length ? work : null;
    this.stage.channel.byGesture = Boolean(this.#shown);
    if (!work || !this.#shown) return;
    const [saved, { changed, screen }] = [this.#works[work.name], work];
    const from = before?.name === work.name ? before.screen : saved.screen;
    if (changed === null && (saved.text === null || same(from, screen))) return;
    saved.load();
    if (saved.text === null) saved.change(""); // so that Undo leads back to none
    const isStep = changed !== null || !restoring;
    const gesture = String(changes[0]?.gesture ?? "");
    saved.change(changed ?? saved.text ?? "", { gesture, from: isStep ? from : undefined, to: screen });
    if (changed === null) return; // what another tab has made meanwhile is still to be followed
    this.#carry(work.name);
    if (!saved.safe) this.stage.notices.show([UNSAFE]);
  }

  /** Return the frame with Undo and Redo disabled where there is no step to take. @param {Frame} frame @returns {Frame} */
  withUndo(frame) {
    const saved = frame.work && this.#works[frame.work.name];
    const stated = (/** @type {Button} */ button) => {
      const way = WAYS[button.name];
      return way ? { ...button, disabled: !saved?.can(way) } : button;
    };
    return saved ? { ...frame, buttons: frame.buttons.map(stated) } : frame;
  }

  /** Return whether the button was Undo or Redo. @param {Button} button */
  pressed({ name }) {
    const way = this.#shown && WAYS[name];
    if (way) this.#step(way);
    return Boolean(way);
  }

  /** @param {"past" | "future"} way */
  #step(way) {
    this.stage.player.stop();
    this.#stepping = this.#stepping.then(async () => {
      await this.stage.channel.settled();
      const saved = this.#works[this.#shown?.name ?? ""];
      // In an outage, a change may still wait that came before this.
      if (!this.#shown || !this.stage.idle || !saved.can(way)) return;
      if (saved.step(way, this.#shown.screen) === null) return this.stage.notices.show([OVERTAKEN]);
      this.#carry(this.#shown.name);
      this.stage.send((this.#restoring = { set: saved.screen ?? {} }));
    });
    this.stage.awaiting(this.#stepping);
  }

  /** @param {string} name */
  #changedElsewhere(name) {
    const { stage } = this;
    const before = stage.channel.work[name] ?? "";
    this.#carry(name);
    if (stage.frame?.work?.name === name && (stage.channel.work[name] ?? "") !== before)
      stage.send((this.#restoring = { act: "work-changed", with: [name, before] }));
  }

  /** @param {string} name */
  #carry(name) {
    const { text } = this.#works[name];
    if (text !== null) this.stage.channel.carry(name, text);
  }
}
