// A lecture as one scrolling article. The picture follows the passage that is being read.
/** @import { Article, Chapter, Frame } from "../frame.d.ts" */
/** @import { Change } from "../host.d.ts" */
/** @import { Mount } from "../stage/part.d.ts" */
/** @import { Stage } from "../stage/stage.js" */
import { button, el, plainText, setAttributes, setHidden, setHtml } from "../dom.js";
import { withFigures } from "./printing.js";
import { chapterOf } from "./prose.js";
import { Sight } from "./sight.js";
import { markTrail, onReturn, referenceAt, returnButton } from "./trail.js";

const MODULE = "teaching/article.js";
const LINE_SHARE = 0.2; // a line of a proof lands this far down, under the one before it

/** @type {Mount<Article>} */
export const mount = (stage) => new ArticlePart(stage);

/** The numbers of a chapter's results, such as "Lemma 3.5". @param {Chapter} chapter */
const resultsOf = ({ paragraphs }) =>
  paragraphs.flatMap(({ kind, heading }) => (kind === "statement" && plainText(heading).match(/^\w+ [\w.]*\w/)) || []);

class ArticlePart {
  #title = el("h1");
  #byline = el("div");
  #entries = el("ol");
  #contents = el("details", { "data-region": "contents" }, el("summary", {}, "Contents"));
  #text = el("div");
  #node = el("article", { class: "rx-article rx-printed", "data-region": "article", tabindex: 0 });
  /** @type {Map<string, ReturnType<typeof chapterOf>>} */
  #chapters = new Map();
  /** @type {HTMLElement[]} each section, and each of its passages */
  #places = [];
  /** @type {HTMLElement | undefined} the one that the picture shows */
  #here;
  /** @type {WeakSet<Change>} */
  #own = new WeakSet();
  #edition = "";
  #followed = "";
  #anchor;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.returning = returnButton(stage);
    // On a phone the page's own are at the foot, and to scroll there would lose the place.
    const tools = el(
      "div",
      { class: "rx-buttons", onclick: () => (this.#contents.open = false) },
      button("Slides from here", () => stage.send({ set: { view: "steps" } })),
      button("Link to here", () => stage.tools.copyLink()),
    );
    this.#contents.append(el("div", {}, tools, this.#entries));
    const bar = el("nav", { "aria-label": "In this article" }, this.#contents, this.returning.node);
    this.#node.append(this.#title, this.#byline, bar, this.#text);
    stage.place("left", this.#node);
    this.sight = new Sight(stage, this.#node, bar, this.#text, (line) =>
      this.#follow(this.#places.findLast((each) => each.getBoundingClientRect().top < line) ?? this.#places[0]),
    );
    this.#anchor = new URLSearchParams(stage.host.place.query).has("step") ? "" : stage.anchor;
    this.#text.addEventListener("click", (event) => this.#clicked(event));
    onReturn(stage, (place, passage) => this.#node.hidden || this.#returned(place, passage));
    history.scrollRestoration = "manual"; // the place is in the link
    stage.signal.addEventListener("abort", () => (history.scrollRestoration = "auto"));
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    const [target, named] = [/** @type {Element} */ (event.target), this.#named(referenceAt(event))];
    const place = target.closest("summary") ? target.closest("details") : target.closest("[data-line]");
    if (named) this.#jump(named, target.closest("[data-line], section"));
    else if (place instanceof HTMLElement && !target.closest("a, button")) setTimeout(() => this.#follow(place)); // once it has opened
  }

  /** @param {string} anchor */
  #named(anchor) {
    const found = (/** @type {string} */ name) => this.#text.querySelector(`[${name}="${CSS.escape(anchor)}"]`);
    const target = anchor ? (found("data-anchor") ?? found("data-step")) : null;
    return /** @type {HTMLElement | null} */ (target?.closest("[data-line], details, section") ?? null);
  }

  /** @param {HTMLElement} place @param {Element | null | undefined} from */
  #jump(place, from) {
    markTrail(
      this.stage,
      this.#places.findIndex((each) => each === from),
    );
    this.returning.show(true);
    this.#goTo(place);
  }

  /** @param {HTMLElement} place */
  #goTo(place, share = 0) {
    if (place instanceof HTMLDetailsElement) place.open = true;
    this.#follow(place);
    this.sight.show(place, share);
  }

  /** @param {[string, number, boolean] | null} place @param {number} [passage] */
  #returned(place, passage = -1) {
    const anchor = this.stage.host.place.current().hash.slice(1); // to which the browser is about to scroll in its own way
    if (anchor) return requestAnimationFrame(() => (this.sight.showColumn(), this.#goToAnchor(anchor)));
    const target = this.#places[passage] ?? (place && this.#placeAt(...place));
    if (target) this.#goTo(target, LINE_SHARE);
  }

  /** It then leaves the address, which would be wrong after any scroll, and could not be asked for again. @param {string} anchor */
  #goToAnchor(anchor) {
    const place = this.#named(anchor);
    this.stage.host.place.dropAnchor();
    if (place) this.#goTo(place);
    return place;
  }

  /** @param {string} step @param {number} line @param {boolean} revealed */
  #placeAt(step, line, revealed) {
    const { node, details } = this.#chapters.get(step) ?? [...this.#chapters.values()].at(-1) ?? {};
    if (details) details.open = revealed;
    const passage = revealed && details?.parentNode ? details : line && node?.querySelector(`[data-line="${line}"]`);
    return /** @type {HTMLElement | undefined} */ (passage || node);
  }

  /** Have the picture show a place. @param {HTMLElement | undefined} place */
  #follow(place) {
    const section = place?.closest("section");
    if (!place || !section) return;
    this.sight.note((this.#here = place));
    const open = Boolean(section.querySelector("details[open]"));
    const last = /** @type {HTMLElement[]} */ ([...section.querySelectorAll("[data-line]")]).at(-1);
    const where = [
      section.dataset.step,
      Number((open || place.matches("details") ? last : place)?.dataset.line ?? 0),
      open,
    ];
    if (String(where) === this.#followed) return;
    this.#followed = String(where);
    const change = { act: "go", with: where };
    this.#own.add(change);
    this.stage.player.finish();
    this.stage.sendLatest(change);
  }

  /** @param {Article} article */
  #write({ title, byline, chapters, edition }) {
    const fill = (/** @type {HTMLElement} */ part, /** @type {string} */ html) => this.stage.filled(part, html);
    this.#edition = edition;
    this.#chapters = new Map(chapters.map((chapter) => [chapter.step, chapterOf(chapter, fill)]));
    const sections = [...this.#chapters.values()].map(({ node }) => node);
    const entries = chapters.map((chapter, index) => {
      const go = () => ((this.#contents.open = false), this.#jump(sections[index], this.#here));
      const [entry, words] = [button("", go, { class: "rx-entry-link" }), el("span")];
      setHtml(words, chapter.title || `Step ${index + 1}`);
      entry.append(words, " ", el("small", {}, resultsOf(chapter).join(", ")));
      return el("li", {}, entry);
    });
    setHtml(this.#title, title);
    fill(this.#byline, byline);
    this.#entries.replaceChildren(...entries);
    this.#text.replaceChildren(...sections);
    this.#places = /** @type {HTMLElement[]} */ ([
      ...this.#text.querySelectorAll("section, [data-line], section > details"),
    ]);
    this.#followed = "";
    this.#addFigures([...chapters]).catch(() => {}); // the words still print
  }

  /** They show only on paper. A browser prints at once, so they must be there before it is asked to. @param {Chapter[]} chapters */
  async #addFigures(chapters) {
    const written = this.#chapters;
    for await (const [{ step }, figures] of withFigures(this.stage.channel, chapters, false)) {
      if (written !== this.#chapters || this.stage.signal.aborted) return;
      written.get(step)?.addFigures(figures);
    }
  }

  /** Bring the text to where the picture is. @param {Article} article */
  #land({ step, line, revealed }) {
    const anchor = this.#anchor;
    this.#anchor = "";
    this.#followed = String([step, line, revealed]);
    if (anchor && this.#goToAnchor(anchor)) return;
    const place = (this.#here = this.#placeAt(step, line, revealed));
    if (!place) return;
    const top = place === this.#places[0] ? this.#title : place;
    this.sight.show(top, place.matches("section") ? 0 : LINE_SHARE);
  }

  /** As after a reload, or once the file has been edited. @param {string} edition */
  async #fetch(edition) {
    this.#edition = edition;
    try {
      const whole = /** @type {Article} */ ((await this.stage.channel.askAside({ act: "send-all" })).parts[MODULE]);
      const now = /** @type {Article | undefined} */ (this.stage.frame?.parts[MODULE]);
      if (now) (this.#write(whole), this.#land(now), this.draw(now));
    } catch {
      this.#edition = ""; // the next frame brings another try
    }
  }

  /** @param {Article | null} article @param {Frame} _ @param {Change[]} changes */
  received(article, _, changes) {
    setHidden(this.#node, !article);
    setAttributes(this.stage.screen, { "data-reading": Boolean(article) });
    if (!article) return void (this.#followed = "");
    if (article.edition !== this.#edition) {
      if (!article.chapters.length) return void this.#fetch(article.edition);
      this.#write(article);
    }
    const sent = changes.some((change) => change.act === "go" && !this.#own.has(change)); // as by the list at the foot
    const elsewhere = String([article.step, article.line, article.revealed]) !== this.#followed;
    if (sent) this.sight.showColumn();
    if (this.#places.length && (sent || (elsewhere && (this.stage.idle || !this.#followed)))) this.#land(article);
  }

  /** @param {Article | null} article */
  draw(article) {
    if (!article) return;
    if (article.live) this.#chapters.get(article.step)?.update(article.live);
    this.returning.show(true);
    const section = this.#chapters.get(article.step)?.node;
    const current = article.line ? section?.querySelector(`[data-line="${article.line}"]`) : null;
    if (current?.hasAttribute("data-now")) return;
    this.#node.querySelector("[data-now]")?.removeAttribute("data-now");
    current?.toggleAttribute("data-now");
  }
}
