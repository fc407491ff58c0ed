// Presenting: the stage moves into a modal dialog, which covers Streamlit's chrome without styling it.
import { el, setText } from "./dom.js";

export class Presenter {
  active = false;

  constructor(stage) {
    this.stage = stage;
    this.node = el("dialog", { class: "rx-presenting", "aria-label": "Presentation", tabindex: -1 });
    this.node.addEventListener("close", () => this.active && !this.node.open && this.toggle());
  }

  toggle() {
    const { stage } = this;
    this.active = stage.address.presenting = !this.active;
    setText(stage.side.present, this.active ? "Exit" : "Present");
    if (this.active) {
      this.node.append(stage.screen);
      this.node.showModal();
      this.node.focus();
    } else {
      this.node.close();
      this.node.before(stage.screen);
      stage.side.present.focus();
    }
    stage.refresh();
  }
}
