// The first rows of a file, beside the choices of how to read it. Python says what the choices are.
/** @import { ReadOption, Preview, Values } from "../host.d.ts" */
import { button, el, focusNear, keepingFocus, popUp } from "../dom.js";

/** @typedef {(text: string) => void} Choose */

export class PreviewDialog {
  #rows = el("div", { class: "rx-preview-rows", tabindex: 0, role: "region", "aria-label": "First rows" });
  #choices = el("div", { class: "rx-preview-choices" });
  #problem = el("div", { role: "alert" });
  #offers = el("div", { class: "rx-preview-offers", role: "group", "aria-label": "Likely readings" });
  #found = el("div", { class: "rx-preview-found", role: "status" });
  #done = button("Done", () => this.node.close(), { class: "rx-button rx-primary", autofocus: "" });

  /** @param {Element} parent @param {string} name @param {(chosen: Values) => void} onChange */
  constructor(parent, name, onChange) {
    this.onChange = onChange;
    /** @type {Values} */
    this.chosen = {};
    this.status = el("p", { role: "status" });
    const buttons = [this.#done, button("Guess again", () => this.#choose({}))];
    const result = el("div", {}, this.#rows, this.#problem, this.#offers, this.#found);
    const footer = el("div", { class: "rx-preview-footer" }, ...buttons, this.status);
    this.node = popUp(
      parent,
      `How to read ${name}`,
      el("h2", {}, name),
      el("div", { class: "rx-preview-body" }, result, this.#choices),
      footer,
    );
    this.node.classList.add("rx-preview");
  }

  /** @param {Preview | undefined} preview @param {string} error @param {Values} chosen */
  show(preview, error, chosen) {
    this.chosen = chosen;
    const doubts = preview?.doubts ?? [error];
    this.#problem.replaceChildren(
      ...doubts.map((doubt) =>
        el(
          "p",
          {},
          doubt.replace(/^./, (c) => c.toUpperCase()),
        ),
      ),
    );
    const offers = (preview?.offers ?? []).map(({ found, how, chosen }) => {
      const node = button("", () => this.#choose(chosen), { "data-action": "reading" });
      node.append(el("strong", {}, found), el("span", {}, how));
      return node;
    });
    if (this.#offers.contains(focusNear(this.node))) this.#done.focus();
    this.#offers.replaceChildren(...offers);
    const found = preview?.found ? [el("p", {}, el("strong", {}, preview.found))] : [];
    this.#found.replaceChildren(...found, ...(preview?.notes ?? []).map((note) => el("p", {}, note)));
    if (!preview) return;
    this.#rows.replaceChildren(table(preview));
    const fields = preview.choices.map((choice) => {
      const choose = (/** @type {string} */ text) => {
        const kept = Object.entries(this.chosen).filter(([name]) => !choice.resets.includes(name));
        this.#choose({ ...Object.fromEntries(kept), [choice.name]: text });
      };
      return FIELDS[choice.kind](choice, chosen[choice.name] ?? "", choose);
    });
    // What is being typed outlives an answer to an earlier choice.
    const typing = focusNear(this.node);
    if (typing instanceof HTMLInputElement && typing.type === "text" && this.#choices.contains(typing)) {
      const twin = fields
        .flatMap((field) => [...field.querySelectorAll("input")])
        .find((input) => input.name === typing.name);
      const label = typing.parentElement;
      if (twin && label)
        return this.#surround(
          label,
          fields,
          fields.findIndex((field) => field.contains(twin)),
        );
    }
    keepingFocus(this.#choices, () => this.#choices.replaceChildren(...fields));
  }

  /** Show the fields, with one that stays in the place of the one at `index`. @param {Element} kept @param {Element[]} fields @param {number} index */
  #surround(kept, fields, index) {
    for (const field of [...this.#choices.children]) if (field !== kept) field.remove();
    kept.before(...fields.slice(0, index));
    kept.after(...fields.slice(index + 1));
  }

  /** @param {Values} chosen */
  #choose(chosen) {
    this.chosen = chosen;
    this.onChange(chosen);
  }
}

/** @param {Preview} preview */
function table({ rows, unused }) {
  const lines = rows.map(({ number, role, cells }) => {
    const shown = cells.map((text, i) =>
      el(role === "header" && text ? "th" : "td", { "data-unused": role === "unused" || unused.includes(i) }, text),
    );
    return el("tr", {}, el("th", { scope: "row" }, String(number)), ...shown);
  });
  return el(
    "table",
    {},
    el("caption", {}, "The first rows. What is struck out is not counted."),
    el("tbody", {}, ...lines),
  );
}

/** @type {Record<ReadOption["kind"], (choice: ReadOption, chosen: string, choose: Choose) => HTMLElement>} */
const FIELDS = {
  one({ name, label, help, options, value }, chosen, choose) {
    const known = options.find(([option]) => option === value)?.[1];
    const guess = !chosen && known;
    const all = [["", guess ? `${guess} (guessed)` : "not chosen"], ...options];
    const select = el(
      "select",
      { name, title: help },
      ...all.map(([option, text]) => el("option", { value: option }, text)),
    );
    select.value = chosen && known ? value : "";
    select.onchange = () => choose(select.value);
    return el("label", {}, el("span", {}, label), select);
  },

  many({ name, label, options, value }, _, choose) {
    const ticked = value.split(",");
    const boxes = options.map(([option]) =>
      el("input", { type: "checkbox", name, value: option, checked: ticked.includes(option) ? "" : undefined }),
    );
    // A lone comma is an empty list, where no text at all would ask for the guess.
    const onchange = () =>
      choose(
        boxes
          .filter((box) => box.checked)
          .map((box) => box.value)
          .join() || ",",
      );
    return el(
      "fieldset",
      { onchange },
      el("legend", {}, label),
      el("div", {}, ...boxes.map((box, i) => el("label", {}, box, options[i][1]))),
    );
  },

  text({ name, label, help, value }, chosen, choose) {
    const input = el("input", {
      type: "text",
      class: "rx-entry",
      name,
      value: chosen || value,
      placeholder: help,
      autocomplete: "off",
    });
    input.onchange = () => choose(input.value);
    return el("label", {}, el("span", {}, label), input);
  },
};
