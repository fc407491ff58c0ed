// What a person is making, as one text. It is saved in this browser at every change, with its undo, and
// all tabs share it. No server is needed for any of that.
//
// A draft is one piece, so its tabs share one undo. Boards and labs are many, a line each. Their undo belongs
// to one page in one tab, and finds its lines wherever other tabs have left them.

const MAX_HISTORY = 500_000; // characters. The oldest edits give way, but never the latest.
const PAUSE_MS = 1500; // after which typing is undone by itself

/** @import { Host, Values } from "./host.d.ts" */

/** @typedef {[at: number, removed: string, added: string, screen?: Values]} Edit with the screen that taking it brings back */
/** @typedef {() => Pick<Storage, "getItem" | "setItem">} StorageOf it throws if storage is off */

/** @param {Pick<Host, "scope">} host */
export const openDraft = ({ scope = "" }) => new SavedWork(`replicability:${scope}work:draft`, () => localStorage);

/** Unless they are `lasting`, they leave with the tab. @param {Pick<Host, "scope" | "storage">} host @param {string} name @param {boolean} lasting @param {string} page */
export function openLines({ scope = "", storage }, name, lasting, page) {
  const [key, inTab] = [`replicability:${scope}work:${name}`, storage ?? (() => sessionStorage)];
  return new SavedWork(key, lasting && !storage ? () => localStorage : inTab, {
    key: `${key}:${page}`,
    storage: inTab,
  });
}

/** Ctrl+Z and ⌘Z undo. With Shift they redo, as Ctrl+Y does. @param {KeyboardEvent} event */
export function wayOfKey({ ctrlKey, metaKey, altKey, shiftKey, key }) {
  const letter = (ctrlKey || metaKey) && !altKey ? key.toLowerCase() : "";
  if (letter === "z") return shiftKey ? "future" : "past";
  return letter === "y" && ctrlKey ? "future" : null;
}

/** The one edit that makes a text into another. @param {string} was @param {string} is @returns {Edit} */
export function editBetween(was, is, byLines = false) {
  const [before, after] = [was, is].map((text) => (byLines ? (text.match(/[^\n]*\n/g) ?? []) : text));
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start += 1;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  const [at, removed, added] = [
    before.slice(0, start),
    before.slice(start, before.length - end),
    after.slice(start, after.length - end),
  ].map((part) => [part].flat().join(""));
  return [at.length, removed, added];
}

/** Where some whole lines stand now, or -1. With none, the start of the line at `at`. @param {string} text @param {Edit} edit */
const placeOfLines = (text, [at, lines]) =>
  lines ? `\n${text}`.indexOf(`\n${lines}`) : `\n${text}`.lastIndexOf("\n", at);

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

  /** @param {string} key @param {StorageOf} storage @param {{key: string, storage: StorageOf}} [own] the place of an undo that is not shared, for work in lines */
  constructor(key, storage, own) {
    this.key = key;
    this.storage = storage;
    this.byLines = Boolean(own);
    this.history = own ?? { key: `${key}:edits`, storage };
    this.load();
  }

  /** The settings that showed the work last, on a page that has such. */
  get screen() {
    return this.#edits.screen;
  }

  /** Hear of what another tab saves. @param {() => void} onChange @param {AbortSignal} signal */
  watch(onChange, signal) {
    addEventListener("storage", ({ key }) => key?.startsWith(this.key) && (this.load(), onChange()), { signal });
  }

  load() {
    if (!this.safe) return; // what is stored is older
    try {
      const text = this.storage().getItem(this.key) ?? this.text;
      if (text !== this.text) this.#gesture = "";
      this.text = text;
      const { past, future, screen } = JSON.parse(this.history.storage().getItem(this.history.key) ?? "");
      this.#edits = { past: [...past], future: [...future], screen };
    } catch {
      // Storage is off, or has no history.
    }
  }

  /**
   * Make a step that can be undone. One that only changes the screen leaves Redo as it is, and
   * with no `from` is no step.
   * @param {string} text
   * @param {{gesture?: string, from?: Values, to?: Values}} how A run of one gesture is undone at once. The screen goes `from` and `to` these settings.
   */
  change(text, { gesture = "", from, to } = {}) {
    this.load();
    const [before, { past }] = [this.text, this.#edits];
    if (text === before && !to) return;
    if (before !== null && (text !== before || from)) {
      const last = gesture && gesture === this.#gesture ? past.pop() : undefined;
      const edit = editBetween(last ? applied(before, reversed(last)) : before, text, this.byLines);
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
    const edit = this.#edits[way].at(-1);
    if (!edit || this.text === null) return null;
    const [was, removed, added] = way === "past" ? reversed(edit) : edit;
    const at = this.byLines ? placeOfLines(this.text, [was, removed, added]) : was;
    if (at < 0 || !this.text.startsWith(removed, at)) return null;
    this.#edits[way].pop();
    this.#edits[way === "past" ? "future" : "past"].push(withScreen(edit, from));
    [this.#gesture, this.#edits.screen] = ["", edit[3]];
    this.#save(applied(this.text, [at, removed, added]));
    return at + added.length;
  }

  /** The history gives way to the text, so it can never keep that from being saved. @param {string} text */
  #save(text) {
    const changed = text !== this.text || !this.safe;
    this.text = text;
    const { past } = this.#edits;
    while (past.length > 1 && JSON.stringify(past).length > MAX_HISTORY) past.splice(0, Math.ceil(past.length / 10));
    const written = (/** @type {{key: string, storage: StorageOf}} */ place, /** @type {string} */ value) => {
      try {
        return (place.storage().setItem(place.key, value), true);
      } catch {
        return false;
      }
    };
    const { history } = this;
    this.safe = !changed || written(this, text) || (written(history, "") && written(this, text));
    if (!written(history, JSON.stringify(this.#edits))) written(history, "");
  }
}
