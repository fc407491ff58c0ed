// Presenting: the screen moves into a modal dialog, which covers the host's chrome without styling it.
import { button, el, setText } from "../dom.js";

const RESTING_MS = 3000; // after this long with no pointer, the buttons fade

export class Presenter {
  active = false;
  node = el("dialog", {
    class: "rx-presenting",
    "data-region": "presenting",
    "aria-label": "Presentation",
    tabindex: -1,
  });
  button = button("Present", () => this.toggle(), { "data-action": "present" });

  /** @param {HTMLElement} screen @param {() => void} onToggle */
  constructor(screen, onToggle) {
    this.screen = screen;
    this.onToggle = onToggle;
    let timer = 0;
    const wake = () => {
      clearTimeout(timer);
      this.node.toggleAttribute("data-resting", false);
      timer = setTimeout(() => this.node.toggleAttribute("data-resting", true), RESTING_MS);
    };
    for (const name of ["pointermove", "pointerdown", "focusin"]) this.node.addEventListener(name, wake);
    this.node.addEventListener("close", () => this.active && !this.node.open && this.toggle());
  }

  toggle() {
    this.active = !this.active;
    setText(this.button, this.active ? "Exit" : "Present");
    if (this.active) {
      this.node.append(this.screen);
      this.node.showModal();
      this.node.focus();
    } else {
      this.node.close();
      this.node.before(this.screen);
      this.button.focus();
    }
    this.onToggle();
  }
}
