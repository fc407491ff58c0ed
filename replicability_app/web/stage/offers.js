// Two offers under the controls: to take the last page's main settings along, and to pin these.

/** @import { Button, Offers, Portable } from "../frame.d.ts" */
/** @import { Values } from "../host.d.ts" */
/** @import { Mount } from "./part.d.ts" */
import { buttonList } from "../controls/buttons.js";

/** @type {Button} */
const PLAIN = {
  name: "",
  label: "",
  change: null,
  play: null,
  primary: false,
  more: false,
  download: false,
  disabled: false,
  opens: null,
  saves: null,
  goes: "",
  on: null,
};

/** @param {Portable[]} portable @param {Values} offered @returns {Button[]} */
function takeAlong(portable, offered) {
  const taken = portable.filter(({ name, text, low, high }) => {
    const value = Number(offered[name]);
    return value !== Number(text) && value >= low && value <= high;
  });
  const label = `Take ${taken.map(({ name, symbol }) => `${symbol} = ${offered[name]}`).join(", ")} along`;
  const change = { set: Object.fromEntries(taken.map(({ name }) => [name, offered[name]])) };
  return taken.length ? [{ ...PLAIN, name: "take-along", label, change }] : [];
}

/** @type {Mount<Offers>} */
export function mount(stage) {
  const store = stage.host.carried;
  let offered = (!stage.address.linked && store?.recall()) || {}; // a link says all that it wants
  const buttons = buttonList((button) => stage.press(button), "rx-offers");
  stage.place("offers", buttons.node);
  return {
    /** Note what the next page will be offered. Once this one has been changed, its own offer lapses. */
    received(offers, _, changes) {
      if (changes.length) offered = {};
      const moved = offers?.portable.filter(({ text, usual }) => text !== usual) ?? [];
      if (offers?.portable.length && (changes.length || moved.length))
        store?.remember(Object.fromEntries(moved.map(({ name, text }) => [name, text])));
    },
    draw: (offers) => buttons.show(offers ? [...takeAlong(offers.portable, offered), offers.pin ?? []].flat() : []),
  };
}
