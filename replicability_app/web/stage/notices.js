// Messages that float over the page, so that nothing moves under a held pointer. They lie in the
// browser's top layer, above whatever the host shows.
import { button, el } from "../dom.js";

const CONFIRM_MS = 2500;

export class Notices {
  node = el("div", { class: "rx-notices", "data-region": "notices", role: "alert", popover: "manual" });
  #shown = "";
  #timer = 0;

  /** Say that something went well, for a moment. @param {string} message */
  confirm(message, milliseconds = CONFIRM_MS) {
    this.show([message]);
    this.node.classList.add("rx-calm");
    this.#timer = setTimeout(() => this.show([]), milliseconds);
  }

  /** @param {string[]} messages */
  show(messages) {
    if (!messages.length && !this.#shown) return;
    clearTimeout(this.#timer);
    this.node.classList.remove("rx-calm");
    if (String(messages) === this.#shown) return;
    this.#shown = String(messages);
    const lines = el("div", {}, ...messages.map((text) => el("p", { "data-notice": "" }, text)));
    this.node.replaceChildren(
      ...(messages.length
        ? [
            el(
              "div",
              {},
              lines,
              button("Dismiss", () => this.show([])),
            ),
          ]
        : []),
    );
    this.raise();
  }

  /** Do something, and if it fails, say so. @param {string} failure @param {() => unknown} action */
  async trying(failure, action) {
    try {
      await action();
    } catch (error) {
      this.show([`${failure}: ${error instanceof Error ? error.message : error}.`]);
    }
  }

  /** Come to the top, as after a dialog has opened. */
  raise() {
    if (!this.node.isConnected) return;
    this.node.togglePopover?.(false);
    this.node.togglePopover?.(Boolean(this.#shown));
  }
}
