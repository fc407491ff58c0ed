// Steps on paper: asking Python for them, and the numbered figures of a printed article or handout.
/** @import { Chapter, Frame, Lesson } from "../frame.d.ts" */
/** @import { Change } from "../host.d.ts" */
/** @import { Channel } from "../transport/channel.js" */
import { el, setHtml, svgAddress } from "../dom.js";
import { onPaper } from "../sharing/export.js";
import { projected } from "./projection.js";

const FIGURE = { width: 800, height: 400 };

/** @param {Channel} channel @param {Change} request @returns {Promise<{frame: Frame, lesson: Lesson}>} */
export async function printed(channel, request) {
  let frame;
  do frame = await channel.askAside(request);
  while (frame.progress !== null);
  const lesson = /** @type {Lesson} */ (frame.parts["teaching/lesson.js"]);
  frame = projected(lesson, frame);
  return { lesson, frame: { ...frame, readouts: frame.readouts.filter(({ more }) => !more) } };
}

/** @param {Frame} frame */
export const describe = ({ panels }) => panels.map((panel) => panel.description).join(" ");

/**
 * Draw the picture of each chapter that has one.
 * @param {Channel} channel
 * @param {Chapter[]} chapters
 * @param {boolean} answers
 * @returns {AsyncGenerator<[Chapter, HTMLElement[]]>}
 */
export async function* withFigures(channel, chapters, answers) {
  let number = 0;
  for (const chapter of chapters) {
    await channel.settled(); // whoever is dragging comes first
    const { frame } = chapter.description
      ? await printed(channel, { act: "print", with: [chapter.step, answers] })
      : {};
    if (!frame?.panels.length) yield [chapter, []];
    else yield [chapter, [await figureOf(frame, chapter.title, ++number)]];
  }
}

/** @param {Frame} frame @param {string} title as HTML @param {number} number */
async function figureOf(frame, title, number) {
  const src = await svgAddress(new Blob([onPaper(frame, FIGURE.width, FIGURE.height)]));
  const named = el("span");
  const said = [frame.caption, ...frame.readouts.map(({ text, label }) => `${label}: ${text}`)];
  const caption = el(
    "figcaption",
    {},
    el("b", {}, `Figure ${number}.`),
    ` `,
    named,
    ` (${said.filter(Boolean).join("; ")})`.replace(" ()", ""),
  );
  setHtml(named, title);
  return el("div", { class: "rx-figure" }, el("figure", {}, el("img", { src, alt: describe(frame) }), caption));
}
