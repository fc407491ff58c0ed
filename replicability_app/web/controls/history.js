/** @import { Values } from "../host.d.ts" */

const MAX_UNDO = 200;

export class History {
  /** @type {Values[]} */
  #past = [];

  /** Call before each gesture, so that a whole stroke is undone at once. @param {Values} values */
  checkpoint(values) {
    if (this.#past.at(-1) !== values) this.#past = [...this.#past.slice(-MAX_UNDO), values];
  }

  /** Return what the named settings were before they last changed, if they ever did. @param {string[]} names @param {Values} now */
  undo(names, now) {
    for (let before = this.#past.pop(); before; before = this.#past.pop()) {
      const then = before;
      if (names.some((name) => name in then && then[name] !== now[name])) return Object.fromEntries(names.map((name) => [name, then[name]]));
    }
    return null;
  }
}
