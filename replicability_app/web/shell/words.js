// The page's words: its heading above the picture, and its presets and mathematics below.
/** @import { Frame, Page } from "../frame.d.ts" */
/** @import { Place, Values } from "../host.d.ts" */
import { button, el, setAttributes, setText } from "../dom.js";

/** Make an element of the page's own Markdown, which Python has rendered. @param {"p" | "div"} tag @param {string} html @param {Place["route"]} route */
function rendered(tag, html, route) {
  const node = Object.assign(el(tag), { innerHTML: html });
  for (const link of node.querySelectorAll("a[href^='/']")) link.setAttribute("href", route(link.getAttribute("href")?.slice(1) ?? ""));
  for (const table of node.querySelectorAll("table")) table.tabIndex = 0; // on a phone it scrolls
  return node;
}

export class Words {
  #worked = el("div", { class: "rx-worked" });
  #code = el("code");
  #question = el("p", { "aria-live": "polite" });

  /** @param {Page} page @param {Place["route"]} route @param {(settings: Values) => void} onPreset */
  constructor(page, route, onPreset) {
    this.page = page;
    this.title = el("h1", {}, page.title);
    this.intro = rendered("p", page.intro, route);
    this.above = el("header", {}, this.title, this.intro, this.#question);

    const presets = page.presets.map(({ label, settings }) => button(label, () => onPreset(settings)));
    const [first, ...rest] = page.sections.map(({ title, html }) => el("section", {}, el("h2", {}, title), rendered("div", html, route)));
    const listing = el("pre", { tabindex: 0, role: "group", "aria-label": "Python code" }, this.#code);
    const details = el("details", {}, el("summary", {}, "Python that reproduces these numbers"), listing);
    const appendix = el("div", { class: "rx-appendix" }, el("h3", {}, "With the current numbers"), this.#worked, details);
    this.below = el("div", { class: "rx-words" }, el("div", { class: "rx-presets" }, el("h2", {}, page.presets_title), ...presets), first, appendix, ...rest);
  }

  /** @param {Frame} frame */
  show({ heading, lesson, worked, code }) {
    setText(this.title, (heading ?? this.page).title);
    setText(this.#question, heading?.intro ?? "");
    this.intro.hidden = Boolean(heading);
    setAttributes(this.above, { "data-lesson": Boolean(lesson) });
    setText(this.#worked, worked.join("\n"));
    setText(this.#code, code);
  }
}
