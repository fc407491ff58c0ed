// How far Python is, until it is live; or why it never will be.
/** @import { State } from "./python.js" */
import { el, setAttributes, setHidden, setText } from "../dom.js";

export class Status {
  #words = el("span");
  #bar = el("progress", { "aria-label": "Python's download" });
  node = el(
    "div",
    { class: "rx rx-status", "data-region": "status", role: "status", "data-python": "waiting" },
    this.#words,
    this.#bar,
  );

  /** @param {State} state */
  show({ loaded = 0, live, failed }) {
    if (["live", "failed"].includes(this.node.dataset.python ?? "")) return;
    setAttributes(this.node, { "data-python": failed ? "failed" : live ? "live" : "loading" });
    setHidden(this.#bar, Boolean(failed));
    if (loaded < 1) this.#bar.value = loaded;
    else this.#bar.removeAttribute("value");
    const starting = loaded < 1 ? "Fetching Python, for the controls…" : "Starting Python…";
    setText(
      this.#words,
      failed
        ? `The controls cannot work here, since Python did not start: ${failed}. This is the opening picture.`
        : starting,
    );
  }
}
