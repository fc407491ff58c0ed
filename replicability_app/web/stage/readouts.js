/** @import { ShownReadout } from "../frame.d.ts" */
import { KeyedList, el, setAttributes, setText } from "../dom.js";

/** @returns {KeyedList<ShownReadout>} */
export const readoutList = () =>
  new KeyedList(
    el("div", { class: "rx-readouts" }),
    (readout) => readout.name,
    ({ name }) => {
      const [value, label] = [el("strong"), el("span")];
      const node = el("div", { class: "rx-readout", "data-readout": name }, value, " ", label);
      const update = (/** @type {ShownReadout} */ readout) => {
        setAttributes(node, { "data-value": readout.value, "data-alert": readout.alert });
        setText(value, readout.text);
        setText(label, readout.label);
      };
      return { node, update };
    },
  );
