// Terms that open their definitions, by tap or key.
/** @import { Term } from "../frame.d.ts" */
import { button, el, popUp, setHtml } from "../dom.js";

/** @param {Term} term */
function definition({ html }) {
  const node = el("div");
  setHtml(node, html);
  return node;
}

/** Turn each link to "#id" into a button that defines that term. @param {HTMLElement} node @param {Term[]} terms */
export function linkTerms(node, terms) {
  for (const link of node.querySelectorAll("a[href^='#']:not([data-reference])")) {
    const term = terms.find(({ name }) => `#${name}` === link.getAttribute("href"));
    const words = link.textContent ?? "";
    const open = () => {
      if (!term) return;
      const dialog = popUp(
        node.closest(".rx-screen, .rx-words") ?? node,
        term.title,
        el("h2", {}, term.title),
        definition(term),
        button("Close", () => dialog.close()),
      );
      dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
    };
    link.replaceWith(
      term ? button(words, open, { class: "rx-term", "data-term": term.name, "aria-haspopup": "dialog" }) : words,
    );
  }
}

/** @param {Term[]} terms */
export const wholeGlossary = (terms) =>
  el(
    "details",
    { class: "rx-glossary" },
    el("summary", {}, "Glossary"),
    el("dl", {}, ...terms.flatMap((term) => [el("dt", {}, term.title), el("dd", {}, definition(term))])),
  );
