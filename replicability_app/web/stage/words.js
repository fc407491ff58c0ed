// The page's words: its heading above the picture, and its presets and mathematics below.
/** @import { Frame, PageInfo } from "../frame.d.ts" */
/** @import { Place, Values } from "../host.d.ts" */
/** @import { Slots } from "./slots.js" */
/** @import { Notices } from "./notices.js" */
import { button, el, prefersStillness, setAttributes, setHtml, setText } from "../dom.js";
import { copy } from "../sharing/clipboard.js";
import { linkTerms, wholeGlossary } from "./glossary.js";

const WHERE =
  "This runs in Python 3.11 or later, once the library is installed: pip install . in a clone of this project.";

/** The page that a link names as `/partition?d=3` or `partition?d=3`, if it names one. @param {Element} link */
export const routeIn = (link) => link.getAttribute("href")?.match(/^(?:\/(?!\/)|(?=[a-z-]+(?:[?#]|$)))(.*)/)?.[1];

export class Words {
  #title = el("h1", { dir: "auto" });
  #intro = el("div", { class: "rx-intro", "data-region": "intro", "aria-live": "polite" });
  #about = el("section");
  #worked = el("div", { class: "rx-worked", "data-region": "worked" });
  #code = el("code");
  #prose;
  #appendix;
  /** Whether the current numbers and their code, far below the picture, can be seen. */
  inView = false;

  /** @param {PageInfo} page @param {Place["route"]} route @param {(settings: Values) => void} onPreset @param {Notices} notices @param {Slots} slots */
  constructor(page, route, onPreset, notices, slots) {
    this.page = page;
    this.route = route;
    this.#prose = slots.at("prose");
    const column = el("div", { class: "rx-column" }, this.#prose, slots.at("heading"));
    this.above = el("header", {}, this.#title, slots.at("title"), column);
    this.#showHeading(page, page.intro);

    const presets = page.presets.map(({ label, settings }) => button(label, () => onPreset(settings)));
    const tries = el(
      "details",
      { class: "rx-presets", "data-region": "presets" },
      el("summary", {}, page.presets_title),
      el("div", {}, ...presets, slots.at("presets")),
    );
    const [first, ...rest] = page.sections.map(({ title, html }) =>
      el("section", {}, el("h2", {}, title), this.filled(el("div"), html)),
    );
    const listing = el("pre", { tabindex: 0, role: "group", "aria-label": "Python code" }, this.#code);
    const copyCode = async () =>
      (await copy(Promise.resolve(this.#code.textContent ?? ""), details))
        ? notices.confirm("Code copied.")
        : notices.show(["Copying was refused. Select the code instead."]);
    const details = el(
      "details",
      {},
      el("summary", {}, "Python that reproduces these numbers"),
      el("p", {}, WHERE),
      listing,
    );
    details.append(button("Copy the code", copyCode, { "data-action": "copy-code" }));
    this.#appendix = el(
      "div",
      { class: "rx-appendix", "data-region": "appendix" },
      el("h3", {}, "With the current numbers"),
      this.#worked,
      details,
    );
    this.below = el(
      "div",
      { class: "rx-words", "data-region": "words" },
      this.#about,
      tries,
      first ?? "",
      this.#appendix,
      ...rest,
      wholeGlossary(page.terms),
    );

    const descend = () => {
      tries.open = true;
      this.below.scrollIntoView({ block: "start", behavior: prefersStillness() ? "instant" : "smooth" });
      tries.querySelector("button")?.focus({ preventScroll: true });
    };
    this.cue = button(`${page.presets_title}, and more ↓`, descend, {
      class: "rx-cue",
      "data-action": "below",
    });
  }

  /** Hear when `inView` changes. @param {() => void} onChange @param {AbortSignal} signal */
  watch(onChange, signal) {
    const watcher = new IntersectionObserver((entries) => {
      this.inView = Boolean(entries.at(-1)?.isIntersecting);
      onChange();
    });
    watcher.observe(this.#appendix);
    signal.addEventListener("abort", () => watcher.disconnect());
  }

  /** Fill an element with Markdown that Python has rendered. @param {HTMLElement} node @param {string} html */
  filled(node, html) {
    if (!setHtml(node, html)) return node;
    for (const link of node.querySelectorAll("a[href]")) {
      const route = routeIn(link);
      if (route !== undefined) link.setAttribute("href", this.route(route));
    }
    for (const link of node.querySelectorAll("a[href^=http]"))
      setAttributes(link, { target: "_blank", rel: "noreferrer" });
    for (const table of node.querySelectorAll("table")) table.tabIndex = 0; // on a phone it scrolls
    linkTerms(node, this.page.terms);
    return node;
  }

  /** A question stands above the picture, and an introduction below it. @param {{title: string, html?: string}} heading @param {string} html */
  #showHeading(heading, html, asking = false) {
    if (asking && !this.above.contains(this.#intro)) this.#prose.after(this.#intro);
    if (!asking && this.#intro.parentElement !== this.#about) this.#about.append(this.#intro);
    setHtml(this.#title, heading.html || el("b", {}, heading.title).innerHTML);
    this.filled(this.#intro, html);
  }

  /** @param {Frame} frame */
  show({ heading, worked, code }) {
    this.#showHeading(heading ?? this.page, (heading ?? this.page).intro, Boolean(heading?.question));
    setAttributes(this.above, { "data-lesson": Boolean(heading?.question) });
    setText(this.#worked, worked.join("\n"));
    setText(this.#code, code);
  }
}
