// The article with each step's picture, in a window that prints, with or without the answers.
/** @import { Article, Lesson } from "../frame.d.ts" */
/** @import { Channel } from "../transport/channel.js" */
import { button, el, setHtml, setText } from "../dom.js";
import { wordsOf } from "../sharing/formula-text.js";
import { setMacros } from "../typeset.js";
import { withFigures } from "./printing.js";
import { chapterOf } from "./prose.js";
import { openWindow } from "./windows.js";

/** @param {Lesson} lesson @param {Channel} channel */
export async function openHandout(lesson, channel) {
  const { child, node } = openWindow("Handout", "rx-handout", "");
  const [title, byline, status, body] = [el("h1"), el("div"), el("p", { role: "status" }), el("div")];
  const answers = el("input", { type: "checkbox", "data-action": "answers" });
  const print = button("Print", () => child.print());
  node.append(el("header", {}, title, status, el("label", {}, answers, " With answers"), print), byline, body);
  setMacros(node, lesson.macros);
  setHtml(title, lesson.title || "Handout");
  let run = 0;
  const write = async () => {
    const mine = ++run;
    body.replaceChildren();
    setText(status, "Drawing…");
    try {
      const { parts } = await channel.askAside({ act: "send-all", with: answers.checked }, { view: "read" });
      const article = /** @type {Article} */ (parts["teaching/article.js"]);
      setHtml(byline, article.byline);
      for await (const [chapter, figures] of withFigures(channel, [...article.chapters], answers.checked)) {
        if (mine !== run) return;
        const { node: section, details, described, addFigures } = chapterOf(chapter, setHtml);
        described.remove(); // the picture has it
        details.open = true;
        addFigures(figures);
        if (details.parentNode) section.append(details);
        body.append(section);
      }
      setText(status, "");
    } catch (error) {
      setText(status, `This handout is not complete: ${error instanceof Error ? error.message : error}.`);
    }
  };
  answers.addEventListener("change", write);
  await write();
  child.document.title = (await wordsOf(lesson.title, lesson.macros)) || "Handout";
}
