// Messages that float over the page, so that nothing moves under a held pointer.
import { button, el } from "./dom.js";

export class Notices {
  #shown = "";
  node = el("div", { class: "rx-notices", role: "alert" });

  show(messages) {
    if (String(messages) === this.#shown) return;
    this.#shown = String(messages);
    const dismiss = button("Dismiss", () => this.show([]));
    const lines = el("div", {}, ...messages.map((text) => el("p", { "data-notice": "" }, text)));
    this.node.replaceChildren(...(messages.length ? [el("div", {}, lines, dismiss)] : []));
  }
}
