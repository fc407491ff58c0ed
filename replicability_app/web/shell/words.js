// The page's words: its heading above the picture, and its presets and mathematics below.
/** @import { Frame, Page } from "../frame.d.ts" */
/** @import { Place, Values } from "../host.d.ts" */
/** @import { Notices } from "./notices.js" */
import { button, el, prefersStillness, setAttributes, setHtml, setText } from "../dom.js";
import { copy } from "./clipboard.js";
import { linkTerms, wholeGlossary } from "./glossary.js";

const WHERE = "This runs in Python 3.11 or later, once the library is installed: pip install . in a clone of this project.";

export class Words {
  #title = el("h1");
  #intro = el("div", { class: "rx-intro", "aria-live": "polite" });
  #worked = el("div", { class: "rx-worked" });
  #code = el("code");

  /** @param {Page} page @param {Place["route"]} route @param {(settings: Values) => void} onPreset @param {Notices} notices @param {HTMLElement} options @param {HTMLElement} stops */
  constructor(page, route, onPreset, notices, options, stops) {
    this.page = page;
    this.route = route;
    this.above = el("header", {}, this.#title, this.#intro, options);
    this.#showHeading(page.title, page.intro);

    const presets = page.presets.map(({ label, settings }) => button(label, () => onPreset(settings)));
    const tries = el("div", { class: "rx-presets" }, el("h2", {}, page.presets_title), ...presets, stops);
    const [first, ...rest] = page.sections.map(({ title, html }) => el("section", {}, el("h2", {}, title), this.filled(el("div"), html)));
    const listing = el("pre", { tabindex: 0, role: "group", "aria-label": "Python code" }, this.#code);
    const copyCode = async () =>
      (await copy(Promise.resolve(this.#code.textContent ?? ""), details)) ? notices.confirm("Code copied.") : notices.show(["Copying was refused. Select the code instead."]);
    const details = el("details", {}, el("summary", {}, "Python that reproduces these numbers"), el("p", {}, WHERE), listing);
    details.append(button("Copy the code", copyCode, { "data-action": "copy-code" }));
    const appendix = el("div", { class: "rx-appendix" }, el("h3", {}, "With the current numbers"), this.#worked, details);
    this.below = el("div", { class: "rx-words" }, tries, first, appendix, ...rest, wholeGlossary(page.terms));

    const descend = () => {
      tries.scrollIntoView({ block: "start", behavior: prefersStillness() ? "instant" : "smooth" });
      tries.querySelector("button")?.focus({ preventScroll: true });
    };
    this.cue = button(`${page.presets_title}, and the mathematics ↓`, descend, { class: "rx-cue", "data-action": "below" });
  }

  /** Fill an element with Markdown that Python has rendered. @param {HTMLElement} node @param {string} html */
  filled(node, html) {
    if (!setHtml(node, html)) return node;
    for (const link of node.querySelectorAll("a[href^='/']")) link.setAttribute("href", this.route(link.getAttribute("href")?.slice(1) ?? ""));
    for (const link of node.querySelectorAll("a[href^=http]")) setAttributes(link, { target: "_blank", rel: "noreferrer" });
    for (const table of node.querySelectorAll("table")) table.tabIndex = 0; // on a phone it scrolls
    linkTerms(node, this.page.terms);
    return node;
  }

  /** @param {string} title @param {string} html */
  #showHeading(title, html) {
    setText(this.#title, title);
    this.filled(this.#intro, html);
  }

  /** @param {Frame} frame */
  show({ heading, intro, lesson, worked, code }) {
    this.#showHeading((heading ?? this.page).title, heading ? intro : this.page.intro);
    setAttributes(this.above, { "data-lesson": Boolean(lesson) });
    setText(this.#worked, worked.join("\n"));
    setText(this.#code, code);
  }
}
