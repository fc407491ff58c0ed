// Messages that float over the page, so that nothing moves under a held pointer.
import { button, el } from "./dom.js";

export class Notices {
  #shown = "";
  node = el("div", { class: "rx-notices", role: "alert" });
  #timer = null;

  /** Say that something went well, for a moment. */
  confirm(message) {
    this.show([message]);
    this.node.classList.add("rx-calm");
    this.#timer = setTimeout(() => this.show([]), 2500);
  }

  show(messages) {
    clearTimeout(this.#timer);
    this.node.classList.remove("rx-calm");
    if (String(messages) === this.#shown) return;
    this.#shown = String(messages);
    const dismiss = button("Dismiss", () => this.show([]));
    const lines = el("div", {}, ...messages.map((text) => el("p", { "data-notice": "" }, text)));
    this.node.replaceChildren(...(messages.length ? [el("div", {}, lines, dismiss)] : []));
  }
}
