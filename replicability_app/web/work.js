// What a person is making, as one text. It is saved in this browser at every change, with its undo, and
// all tabs share it. No server is needed for any of that.

const MAX_HISTORY = 500_000; // characters. The oldest edits give way, but never the latest.
const PAUSE_MS = 1500; // after which typing is undone by itself

/** @typedef {[at: number, removed: string, added: string]} Edit */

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

export class SavedWork {
  /** @type {string | null} null until anything has been saved */
  text = null;
  /** Whether the browser has kept the latest change. */
  safe = true;
  /** @type {{past: Edit[], future: Edit[]}} */
  #edits = { past: [], future: [] };
  #run = { gesture: "", until: 0 };

  /** @param {string} key @param {() => Pick<Storage, "getItem" | "setItem">} storage which throws if storage is off */
  constructor(key, storage = () => localStorage) {
    this.key = key;
    this.storage = storage;
    this.load();
  }

  /** Hear of what another tab saves. @param {() => void} onChange @param {AbortSignal} signal */
  watch(onChange, signal) {
    addEventListener("storage", ({ key }) => key?.startsWith(this.key) && (this.load(), onChange()), { signal });
  }

  load() {
    if (!this.safe) return; // what is stored is older
    try {
      const text = this.storage().getItem(this.key) ?? this.text;
      if (text !== this.text) this.#run.gesture = "";
      this.text = text;
      const { past, future } = JSON.parse(this.storage().getItem(`${this.key}:edits`) ?? "");
      this.#edits = { past: [...past], future: [...future] };
    } catch {
      // Storage is off, or has no history.
    }
  }

  /** @param {string} text @param {string} [gesture] such as "typing". A run of one gesture at one place is undone at once. */
  change(text, gesture = "") {
    this.load();
    const [before, { past }] = [this.text, this.#edits];
    if (text === before) return;
    if (before !== null) {
      const [edit, last] = [editBetween(before, text), past.at(-1)];
      const running = gesture && gesture === this.#run.gesture && Date.now() < this.#run.until;
      const joined = running && last && editBetween(applied(before, reversed(last)), text);
      const size = (/** @type {Edit} */ [, removed, added]) => removed.length + added.length;
      // Only if nothing that was typed, and no text between the two, gets lost or caught in it.
      if (joined && size(joined) === size(last) + size(edit)) past[past.length - 1] = joined;
      else past.push(edit);
    }
    this.#edits.future = [];
    this.#run = { gesture, until: Date.now() + PAUSE_MS };
    this.#save(text);
  }

  /** @param {"past" | "future"} way */
  can(way) {
    return this.#edits[way].length > 0;
  }

  /** Undo from the past, or redo from the future. Return where the text has changed. @param {"past" | "future"} way */
  step(way) {
    this.load();
    const edit = this.#edits[way].pop();
    if (!edit || this.text === null) return null;
    const [at, removed, added] = way === "past" ? reversed(edit) : edit;
    if (!this.text.startsWith(removed, at)) return null;
    this.#edits[way === "past" ? "future" : "past"].push(edit);
    this.#run.gesture = "";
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
