// What a lecture adds to the stage: Back and Next, choices, the overview, notes and a handout.

/** @import { Button, Frame, Lesson } from "../frame.d.ts" */
/** @import { Change } from "../host.d.ts" */
/** @import { Mount } from "../stage/part.d.ts" */
/** @import { Stage } from "../stage/stage.js" */
import { buttonList } from "../controls/buttons.js";
import { acceptDrops } from "../controls/files.js";
import { button, el, popUp, setAttributes, setHidden, setHtml, setText } from "../dom.js";
import { setMacros } from "../typeset.js";
import { dismissed, listenToClicker } from "./clicker.js";
import { Column, scrolled } from "./column.js";
import { openHandout } from "./handout.js";
import { OptionList } from "./options.js";
import { projected } from "./projection.js";
import { proseList } from "./prose.js";
import { SpeakerWindow } from "./speaker.js";
import { stopList } from "./stops.js";
import { markTrail, onReturn, referenceAt, returnButton } from "./trail.js";

const WATCH_MS = 1500;
const REMARK_MS = 8000;

/** @type {Mount<Lesson>} */
export const mount = (stage) => new LessonPart(stage);

class LessonPart {
  /** @type {Lesson | null} */
  #lesson = null;
  /** @type {SpeakerWindow | null} */
  #speaker = null;
  #watching = 0;
  #warned = false;
  #count = el("div", { class: "rx-count", "data-region": "count" });

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const step = (/** @type {Change | null | undefined} */ change) => change && stage.step(change);
    this.prose = proseList((node, html) => stage.filled(node, html));
    this.statement = proseList((node, html) => stage.filled(node, html), "statement");
    this.typed = el("input", { class: "rx-entry", type: "text", "data-region": "guess", "aria-label": "Your number" });
    const check = () => step({ act: "guess", with: this.typed.value });
    this.typed.addEventListener("keydown", ({ key }) => key === "Enter" && check());
    this.guess = el(
      "div",
      { class: "rx-guess", hidden: "" },
      this.typed,
      button("Check", check, { "data-action": "check" }),
    );
    this.options = new OptionList((index) => step(this.#lesson?.options[index].change));
    this.stops = stopList(step);
    this.moves = buttonList(
      ({ name }) => (name === "overview" ? this.#overview() : this.#move(name === "back" ? "back" : "next")),
      "rx-buttons rx-steps",
    );
    this.files = buttonList((pressed) => stage.press(pressed), "rx-tools");
    const notes = this.#opener("notes", "Notes", () => this.#openNotes());
    const handout = this.#opener("handout", "Print", (lesson) => openHandout(lesson, stage.channel));
    this.notes = notes;
    const speaking = el("div", { class: "rx-tools", "data-region": "tools" }, notes, handout);
    this.tools = el("div", { class: "rx-lecture-tools", hidden: "" }, speaking, this.files.node);
    for (const { node } of [this.moves, this.options]) node.toggleAttribute("data-once");
    this.returning = returnButton(stage);
    onReturn(stage, (place) => this.#lesson?.back && place && stage.step({ act: "go", with: place }));
    stage.screen.addEventListener("click", (event) => this.#followReference(event));
    stage.place("title", this.#count, this.statement.node);
    stage.place("prose", this.prose.node);
    this.column = new Column(this.prose.node, this.statement.node);
    stage.place(
      "share",
      button("Slides as PDF", () => stage.send({ set: { view: "pages" } }), { "data-action": "pdf" }),
    );
    stage.place("heading", this.options.node, this.guess);
    stage.place("presets", this.stops.node);
    stage.place("top", this.moves.node, this.returning.node);
    stage.place("bottom", this.tools);
    acceptDrops(stage, () => this.#lesson?.tools ?? []);
    listenToClicker(
      stage,
      () => Boolean(this.#lesson?.back),
      (move) => this.#move(move),
    );
    const leave = () => (clearTimeout(this.#watching), this.#speaker?.close());
    addEventListener("pagehide", leave, { signal: stage.signal });
    stage.signal.addEventListener("abort", leave);
  }

  /** @param {string} name @param {string} label @param {(lesson: Lesson) => unknown} open */
  #opener(name, label, open) {
    return button(
      label,
      () => this.stage.notices.trying("Nothing was opened", () => this.#lesson && open(this.#lesson)),
      { "data-action": name },
    );
  }

  /** @param {"next" | "back"} move */
  #move(move) {
    const change = this.#lesson?.[move]?.change;
    if (change && !this.#turnPage(move === "next" ? 1 : -1)) this.stage.step(change);
  }

  /** Text that does not fit goes on at the next click. @param {number} way */
  #turnPage(way) {
    const { screen, frame } = this.stage;
    if (way < 0) return !frame?.panels.length && !this.#lesson?.line && this.column.turn(way);
    const verdict = /** @type {Element} */ (screen.querySelector("[data-region=verdict]"));
    const opens = !this.#lesson?.line; // later, the statement has been read
    return (opens && scrolled(this.statement.node, way)) || this.column.turn(way) || scrolled(verdict, way);
  }

  /** A reference on a slide leads to the click that shows its target. The article follows its own. @param {MouseEvent} event */
  #followReference(event) {
    const anchor = this.#lesson?.back && referenceAt(event);
    if (!anchor) return;
    markTrail(this.stage);
    this.stage.step({ act: "follow", with: anchor });
  }

  #openNotes() {
    const tell = (/** @type {boolean} */ open) => this.stage.send({ act: "notes", with: open });
    this.#speaker?.close();
    const opened = new SpeakerWindow(
      (move) => dismissed(this.stage) || this.#move(move),
      () => this.#speaker === opened && ((this.#speaker = null), tell(false)),
    );
    this.#speaker = opened;
    tell(true);
  }

  #overview() {
    const list = stopList((change) => {
      dialog.close();
      this.stage.step(change);
    });
    list.show(this.#lesson?.stops ?? []);
    const restart = this.#lesson?.tools.filter(({ name }) => ["restart", "resume"].includes(name)) ?? [];
    const afresh = restart.map((each) => button(each.label, () => (dialog.close(), this.stage.press(each))));
    const title = el("h2");
    const dialog = popUp(
      this.stage.screen,
      "Steps",
      title,
      list.node,
      ...afresh,
      el("span", {}, " "),
      button("Close", () => dialog.close()),
    );
    setHtml(title, this.#lesson?.title || "Steps");
    /** @type {HTMLElement | null} */ (list.node.querySelector("[aria-current=step]"))?.focus();
  }

  /** @param {Lesson | null} lesson @param {Frame} frame */
  received(lesson, frame) {
    const [{ stage }, before] = [this, this.#lesson];
    this.#lesson = lesson;
    if (!lesson) return;
    setMacros(stage.screen, lesson.macros);
    if (lesson.remark) stage.notices.confirm(lesson.remark, REMARK_MS);
    this.#speaker?.show(frame, lesson);
    clearTimeout(this.#watching);
    if (lesson.watched) this.#watching = setTimeout(() => stage.channel.send(), WATCH_MS);
    if (lesson.watched && this.#warned) stage.notices.show(frame.notices); // the file may have been mended
    this.#warned = frame.notices.length > 0;
    if (!before) return;
    if (lesson.back && !before.back) stage.startAfresh(); // the article was far longer
    if (before.step !== lesson.step) {
      this.typed.value = "";
      if (lesson.back) stage.startAfresh();
    } else if (lesson.play && ((lesson.revealed && !before.revealed) || lesson.line === before.line + 1))
      stage.glide(lesson.play);
  }

  projected = projected;

  /** @param {Lesson | null} lesson */
  draw(lesson) {
    /** @type {Button[]} */
    const overview = lesson?.back ? [{ ...lesson.back, name: "overview", label: "Steps" }] : [];
    setAttributes(this.stage.screen, {
      "data-lesson": Boolean(lesson),
      "data-steps": Boolean(lesson?.back),
      "data-beside": Boolean(lesson?.beside),
      "data-title-slide": Boolean(lesson?.is_title),
      "data-names-controls": Boolean(lesson?.projected.controls),
      "data-asks": Boolean(lesson?.projected.keeps_room),
    });
    setText(this.#count, lesson?.count ?? "");
    this.statement.show([...(lesson?.statement ?? [])]);
    this.prose.show([...(lesson?.paragraphs ?? [])]);
    this.column.showLine(lesson?.step ?? "", lesson?.line ?? 0);
    setHidden(this.guess, !lesson?.asks_number);
    this.moves.show([lesson?.back ?? [], lesson?.next ?? [], ...overview].flat());
    this.options.show(lesson?.options ?? []);
    this.stops.show(lesson?.stops ?? []);
    this.files.show(lesson?.tools ?? []);
    setHidden(this.tools, !lesson);
    setHidden(this.notes, !lesson?.has_notes);
    this.returning.show(Boolean(lesson?.back));
  }
}
