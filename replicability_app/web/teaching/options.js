// The choices of a question, on the projector and on a phone. With a tally, each is also its bar.
/** @import { Option } from "../frame.d.ts" */
import { KeyedList, button, el, setAttributes, setHidden, setHtml, setText } from "../dom.js";

/** @typedef {Omit<Option, "change"> & {chosen?: boolean}} Choice */

const SHORT = 24; // letters, of a choice that may share its row

/** @param {Choice[]} options */
function areLong(options) {
  const lengths = options.map(({ html }) => html.replace(/<[^>]*>|\\[a-z]+(?=[a-z])/gi, "").length);
  return Math.max(...lengths) > SHORT || lengths.reduce((sum, each) => sum + each, 0) > 3 * SHORT;
}

export class OptionList {
  node = el("div", { class: "rx-options", role: "group", "aria-label": "Choices" });
  #list;

  /** @param {(index: number) => void} onPick */
  constructor(onPick) {
    /** @type {KeyedList<Choice & {index: number, total: number}>} */
    this.#list = new KeyedList(
      this.node,
      ({ index }) => String(index),
      ({ index }) => {
        const [sign, words, count] = [el("b"), el("span"), el("output")];
        const node = button("", () => onPick(index), { "data-option": "", title: `Choice ${index + 1}` });
        node.append(sign, words, count);
        return {
          node,
          update({ html, state, votes, total, chosen }) {
            setHtml(words, html);
            setText(sign, { right: "✓ ", wrong: "✗ ", "": "" }[state]);
            setText(count, votes === null ? "" : `${votes} ${votes === 1 ? "vote" : "votes"}`);
            setHidden(count, votes === null);
            setAttributes(node, { "data-option": state, style: `--share:${(votes ?? 0) / (total || 1)}` });
            if (chosen !== undefined) setAttributes(node, { "aria-pressed": chosen });
          },
        };
      },
    );
  }

  /** @param {Choice[]} options */
  show(options) {
    const total = options.reduce((sum, { votes }) => sum + (votes ?? 0), 0);
    setAttributes(this.node, {
      "data-tally": options.some(({ votes }) => votes !== null),
      "data-rows": areLong(options),
    });
    this.#list.show(options.map((option, index) => ({ ...option, index, total })));
  }
}
