// The experiment on a phone: toss or type, watch, and hold up the answer.
/** @import { Task } from "../frame.d.ts" */
import { button, el, setAttributes, setHidden, setText } from "../dom.js";
import { CountsForm } from "./counts.js";
import { Settling } from "./settling.js";

export class TaskView {
  #ask = el("p", { class: "rx-question" });
  #toss = button("Toss", () => this.#task && this.send({ toss: this.#task.round }), {
    class: "rx-button rx-primary rx-toss",
    "data-action": "toss",
  });
  #letter = el("strong");
  #way = el("span");
  #card = el(
    "div",
    { class: "rx-letter", "data-region": "letter", role: "status" },
    this.#way,
    this.#letter,
    el("span", {}, "Hold it up"),
  );
  #estimate = el("strong", { "data-estimate": "" });
  #result = el("p", { class: "rx-estimate", role: "status" }, "Your estimate ", this.#estimate);
  #settling = new Settling(() => this.#showEstimate());
  #truth = el("p", { class: "rx-estimate rx-truth", role: "status" });
  #notes = el("div", { class: "rx-notes" });
  /** @type {Task | null} */
  #task = null;

  /** @param {(message: object) => void} send */
  constructor(send) {
    this.send = send;
    this.counts = new CountsForm(send);
    this.node = el(
      "section",
      { hidden: "" },
      this.#truth,
      this.#card,
      this.#ask,
      this.#toss,
      this.#settling.node,
      this.#result,
      this.#notes,
      this.counts.node,
    );
  }

  #showEstimate() {
    setText(this.#estimate, this.#task?.estimate ?? "");
    setHidden(this.#result, !this.#task?.estimate || this.#settling.playing);
  }

  /** @param {Task | null} task @param {boolean} tossing */
  show(task, tossing) {
    const before = this.#task;
    this.#task = task;
    setHidden(this.node, !task);
    if (!task) return;
    const { history, card } = task;
    setAttributes(this.node, { "data-round": task.round });
    setText(this.#ask, `Round ${task.round}. ${task.ask}`);
    setText(this.#toss, tossing ? "Tossing…" : "Toss");
    this.#toss.disabled = tossing;
    for (const node of [this.#ask, this.#toss]) setHidden(node, Boolean(history));
    this.#settling.show(history, before?.round === task.round && !before.history);
    this.#showEstimate();
    this.#notes.replaceChildren(...task.notes.map((note) => el("p", {}, note)));
    this.counts.show(task);
    setText(this.#truth, task.truth);
    setHidden(this.#truth, !task.truth);
    setHidden(this.#card, !card);
    setText(this.#letter, card?.letter ?? "");
    setText(this.#way, card?.title ?? "");
    setAttributes(this.#card, {
      "data-letter": card?.letter ?? "",
      style: card ? `background:var(--rx-${card.color});--letters:${card.letter.length}` : "",
    });
    if (card?.title !== before?.card?.title || task.truth !== before?.truth) scrollTo(0, 0);
  }
}
