// A lecture's steps, as a list to jump by.

/** @import { Stop } from "../frame.d.ts" */
/** @import { Change } from "../host.d.ts" */
import { KeyedList, button, el, setAttributes, setHtml } from "../dom.js";

/** @param {(change: Change) => void} onGo @returns {KeyedList<Stop>} */
export const stopList = (onGo) =>
  new KeyedList(
    el("div", { class: "rx-stops", "data-region": "stops" }),
    (_, i) => String(i),
    (stop) => {
      const node = button("", () => onGo(stop.change));
      const update = (/** @type {Stop} */ next) => {
        stop = next;
        setHtml(node, stop.html);
        setAttributes(node, { "aria-current": stop.current && "step", "data-done": stop.done });
      };
      return { node, update };
    },
  );
