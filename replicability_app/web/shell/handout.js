// Every step's picture, question and answer, in a window that prints.
/** @import { Frame } from "../frame.d.ts" */
/** @import { Change, Transport, Values } from "../host.d.ts" */
import { button, el, setHtml, setText } from "../dom.js";
import { Look } from "../render/look.js";
import { pictureOf } from "./export.js";
import { openWindow } from "./windows.js";

/** @param {Frame} frame @param {Values} values @param {Pick<Transport, "ask">} transport */
export async function openHandout({ lesson }, values, transport) {
  const title = lesson?.title || "Handout";
  const { child, node } = openWindow(title, "rx-handout", "");
  const status = el("p", { role: "status" });
  node.append(el("header", {}, el("h1", {}, title), status, button("Print", () => child.print())));
  // Paper is light, whatever the theme of this page.
  const light = el("div", { class: "rx", hidden: "" });
  document.body.append(light);
  const frameAfter = async (/** @type {Change[]} */ ...changes) => {
    const { frame } = await transport.ask({ values, changes });
    if (!frame) throw new Error("a step could not be drawn");
    return frame;
  };
  try {
    const stops = lesson?.stops.slice(0, -1) ?? [];
    for (const [index, { change }] of stops.entries()) {
      setText(status, `Drawing step ${index + 1} of ${stops.length}…`);
      node.append(await stepOf(await frameAfter(change, { act: "reveal" }), Look.of(light)));
    }
    setText(status, "");
  } catch (error) {
    setText(status, `This handout is not complete: ${error instanceof Error ? error.message : error}.`);
  } finally {
    light.remove();
  }
}

/** @param {Frame} frame @param {Look} look */
async function stepOf(frame, look) {
  const [question, answer] = [el("div"), el("div", { class: "rx-answer" }, frame.verdict)];
  setHtml(question, frame.intro);
  if (frame.answer) setHtml(answer, frame.answer);
  const options = (frame.lesson?.options ?? []).map(({ html, state }) => {
    const item = el("li", { "data-option": state });
    setHtml(item, html);
    return item;
  });
  const section = el("section", {}, el("h2", {}, frame.heading?.title ?? ""), question, el("ul", {}, ...options));
  if (frame.panels.length) {
    const picture = await pictureOf("svg", { ...frame, verdict: "", answer: "", lesson: null }, "", frame.values, look);
    const alt = frame.panels.map((panel) => panel.description).join(" ");
    section.append(el("img", { src: `data:image/svg+xml,${encodeURIComponent(await picture.text())}`, alt }));
  }
  section.append(answer);
  return section;
}
