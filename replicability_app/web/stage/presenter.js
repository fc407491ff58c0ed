// Presenting: the screen moves into a modal dialog, which covers the host's chrome without styling it.
import { button, el, setText } from "../dom.js";

const RESTING_MS = 3000; // after this long with no pointer, only the slide shows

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
    let [timer, place] = [0, ""];
    const wake = (/** @type {PointerEvent} */ { type, screenX, screenY }) => {
      // A browser also reports a pointer under which the page has changed.
      const before = place;
      place = `${screenX} ${screenY}`;
      if (type === "pointermove" && place === before) return;
      clearTimeout(timer);
      this.node.toggleAttribute("data-resting", false);
      timer = setTimeout(() => this.rest(), RESTING_MS);
    };
    this.node.addEventListener("pointermove", wake);
    this.node.addEventListener("pointerup", wake);
    this.node.addEventListener("close", () => this.active && !this.node.open && this.toggle());
  }

  rest() {
    this.node.toggleAttribute("data-resting", true);
  }

  toggle() {
    this.active = !this.active;
    setText(this.button, this.active ? "Exit" : "Present");
    if (this.active) {
      this.node.append(this.screen);
      this.node.showModal();
      this.node.focus();
      this.rest();
    } else {
      this.node.close();
      this.node.before(this.screen);
      this.button.focus();
    }
    this.onToggle();
  }
}
