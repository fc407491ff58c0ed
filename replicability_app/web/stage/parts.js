// The parts that are mounted on one stage. `part.d.ts` has their contract.

/** @import { Button, Frame } from "../frame.d.ts" */
/** @import { Change } from "../host.d.ts" */
/** @import { Mount, Part } from "./part.d.ts" */
/** @import { Stage } from "./stage.js" */

export class Parts {
  /** @type {Map<string, Part<unknown>>} */
  #mounted = new Map();
  /** @type {Promise<unknown>} */
  #loading = Promise.resolve();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** Mount those that a frame needs. Frames wait in turn, so none overtakes another. @param {Frame} frame */
  load(frame) {
    const mountAll = async () => {
      const missing = Object.keys(frame.parts).filter((path) => !this.#mounted.has(path));
      /** @type {{mount: Mount<unknown>}[]} */
      const modules = await Promise.all(missing.map((path) => import(`../${path}`)));
      if (!this.stage.signal.aborted)
        modules.forEach(({ mount }, i) => this.#mounted.set(missing[i], mount(this.stage)));
    };
    return (this.#loading = this.#loading.then(mountAll, mountAll));
  }

  /** @param {Frame} frame @param {Change[]} changes */
  received(frame, changes) {
    for (const [path, part] of this.#mounted) part.received?.(frame.parts[path] ?? null, frame, changes);
  }

  /** @param {string} reason */
  refused(reason) {
    for (const part of this.#mounted.values()) part.refused?.(reason);
  }

  /** @param {Button} button */
  pressed(button) {
    return [...this.#mounted.values()].some((part) => part.pressed?.(button));
  }

  /** @param {Frame} frame */
  projected(frame) {
    for (const [path, data] of Object.entries(frame.parts))
      frame = this.#mounted.get(path)?.projected?.(data, frame) ?? frame;
    return frame;
  }

  /** @param {Frame} frame */
  draw(frame) {
    for (const [path, part] of this.#mounted) part.draw?.(frame.parts[path] ?? null, frame);
  }
}
