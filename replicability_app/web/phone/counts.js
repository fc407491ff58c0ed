// Typing in what real coins gave. The server checks the numbers, and says what is wrong with them.
/** @import { Task } from "../frame.d.ts" */
import { el, setHidden, setText } from "../dom.js";

/** @param {string} label @param {string} name */
const field = (label, name) =>
  el("label", {}, label, el("input", { name, inputmode: "numeric", required: "", maxlength: 15, autocomplete: "off" }));

/** Anything but a whole number, its thousands grouped or not, stays text and is refused. @param {FormDataEntryValue} typed */
export function countOf(typed) {
  const text = String(typed).trim();
  return /^(\d+|[1-9]\d{0,2}([,. ]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, "")) : text;
}

export class CountsForm {
  #summary = el("summary", { "data-action": "type-counts" });
  #fields = el("div", { class: "rx-fields" });
  #round = 0;
  #estimate = "";

  /** @param {(message: object) => void} send */
  constructor(send) {
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const [tosses, ...heads] = [...new FormData(form).values()].map(countOf);
      send({ counts: this.#round, tosses, heads });
    };
    const form = el(
      "form",
      { onsubmit: submit },
      this.#fields,
      el("button", { class: "rx-button", "data-action": "send-counts" }, "Send my counts"),
    );
    this.node = el("details", {}, this.#summary, form);
  }

  /** @param {Task} task */
  show({ round, d, may_type, estimate }) {
    if (round !== this.#round) {
      const coins = Array.from({ length: d }, (_, i) =>
        field(d === 1 ? "Heads" : `Heads of coin ${i + 1}`, `heads-${i + 1}`),
      );
      this.#fields.replaceChildren(field(d === 1 ? "Tosses" : "Tosses of each coin", "tosses"), ...coins);
    }
    if (estimate !== this.#estimate) this.node.open = false;
    [this.#round, this.#estimate] = [round, estimate];
    setText(this.#summary, estimate ? "Correct my counts" : "Real coins or thumbtacks? Type your counts");
    setHidden(this.node, !may_type);
  }
}
