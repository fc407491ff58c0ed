// An offer to take the main settings of the last page along to this one.
/** @import { Button, Frame, Portable } from "../frame.d.ts" */
/** @import { Store, Values } from "../host.d.ts" */

export class Carrying {
  /** @type {Values} */
  #offered;

  /** @param {Store | undefined} store shared by a tab's pages @param {boolean} linked a link says all that it wants */
  constructor(store, linked) {
    this.store = store;
    this.#offered = (!linked && store?.recall()) || {};
  }

  /** Note what the next page will be offered. Once this one has been changed, its own offer lapses. @param {Frame} frame @param {boolean} changed */
  answered({ portable }, changed) {
    if (changed) this.#offered = {};
    const moved = portable.filter(({ text, usual }) => text !== usual);
    if (portable.length && (changed || moved.length)) this.store?.remember(Object.fromEntries(moved.map(({ name, text }) => [name, text])));
  }

  /** @param {Frame} frame @returns {Button[]} */
  offer({ portable, tools: [model] }) {
    const fits = (/** @type {Portable} */ { name, text, low, high }) => {
      const value = Number(this.#offered[name]);
      return value !== Number(text) && value >= low && value <= high;
    };
    const taken = portable.filter(fits);
    if (!taken.length || !model) return [];
    const label = `Take ${taken.map(({ name, symbol }) => `${symbol} = ${this.#offered[name]}`).join(", ")} along`;
    const change = { set: Object.fromEntries(taken.map(({ name }) => [name, this.#offered[name]])) };
    return [{ ...model, name: "take-along", label, change, primary: true }];
  }
}
