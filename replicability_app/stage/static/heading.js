// The page's title and introduction, or a lecture step's, with the keys that a clicker sends.
import { el, setAttributes, setText } from "./dom.js";

const CLICKER = { PageDown: "next", PageUp: "back" };

export class Heading {
  #lesson = false;

  constructor(stage, signal) {
    this.page = stage.page;
    this.title = el("h1", {}, this.page.title);
    this.intro = el("p", { "aria-live": "polite" }, this.page.intro);
    this.node = el("header", {}, this.title, this.intro);
    const onKey = (event) => {
      if (!this.#lesson || !CLICKER[event.key] || event.ctrlKey || event.altKey || event.metaKey) return;
      event.preventDefault(); // or a focused slider would jump, and the page scroll
      if (!event.repeat) stage.send({ act: CLICKER[event.key] });
    };
    addEventListener("keydown", onKey, { capture: true, signal });
  }

  show(heading) {
    const { title, intro, lesson = false } = heading ?? this.page;
    this.#lesson = lesson;
    setText(this.title, title);
    setText(this.intro, intro);
    setAttributes(this.node, { "data-lesson": lesson });
  }
}
