// Where in an article the reader is looking. Only their own scrolling changes that: when the text is set
// anew, as on a turned phone, their place is put back.
/** @import { Stage } from "../stage/stage.js" */

const SIGHT = 0.35; // a little above the middle of what can be seen of the text

export class Sight {
  /** @type {HTMLElement | undefined} */
  #here;
  /** @type {{top: number, share: number} | null} where it was put, if the reader has not scrolled since */
  #put = null;
  #size = [0, 0, 0];

  /**
   * @param {Stage} stage
   * @param {HTMLElement} node the article
   * @param {HTMLElement} bar that stays at its top
   * @param {HTMLElement} text
   * @param {(line: number) => void} onScroll gets the line of sight, from the window's top
   */
  constructor(stage, node, bar, text, onScroll) {
    this.stage = stage;
    this.node = node;
    this.bar = bar;
    this.text = text;
    const scrolled = () => {
      if (node.hidden || this.#refit() || Math.abs(this.#top() - (this.#put?.top ?? NaN)) < 2) return;
      this.#put = null;
      onScroll(this.#lineAt(SIGHT));
    };
    addEventListener("scroll", scrolled, { capture: true, passive: true, signal: stage.signal });
    const watcher = new ResizeObserver(() => node.hidden || this.#refit());
    for (const each of [text, ...stage.screen.querySelectorAll("[data-region=pictures]")]) watcher.observe(each);
    stage.signal.addEventListener("abort", () => watcher.disconnect());
  }

  get #scrolls() {
    return getComputedStyle(this.node).overflowY === "auto";
  }

  /** On a phone the picture stays above the text. */
  get #covered() {
    const picture = this.stage.screen.querySelector("[data-region=pictures]");
    const above = picture?.clientHeight && getComputedStyle(picture).position === "sticky";
    return above ? parseFloat(getComputedStyle(picture).top) + picture.clientHeight : 0;
  }

  /** @param {number} share of the room for text */
  #lineAt(share) {
    const box = this.#scrolls ? this.node.getBoundingClientRect() : { top: this.#covered, bottom: innerHeight };
    const top = box.top + this.bar.offsetHeight;
    return top + share * (Math.min(box.bottom, box.top + innerHeight) - top);
  }

  #top() {
    return (this.#here?.getBoundingClientRect().top ?? 0) - this.#lineAt(0);
  }

  /** Return whether the text was set anew, and the reader's place has been put back. */
  #refit() {
    const before = this.#size;
    this.#measure();
    const moved = before[0] !== this.#size[0] || (this.#put && String(before) !== String(this.#size));
    this.node.style.setProperty("--covered", `${this.#covered}px`);
    if (before[0] && before[0] !== this.#size[0]) this.showColumn();
    if (moved && this.#here) this.show(this.#here, this.#put?.share ?? SIGHT / 2);
    return Boolean(moved && this.#here);
  }

  /** Where the text scrolls in a column of its own, bring all of that into the window. */
  showColumn() {
    if (this.#scrolls) this.stage.screen.scrollIntoView({ block: "start" });
  }

  /** Note what the reader has scrolled to. @param {HTMLElement | undefined} place */
  note(place) {
    if (place !== this.#here) this.#put = null;
    this.#here = place;
  }

  /** Scroll to a place. @param {HTMLElement} place @param {number} [share] how far down it should stand */
  show(place, share = 0) {
    this.#here = place;
    if (this.#scrolls) {
      this.node.scrollTop += place.getBoundingClientRect().top - this.#lineAt(share);
    } else {
      place.style.scrollMarginTop = `${this.#lineAt(share)}px`;
      place.scrollIntoView();
    }
    this.#put = { top: this.#top(), share };
    this.#measure();
  }

  #measure() {
    this.#size = [this.text.offsetWidth, this.text.offsetHeight, this.#covered];
  }
}
