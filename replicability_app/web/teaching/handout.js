// The article with each step's picture, in a window that prints, with or without the answers.
/** @import { Article, Frame, Lesson } from "../frame.d.ts" */
/** @import { Channel } from "../transport/channel.js" */
import { button, el, setHtml, setText, svgAddress } from "../dom.js";
import { Look } from "../render/look.js";
import { pictureOf } from "../sharing/export.js";
import { setMacros } from "../typeset.js";
import { chapterOf } from "./prose.js";
import { openWindow } from "./windows.js";

/** @param {Lesson} lesson @param {Channel} channel */
export async function openHandout(lesson, channel) {
  const title = lesson.title || "Handout";
  const { child, node } = openWindow(title, "rx-handout", "");
  const status = el("p", { role: "status" });
  const answers = el("input", { type: "checkbox", "data-action": "answers" });
  const body = el("div");
  const print = button("Print", () => child.print());
  node.append(el("header", {}, el("h1", {}, title), status, el("label", {}, answers, " With answers"), print), body);
  setMacros(node, lesson.macros);
  let run = 0;
  const write = async () => {
    const mine = ++run;
    // Paper is light, whatever the theme of this page.
    const light = el("div", { class: "rx", hidden: "" });
    document.body.append(light);
    try {
      const { parts } = await channel.askAside({ act: "send-all" }, { view: "read" });
      const { chapters } = /** @type {Article} */ (parts["teaching/article.js"]);
      if (mine === run) body.replaceChildren();
      for (const [index, chapter] of chapters.entries()) {
        setText(status, `Drawing step ${index + 1} of ${chapters.length}…`);
        const printing = { act: "print", with: [chapter.step, answers.checked] };
        const frame = chapter.description && (await channel.askAside(printing));
        const picture = frame && frame.panels.length ? [await imageOf(frame, Look.of(light))] : [];
        if (mine !== run) return;
        const { node: section, details, described } = chapterOf(chapter, setHtml);
        described.remove(); // the picture has it
        section.append(...picture, ...(answers.checked && details.parentNode ? [details] : []));
        if (answers.checked) details.open = true;
        else details.remove();
        body.append(section);
      }
      setText(status, "");
    } catch (error) {
      setText(status, `This handout is not complete: ${error instanceof Error ? error.message : error}.`);
    } finally {
      light.remove();
    }
  };
  answers.addEventListener("change", write);
  await write();
}

/** @param {Frame} frame @param {Look} look */
async function imageOf(frame, look) {
  const picture = await pictureOf("svg", { ...frame, verdict: "", answer: "", heading: null }, "", frame.values, look);
  const alt = frame.panels.map((panel) => panel.description).join(" ");
  return el("img", { src: await svgAddress(picture), alt });
}
