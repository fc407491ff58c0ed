// The column of a slide's words. It keeps the newest line in view, and turns like a page where it is too long.
import { hiddenHeight, narrowTables, shrink } from "./fitting.js";

const LEAST_STATEMENT = 0.66; // of its size. One that is still too tall scrolls.

export class Column {
  #place = "";
  #turned = false;

  /** @param {HTMLElement} prose which stands in it @param {HTMLElement} statement which stands above it */
  constructor(prose, statement) {
    this.statement = statement;
    this.prose = prose;
    this.node = /** @type {HTMLElement} */ (prose.parentElement);
    // Formulas make the text longer once they are set, and a statement leaves less room.
    const watcher = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
    for (const each of [...this.node.children, this.node, statement]) watcher.observe(each);
  }

  /** A new step begins at its top, and a new line is brought into view. @param {string} step @param {number} line */
  showLine(step, line) {
    const place = `${step} ${line}`;
    if (place === this.#place) return;
    this.#place = place;
    this.#turned = false;
    const passages = [...this.prose.children];
    const now = line ? passages.find((each) => each.matches(`[data-line="${line}"]`)) : undefined;
    for (const each of passages) each.toggleAttribute("data-now", each === now);
    this.node.style.removeProperty("--slack");
    this.node.scrollTop = this.statement.scrollTop = 0;
    this.#fit();
  }

  #fit() {
    const { statement } = this;
    statement.style.removeProperty("--fit");
    for (const each of [statement, this.node]) narrowTables(each);
    shrink(statement, LEAST_STATEMENT, () => hiddenHeight(statement) > 1);
    this.#keepLineInView();
  }

  /** Earlier lines leave whole, so that none is cut in two. */
  #keepLineInView() {
    const [{ node }, now] = [this, this.prose.querySelector("[data-now]")];
    if (!now || this.#turned) return;
    node.style.removeProperty("--slack");
    const excess = hiddenHeight(node);
    if (excess > 1)
      this.#beginWith([...this.prose.children].find((each) => each === now || this.#topOf(each) >= excess) ?? now);
  }

  /** @param {Element} passage */
  #topOf(passage) {
    return passage.getBoundingClientRect().top - this.node.getBoundingClientRect().top + this.node.scrollTop;
  }

  /** @param {Element} passage */
  #beginWith(passage) {
    const { node } = this;
    node.style.removeProperty("--slack");
    node.style.setProperty("--slack", `${Math.max(this.#topOf(passage) - hiddenHeight(node), 0)}px`);
    node.scrollTop = this.#topOf(passage);
  }

  /** Go on to the first passage that is not all in view, and say whether there was any more. @param {number} way */
  turn(way) {
    const { scrollTop, clientHeight } = this.node;
    const cut = [...this.node.querySelectorAll(".rx-prose > *, p, li, tr")].find((each) => {
      const top = this.#topOf(each) - scrollTop;
      return top > 0.3 * clientHeight && top <= clientHeight && top + each.clientHeight > clientHeight + 8;
    });
    if (!scrolled(this.node, way)) return false;
    if (way > 0 && cut) this.#beginWith(cut);
    return (this.#turned = true);
  }
}

/** Scroll by most of its height, if it has more to show that way. @param {Element} node @param {number} way */
export function scrolled(node, way) {
  const from = node.scrollTop;
  if ((way > 0 ? hiddenHeight(node) - from : from) > 8) node.scrollTop += way * 0.8 * node.clientHeight;
  return node.scrollTop !== from;
}
