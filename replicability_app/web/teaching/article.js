// A lecture as one scrolling article. The picture follows the passage that is being read.
/** @import { Article, Chapter } from "../frame.d.ts" */
/** @import { Mount } from "../stage/part.d.ts" */
import { button, el, setAttributes, setHidden, setHtml } from "../dom.js";
import { loadEngine } from "../typeset.js";
import { chapterOf } from "./prose.js";

/** @type {Mount<Article>} */
export function mount(stage) {
  const node = el("article", { class: "rx-article", "data-region": "article", tabindex: 0 });
  stage.place("left", node);
  let [edition, followed, asked] = ["", "", ""];
  let scrolled = -1; // where it was put by a jump. Only a reader's own scrolling moves the picture.
  /** @type {HTMLElement[]} each section, and each of its passages */
  let places = [];
  /** @type {HTMLElement | undefined} the one that the picture shows */
  let here;
  /** @type {Map<string, (chapter: Chapter) => void>} */
  let updates = new Map();

  const offset = () => node.scrollTop - node.getBoundingClientRect().top;
  const stepOf = (/** @type {HTMLElement} */ place) => /** @type {HTMLElement} */ (place.closest("section"));

  /** @param {HTMLElement} place */
  function follow(place) {
    here = place;
    const section = stepOf(place);
    const last = /** @type {HTMLElement[]} */ ([...section.querySelectorAll("[data-line]")]).at(-1);
    const line = Number((place.matches("details") ? last : place)?.dataset.line ?? 0);
    const where = [section.dataset.step, line, Boolean(section.querySelector("details[open]"))];
    if (String(where) === followed) return;
    followed = String(where);
    stage.player.finish();
    stage.send({ act: "visit", with: where });
  }

  /** The line of sight is a little above the middle of what can be seen of the text. */
  function onScroll() {
    if (node.hidden || Math.abs(offset() - scrolled) < 2) return;
    scrolled = -1;
    const top = coveredTop();
    const sight = top + 0.35 * (innerHeight - top);
    const place = places.findLast((each) => each.getBoundingClientRect().top < sight) ?? places[0];
    if (place && stage.idle) follow(place);
    else if (place) stage.channel.settled().then(onScroll);
  }

  /** On a phone the picture stays above the text. */
  function coveredTop() {
    const picture = stage.screen.querySelector("[data-region=pictures]");
    const above = picture && getComputedStyle(picture).position === "sticky";
    return above ? parseFloat(getComputedStyle(picture).top) + picture.clientHeight : 0;
  }

  /** @param {Element} target */
  function jump(target) {
    const scroller = node.scrollHeight > node.clientHeight + 2 ? node : null;
    if (scroller) scroller.scrollTop += target.getBoundingClientRect().top - node.getBoundingClientRect().top;
    else {
      /** @type {HTMLElement} */ (target).style.scrollMarginTop = `${coveredTop()}px`;
      target.scrollIntoView();
    }
    scrolled = offset();
  }

  /** @param {Article} article */
  function write({ title, chapters, step }) {
    const sections = chapters.map((chapter) => chapterOf(chapter, (part, html) => stage.filled(part, html)));
    updates = new Map(chapters.map((chapter, index) => [chapter.step, sections[index].update]));
    const entries = chapters.map((chapter, index) => {
      const { node: section, details } = sections[index];
      details.addEventListener("toggle", () => follow(details));
      const entry = button("", () => (jump(section), follow(section)), { class: "rx-entry-link" });
      setHtml(entry, chapter.title);
      return el("li", {}, entry);
    });
    const contents = el(
      "details",
      { "data-region": "contents" },
      el("summary", {}, "Contents"),
      el("ol", {}, ...entries),
    );
    node.replaceChildren(el("h1", {}, title), contents, ...sections.map((each) => each.node));
    places = /** @type {HTMLElement[]} */ ([...node.querySelectorAll("section, [data-line], section > details")]);
    const named = asked && node.querySelector(`[id="${CSS.escape(asked)}"]`);
    const start = named || sections[chapters.findIndex((each) => each.step === step)]?.node;
    asked = "";
    scrolled = offset();
    here = undefined;
    if (!(start instanceof HTMLElement) || start === places[0]) return;
    here = start;
    // Formulas change the heights above it.
    const land = () => (jump(start), named && follow(stepOf(start)));
    loadEngine()
      .then(() => document.fonts.ready)
      .finally(() => requestAnimationFrame(land));
  }

  asked = new URLSearchParams(stage.host.place.query).has("step") ? "" : stage.address.anchor;
  addEventListener("scroll", onScroll, { capture: true, passive: true, signal: stage.signal });
  // Present, or a turned phone, sets the text anew. The reader keeps their place.
  let width = 0;
  const watcher = new ResizeObserver(([{ contentRect }]) => {
    if (width && contentRect.width && contentRect.width !== width && here && here !== places[0]) jump(here);
    width = contentRect.width;
  });
  watcher.observe(node);
  stage.signal.addEventListener("abort", () => watcher.disconnect());
  node.addEventListener("click", ({ target }) => {
    const passage = target instanceof Element && !target.closest("a, button") && target.closest("[data-line]");
    if (passage instanceof HTMLElement) follow(passage);
  });

  return {
    received(article) {
      setHidden(node, !article);
      setAttributes(stage.screen, { "data-reading": Boolean(article) });
      if (!article) return void (edition = "");
      if (article.chapters.length && article.edition !== edition) write(article);
      if (article.chapters.length) edition = article.edition;
      stage.channel.setLocally("has", edition);
      if (article.edition !== edition) stage.channel.send(); // as after a reload
    },
    draw(article) {
      if (article?.live) updates.get(article.live.step)?.(article.live);
      const now = `section[data-step="${CSS.escape(article?.step ?? "")}"] [data-line="${article?.line}"]`;
      const current = article?.line ? node.querySelector(now) : null;
      if (current?.hasAttribute("data-now")) return;
      node.querySelector("[data-now]")?.removeAttribute("data-now");
      current?.toggleAttribute("data-now");
    },
  };
}
