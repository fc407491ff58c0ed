// A poll on a phone.
/** @import { Ballot } from "../frame.d.ts" */
import { el, setAttributes, setHidden, setHtml, setText } from "../dom.js";
import { OptionList } from "../teaching/options.js";
import { setMacros } from "../typeset.js";

export class BallotView {
  #question = el("div", { class: "rx-question" });
  #status = el("p", { role: "status" });
  /** @type {Ballot | null} */
  #ballot = null;

  /** @param {(message: object) => void} send */
  constructor(send) {
    this.options = new OptionList(
      (option) => this.#ballot && !this.#ballot.poll.closed && send({ vote: this.#ballot.poll.id, option }),
    );
    this.node = el("section", { "data-poll": "", hidden: "" }, this.#question, this.options.node, this.#status);
  }

  /** @param {Ballot | null} ballot @param {{vote?: string, option?: number}} [waiting] the last vote that has not arrived */
  show(ballot, waiting) {
    this.#ballot = ballot;
    setHidden(this.node, !ballot);
    if (!ballot) return;
    const { poll, votes } = ballot;
    setMacros(this.node, poll.macros);
    const unsent = !poll.closed && waiting?.vote === poll.id;
    const vote = unsent ? waiting.option : ballot.vote;
    setAttributes(this.node, { "data-poll": poll.closed ? "closed" : "open" });
    // A link would lead away from the class.
    if (setHtml(this.#question, poll.question))
      for (const link of this.#question.querySelectorAll("a")) link.removeAttribute("href");
    const stateOf = (/** @type {number} */ i) =>
      poll.right.includes(i) ? "right" : poll.right.length && i === vote ? "wrong" : "";
    this.options.show(
      poll.options.map((html, i) => ({ html, state: stateOf(i), votes: votes[i] ?? null, chosen: i === vote })),
    );
    setText(
      this.#status,
      poll.closed
        ? "The poll is closed."
        : unsent
          ? "Your vote is waiting to be sent."
          : vote === null
            ? "Tap your prediction."
            : "Your vote is in. You can still change it.",
    );
  }
}
