// Named places on the stage, where parts put their elements.

/** @import { Slot } from "./part.d.ts" */

export class Slots {
  /** @type {Map<Slot, Comment>} */
  #anchors = new Map();

  /** Return an unseen node that marks the place. @param {Slot} name */
  at(name) {
    const anchor = this.#anchors.get(name) ?? new Comment(name);
    this.#anchors.set(name, anchor);
    return anchor;
  }
}
