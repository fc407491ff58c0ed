// What a person is making, as one text. It is saved in this browser at every change, with its undo, and
// all tabs share it. No server is needed for any of that.

const MAX_HISTORY = 500_000; // characters. The oldest edits give way, but never the latest.
const PAUSE_MS = 1500; // after which typing is undone by itself

/** @import { Host, Values } from "./host.d.ts" */

/** @typedef {[at: number, removed: string, added: string, screen?: Values]} Edit with the screen that taking it brings back */
/** @typedef {() => Pick<Storage, "getItem" | "setItem">} StorageOf it throws if storage is off */

/** Open the work of this name. Unless it is `lasting`, it leaves with the tab. @param {Pick<Host, "scope" | "storage">} host @param {string} name */
export const openWork = ({ scope = "", storage }, name, lasting = true) =>
  new SavedWork(`replicability:${scope}work:${name}`, storage ?? (() => (lasting ? localStorage : sessionStorage)));

/** Ctrl+Z and ⌘Z undo. With Shift they redo, as Ctrl+Y does. @param {KeyboardEvent} event */
export function wayOfKey({ ctrlKey, metaKey, altKey, shiftKey, key }) {
  const letter = (ctrlKey || metaKey) && !altKey ? key.toLowerCase() : "";
  if (letter === "z") return shiftKey ? "future" : "past";
  return letter === "y" && ctrlKey ? "future" : null;
}

/** The one edit that makes a text into another. @param {string} before @param {string} after @returns {Edit} */
export function editBetween(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start += 1;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  return [start, before.slice(start, before.length - end), after.slice(start, after.length - end)];
}

/** @param {string} text @param {Edit} edit */
const applied = (text, [at, removed, added]) => text.slice(0, at) + added + text.slice(at + removed.length);
/** @param {Edit} edit @returns {Edit} */
const reversed = ([at, removed, added]) => [at, added, removed];
/** @param {Edit} edit @param {Values | undefined} screen @returns {Edit} */
const withScreen = ([at, removed, added], screen) => (screen ? [at, removed, added, screen] : [at, removed, added]);
/** @param {Edit} edit */
const sizeOf = ([, removed, added]) => removed.length + added.length;

export class SavedWork {
  /** @type {string | null} null until anything has been saved */
  text = null;
  /** Whether the browser has kept the latest change. */
  safe = true;
  /** @type {{past: Edit[], future: Edit[], screen?: Values}} */
  #edits = { past: [], future: [] };
  #gesture = "";
  #typedAt = 0;

  /** @param {string} key @param {StorageOf} storage */
  constructor(key, storage) {
    this.key = key;
    this.storage = storage;
    this.load();
  }

  /** The settings that any tab showed the work with last, on a page that has such. */
  get screen() {
    return this.#edits.screen;
  }

  /** Hear of what another tab saves. @param {(screenBefore?: Values) => void} onChange @param {AbortSignal} signal */
  watch(onChange, signal) {
    const heard = (/** @type {StorageEvent} */ { key }) => {
      if (!key?.startsWith(this.key)) return;
      const { screen } = this;
      this.load();
      onChange(screen);
    };
    addEventListener("storage", heard, { signal });
  }

  load() {
    if (!this.safe) return; // what is stored is older
    try {
      const text = this.storage().getItem(this.key) ?? this.text;
      if (text !== this.text) this.#gesture = "";
      this.text = text;
      const { past, future, screen } = JSON.parse(this.storage().getItem(`${this.key}:edits`) ?? "");
      this.#edits = { past: [...past], future: [...future], screen };
    } catch {
      // Storage is off, or has no history.
    }
  }

  /**
   * Make a step that can be undone. One that only changes the screen leaves Redo as it is.
   * @param {string} text
   * @param {{gesture?: string, from?: Values, to?: Values}} how A run of one gesture is undone at once. The screen goes `from` and `to` these settings.
   */
  change(text, { gesture = "", from, to } = {}) {
    this.load();
    const [before, { past }] = [this.text, this.#edits];
    if (text === before && JSON.stringify(from) === JSON.stringify(to)) return;
    if (before !== null) {
      const last = gesture && gesture === this.#gesture ? past.pop() : undefined;
      const edit = editBetween(last ? applied(before, reversed(last)) : before, text);
      past.push(withScreen(edit, last ? last[3] : from));
    }
    if (text !== before) this.#edits.future = [];
    [this.#gesture, this.#edits.screen] = [gesture, to];
    this.#save(text);
  }

  /** A run of typing ends at a pause, and where text would be lost or caught in it. @param {string} text @param {string} kind of the input */
  type(text, kind) {
    this.load();
    const [before, last] = [this.text ?? "", this.#edits.past.at(-1)];
    const adjoins =
      last &&
      sizeOf(editBetween(applied(before, reversed(last)), text)) === sizeOf(last) + sizeOf(editBetween(before, text));
    if (!adjoins || Date.now() > this.#typedAt + PAUSE_MS) this.#gesture = "";
    this.#typedAt = Date.now();
    this.change(text, { gesture: kind });
  }

  /** @param {"past" | "future"} way */
  can(way) {
    return this.#edits[way].length > 0;
  }

  /** Undo from the past, or redo from the future. Return where the text has changed. @param {"past" | "future"} way @param {Values} [from] the screen now */
  step(way, from) {
    this.load();
    const edit = this.#edits[way].pop();
    if (!edit || this.text === null) return null;
    const [at, removed, added] = way === "past" ? reversed(edit) : edit;
    if (!this.text.startsWith(removed, at)) return null;
    this.#edits[way === "past" ? "future" : "past"].push(withScreen(edit, from));
    [this.#gesture, this.#edits.screen] = ["", edit[3]];
    this.#save(applied(this.text, [at, removed, added]));
    return at + added.length;
  }

  /** The history gives way to the text, so it can never keep that from being saved. @param {string} text */
  #save(text) {
    this.text = text;
    const { past } = this.#edits;
    while (past.length > 1 && JSON.stringify(past).length > MAX_HISTORY) past.splice(0, Math.ceil(past.length / 10));
    const written = (/** @type {string} */ key, /** @type {string} */ value) => {
      try {
        return (this.storage().setItem(key, value), true);
      } catch {
        return false;
      }
    };
    const history = `${this.key}:edits`;
    this.safe = written(this.key, text) || (written(history, "") && written(this.key, text));
    if (!written(history, JSON.stringify(this.#edits))) written(history, "");
  }
}
