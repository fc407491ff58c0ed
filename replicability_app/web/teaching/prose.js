// A step's paragraphs, statements and lines of proof: on a slide, in the article and on paper.
/** @import { Chapter, Paragraph } from "../frame.d.ts" */
import { KeyedList, el, setAttributes, setHidden, setHtml, setText } from "../dom.js";

/** @typedef {(node: HTMLElement, html: string) => unknown} Fill */

/** @param {Fill} fill @returns {KeyedList<Paragraph>} */
export function proseList(fill, region = "prose") {
  return new KeyedList(
    el("div", { class: `rx-prose${region === "prose" ? "" : ` rx-${region}`}`, "data-region": region }),
    (_, index) => String(index),
    () => {
      const [heading, words] = [el("h3"), el("div")];
      const node = el("div", {}, heading, words);
      return {
        node,
        update({ kind, heading: title, anchor, html, line }) {
          setAttributes(node, { "data-kind": kind, "data-line": line, "data-anchor": anchor });
          if (anchor && kind === "statement") heading.id = anchor;
          else heading.removeAttribute("id");
          setHidden(heading, !title);
          setHtml(heading, title);
          fill(words, html);
        },
      };
    },
  );
}

/** `update` writes the same chapter with other numbers. @param {Chapter} chapter @param {Fill} fill */
export function chapterOf(chapter, fill) {
  const filled = (/** @type {HTMLElement} */ node, /** @type {string} */ html) => (fill(node, html), node);
  const [prose, told] = [proseList(fill), el("div", { "data-region": "answer" })];
  const described = el("p", { class: "rx-unseen", "data-region": "description" });
  const update = (/** @type {Chapter} */ { paragraphs, options, answer, description }) => {
    setText(described, description && `The picture: ${description}`);
    const right = options.filter(({ state }) => state).map(({ html }) => `<p><b>${html}</b></p>`);
    prose.show([...paragraphs]);
    fill(told, right.join("") + answer);
  };
  update(chapter);
  const choices = chapter.options.map(({ html }) => filled(el("li"), html));
  const details = el("details", { class: "rx-answer" }, el("summary", {}, "Answer"), told);
  const node = el(
    "section",
    { "data-step": chapter.step },
    ...(chapter.title ? [filled(el("h2", { dir: "auto" }), chapter.title)] : []),
    described,
    prose.node,
    filled(el("div"), chapter.question),
    ...(choices.length ? [el("ul", {}, ...choices)] : []),
    ...(told.innerHTML ? [details] : []),
  );
  // Among the words themselves, where a browser can keep it on their page.
  const addFigures = (/** @type {HTMLElement[]} */ figures) =>
    (chapter.question || choices.length ? node : prose.node).append(...figures);
  return { node, details, described, update, addFigures };
}
