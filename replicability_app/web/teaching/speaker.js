// The second window: notes, the answer, the next step and a clock. Its keys drive the first.
/** @import { Frame, Lesson } from "../frame.d.ts" */
import { pressOnce } from "../controls/press-once.js";
import { moveOf } from "./clicker.js";
import { button, el, setHtml, setText } from "../dom.js";
import { setMacros } from "../typeset.js";
import { openWindow } from "./windows.js";

/** @param {number} seconds */
export const elapsed = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export class SpeakerWindow {
  #title = el("h1");
  #state = el("p");
  #parts = { question: el("div"), notes: el("div"), answer: el("div"), coming: el("div") };
  #child;
  #node;

  /** @param {(move: "next" | "back") => void} onMove @param {() => void} onClose */
  constructor(onMove, onClose) {
    const { child, node } = openWindow("Speaker's notes", "rx-speaker", "popup,width=820,height=640");
    this.#child = child;
    this.#node = node;
    let began = Date.now();
    const clock = button("0:00", () => (began = Date.now()), { title: "Start the clock again", role: "timer" });
    const tick = child.setInterval(() => setText(clock, elapsed((Date.now() - began) / 1000)), 250);
    const moves = el(
      "div",
      { class: "rx-buttons", "data-once": "" },
      button("← Back", () => onMove("back")),
      button("Next →", () => onMove("next"), { class: "rx-button rx-primary" }),
    );
    pressOnce(node);
    const names = { question: "On the screen", notes: "Notes", answer: "The answer", coming: "Next step" };
    const sections = Object.entries(this.#parts).map(([name, part]) =>
      el("section", { "data-speaker": name }, el("h2", {}, names[/** @type {keyof typeof names} */ (name)]), part),
    );
    node.append(el("header", {}, el("div", {}, this.#title, this.#state), moves, clock), ...sections);
    child.addEventListener("keydown", (event) => {
      const move = moveOf(event.key, {
        typing: event.ctrlKey || event.altKey || event.metaKey,
        onControl: false,
        presenting: true,
      });
      if (!move) return;
      event.preventDefault();
      if (!event.repeat) onMove(move);
    });
    child.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
    child.addEventListener("pagehide", () => (child.clearInterval(tick), onClose()));
  }

  /** @param {Frame} frame @param {Lesson} lesson */
  show({ heading }, lesson) {
    setMacros(this.#node, lesson.macros);
    setHtml(this.#title, heading?.html ?? "");
    const answer = lesson.revealed ? "The class sees the answer." : "The answer is still hidden.";
    setText(this.#state, [lesson.count, lesson.speaker?.answer && answer].filter(Boolean).join(" · "));
    const newest = [...lesson.statement, ...lesson.paragraphs].filter(({ line }) => line === lesson.line);
    setHtml(this.#parts.question, newest.map(({ html }) => html).join("") + (heading?.intro ?? ""));
    for (const name of /** @type {const} */ (["notes", "answer", "coming"]))
      setHtml(this.#parts[name], lesson.speaker?.[name] ?? "");
  }

  close() {
    this.#child.close();
  }
}
