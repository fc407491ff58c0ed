// Keeps what the scenes of a page make, such as boards and labs. Each change to it, or to the settings
// that show it, is a step that Undo takes back, whatever made the change.

/** @import { Button, Frame } from "../frame.d.ts" */
/** @import { Change, Values } from "../host.d.ts" */
/** @import { SavedWork } from "../work.js" */
/** @import { Stage } from "./stage.js" */
import { openWork, wayOfKey } from "../work.js";

const UNSAFE = "This browser does not keep what you make here. It lasts until you leave the page.";
/** @type {Record<string, "past" | "future" | undefined>} */
const WAYS = { undo: "past", redo: "future" };

const KEEPS_ITS_KEYS = "input[type=text], textarea, [data-region=dialog]";

/** @param {Values | undefined} screen @param {Values | undefined} other */
const same = (screen, other) => Boolean(screen && other && Object.keys(screen).every((n) => screen[n] === other[n]));

export class Keeper {
  /** @type {Record<string, SavedWork>} */
  #works = {};
  /** @type {{name: string, screen: Values} | null} the work that is on the screen */
  #shown = null;
  /** @type {Change | null} it is bringing back a screen, and so is no step of its own */
  #restoring = null;
  #stepping = Promise.resolve();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    for (const [name, lasting] of Object.entries(stage.page.work)) {
      this.#works[name] = openWork(stage.host, name, lasting);
      this.#followOtherTabs(name);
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
    const stored = this.stage.host.store.recall();
    if (stored?.history !== undefined) await (await import("../former-work.js")).migrateWork(stored, this.#works);
    for (const name of Object.keys(this.#works)) this.#carry(name);
  }

  /** Whether a frame has changed some work that another tab changed first. @param {Frame} frame @param {Values} sent the work in its request */
  outdates({ work }, sent) {
    if (typeof work?.changed !== "string") return false;
    this.#works[work.name].load();
    this.#carry(work.name);
    return this.stage.channel.work[work.name] !== sent[work.name];
  }

  /** @param {Frame} frame @param {Change[]} changes */
  received({ work }, changes) {
    const [before, restoring] = [this.#shown, this.#restoring];
    if (restoring && (changes.includes(restoring) || this.stage.idle)) this.#restoring = null;
    if (!this.#restoring || !work) this.#shown = work;
    this.stage.channel.byGesture = Boolean(work);
    if (!work || (restoring && work.changed === null)) return;
    const saved = this.#works[work.name];
    const from = before?.name === work.name ? before.screen : saved.screen;
    if (work.changed === null && (saved.text === null || same(from, work.screen))) return;
    const wasSafe = saved.safe;
    saved.load();
    if (saved.text === null) saved.change(""); // so that Undo leads back to none
    const gesture = String(changes[0]?.gesture ?? "");
    saved.change(work.changed ?? saved.text ?? "", { gesture, from, to: work.screen });
    this.#carry(work.name);
    if (wasSafe && !saved.safe) this.stage.notices.show([UNSAFE]);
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
      const shown = this.#shown;
      if (shown && this.#works[shown.name].step(way, shown.screen) !== null) this.#restore(shown.name);
    });
    this.stage.awaiting(this.#stepping);
  }

  /** @param {string} name */
  #restore(name) {
    const screen = this.#works[name].screen ?? {};
    const change = { set: screen };
    this.#shown = { name, screen };
    this.#restoring = change;
    this.#carry(name);
    this.stage.send(change);
  }

  /** Take in what another tab makes. If both showed the same, they still do. @param {string} name */
  #followOtherTabs(name) {
    const [{ stage }, saved] = [this, this.#works[name]];
    let changed = false; // the new text can arrive before its screen
    saved.watch((screenBefore) => {
      changed ||= saved.text !== (stage.channel.work[name] ?? null);
      this.#carry(name);
      const moved = changed && !same(saved.screen, screenBefore);
      if (moved && same(screenBefore, this.#shown?.screen)) this.#restore(name);
      else if (this.#shown || changed) stage.channel.refresh();
      changed &&= !moved;
    }, stage.signal);
  }

  /** @param {string} name */
  #carry(name) {
    const { text } = this.#works[name];
    if (text !== null) this.stage.channel.carry(name, text);
  }
}
