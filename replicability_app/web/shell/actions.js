// What a button does when it is pressed, and work that arrives from outside: a file, or another tab's.
/** @import { Button, Frame } from "../frame.d.ts" */
/** @import { Change, Controller, Host, Values } from "../host.d.ts" */
/** @import { Player } from "../controls/player.js" */
/** @import { Notices } from "./notices.js" */
import { inBase64, pickFile } from "../controls/files.js";
import { History } from "../controls/history.js";
import { GLIDE } from "../controls/player.js";
import { save } from "./export.js";

/**
 * @typedef {object} Needs
 * @property {() => void} commit finish what a hand has begun
 * @property {() => Promise<void>} settled
 * @property {() => void} store write the settings down at once
 * @property {() => void} download
 */

export class Actions {
  history = new History();
  /** @type {Button[]} */
  #buttons = [];
  #draining = false;
  /** @type {WeakSet<Change>} */
  #adopted = new WeakSet();

  /** @param {Controller} controller @param {Host} host @param {Player} player @param {Notices} notices @param {Needs} needs */
  constructor(controller, host, player, notices, needs) {
    this.controller = controller;
    this.host = host;
    this.player = player;
    this.notices = notices;
    this.needs = needs;
  }

  /** @param {HTMLElement} node @param {string[]} made the settings that hold a visitor's work @param {AbortSignal} signal */
  listen(node, made, signal) {
    this.host.store.watch?.((values) => this.#adopt(made, values), signal);
    for (const name of /** @type {const} */ (["dragover", "drop"])) node.addEventListener(name, (event) => this.#dragged(event));
  }

  /** @param {Frame} frame @param {AbortSignal} signal */
  answered({ buttons, lesson, form }, signal) {
    this.#buttons = [...buttons, ...(lesson?.tools ?? []), ...(form?.buttons.flat() ?? [])];
    if (this.#draining || !form?.inbox) return;
    this.#draining = true;
    this.host.inbox.drain((items) => this.#receive(form.inbox, items), signal);
  }

  /** @param {Button} button */
  async press(button) {
    const { controller, player, needs } = this;
    const { name, change, play, undo, download, opens, saves, goes } = button;
    if (opens) return pickFile(opens[0], (file) => this.#open(button, file));
    const pausing = name === player.playing;
    if (player.playing === GLIDE) player.finish(); // no button would start it again
    player.stop();
    if (pausing) return;
    needs.commit();
    if (change) controller.send(change);
    if (download) needs.download();
    if (!play && !undo.length && !saves && !goes) return;
    await needs.settled();
    // The answer may have changed what there is to play or to save.
    const now = this.#buttons.find((each) => each.name === name) ?? button;
    if (now.saves) save(new Blob([now.saves[1]], { type: "text/markdown" }), now.saves[0]);
    if (now.goes) this.host.place.go(now.goes);
    const before = undo.length && this.history.undo(undo, controller.values);
    if (before) controller.send({ set: before });
    if (now.play) player.start(name, now.play);
  }

  /** Whether these changes only took over another tab's work. Storing that again could undo what it did since. @param {Change[]} changes */
  echoes(changes) {
    return changes.length > 0 && changes.every((change) => this.#adopted.has(change));
  }

  /** @param {Button} button @param {File} file */
  async #open({ change, opens }, file) {
    try {
      this.controller.send({ ...change, with: await inBase64(file, opens?.[1] ?? 0) });
    } catch (error) {
      this.notices.show([`Nothing changed: ${error instanceof Error ? error.message : error}.`]);
    }
  }

  /** @param {DragEvent} event */
  #dragged(event) {
    const opener = this.#buttons.find((button) => button.opens);
    if (!opener || event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") this.#open(opener, event.dataTransfer.files[0]);
  }

  /** Take over the work that was done in another tab, or this one would later overwrite it. @param {string[]} made @param {Values} values */
  #adopt(made, values) {
    const newer = made.filter((name) => name in values && (!this.controller.idle || values[name] !== this.controller.values[name]));
    if (!newer.length) return;
    const change = { set: Object.fromEntries(newer.map((name) => [name, values[name]])) };
    this.#adopted.add(change);
    this.controller.send(change);
  }

  /** @param {string} action @param {unknown[]} items */
  async #receive(action, items) {
    items.forEach((item) => this.controller.send({ act: action, with: item }));
    await this.needs.settled();
    this.needs.store();
    return this.controller.idle;
  }
}
