// A lecture's text beside the slide under the cursor. The text and its undo stay in this browser.
/** @import { Button, Editor, Frame } from "../frame.d.ts" */
/** @import { Change, Values } from "../host.d.ts" */
/** @import { Mount } from "../stage/part.d.ts" */
/** @import { Stage } from "../stage/stage.js" */
import { acceptDrops } from "../controls/files.js";
import { button, el, focusNear, setAttributes, setHidden, setText } from "../dom.js";
import { migrateDraft } from "../former-work.js";
import { save } from "../sharing/export.js";
import { menu } from "../sharing/menu.js";
import { openDraft, wayOfKey } from "../work.js";
import { problemsOf } from "./review.js";
import { TextBox } from "./text-box.js";

const UNSAFE = "This browser does not keep the draft. Save the file before you leave.";
const EDITING = ["keep-picture", "add-scene"]; // the actions whose new text is made from the present one

/** @type {Mount<Editor>} */
export const mount = (stage) => new EditorPart(stage);

class EditorPart {
  #text = new TextBox();
  #problems = el("ul", { "data-region": "problems", "aria-label": "Problems", "aria-live": "polite" });
  #status = el("p", { role: "status" });
  #names = el("dl", { tabindex: 0 });
  #naming = el("details", { "data-region": "names" }, el("summary", {}, "Names in this picture"), this.#names);
  #undo = button("Undo", () => this.#step("past"), { "data-action": "undo-edit" });
  #redo = button("Redo", () => this.#step("future"), { "data-action": "redo-edit" });
  #keep = button("Keep this picture", () => this.stage.step({ act: "keep-picture" }), {
    class: "rx-button rx-primary",
    "data-action": "keep-picture",
  });
  #link = button("Open as a link", () => this.#openAsLink(), { "data-action": "as-link" });
  /** @type {Editor | null} */
  #editor = null;
  #example = "";
  #line = 0;
  /** @type {{change: Change, done: (added: null) => void} | null} the scene that is on its way into the text */
  #adding = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.draft = openDraft(stage.host);
    const item = (/** @type {string} */ name, /** @type {string} */ label, /** @type {() => unknown} */ action) =>
      button(label, action, { "data-action": name });
    const more = menu("File", "file", [
      item("open-file", "Open a file…", () => this.#editor && stage.press(this.#editor.opener)),
      item("new-lecture", "Start anew", () => this.#replace("## First step\n", 1)),
      item("copy-paper", "Copy the paper", () => stage.send({ act: "copy-paper" })),
      this.#link,
    ]);
    const saving = item("save-file", "Save the file", () =>
      save(new Blob([this.#text.box.value], { type: "text/markdown" }), this.#editor?.file_name ?? "lecture.md"),
    );
    const bar = el("div", { class: "rx-buttons" }, more, saving, this.#undo, this.#redo, this.#keep);
    const parts = [bar, this.#text.node, this.#status, this.#problems, this.#naming];
    this.node = el("div", { class: "rx-editor", "data-region": "editor", hidden: "" }, ...parts);
    stage.place("left", this.node);
    acceptDrops(stage, () => /** @type {Button[]} */ (this.#editor ? [this.#editor.opener] : []));
  }

  /** @param {Editor} editor */
  async #begin({ example }) {
    const [{ stage, draft }, { box }] = [this, this.#text];
    this.#example = example;
    await migrateDraft(draft, stage.host.scope ?? "");
    this.#show();
    box.setSelectionRange(0, 0);
    if (box.value !== example) this.#reopen(Object.fromEntries(new URLSearchParams(stage.host.place.query)));
    box.addEventListener("input", (event) => this.#typed(/** @type {InputEvent} */ (event).inputType ?? ""));
    box.addEventListener("beforeinput", (event) => {
      const way = { historyUndo: "past", historyRedo: "future" }[event.inputType];
      if (way === "past" || way === "future") (event.preventDefault(), this.#step(way));
    });
    this.node.addEventListener("keydown", (event) => {
      const way = wayOfKey(event);
      if (way) (event.preventDefault(), this.#step(way));
    });
    for (const moved of ["keyup", "click"])
      box.addEventListener(moved, () => this.#text.line !== this.#line && this.#ask());
    draft.watch(() => (this.#show(), this.#reopen(stage.values)), stage.signal);
    stage.host.inbox.drain((scenes) => this.#add(scenes), stage.signal);
  }

  #show() {
    this.#text.show(this.draft.text ?? this.#example);
    setAttributes(this.#undo, { "aria-disabled": !this.draft.can("past") });
    setAttributes(this.#redo, { "aria-disabled": !this.draft.can("future") });
    setText(this.#status, this.draft.safe ? "" : UNSAFE);
  }

  /** Send the draft, and stay at a place. @param {Values} place */
  #reopen({ step = "", line, reveal }) {
    this.stage.channel.carry("draft", this.#text.box.value);
    this.stage.sendLatest({ act: "reopen", with: [step, Number.parseInt(line) || 0, reveal === "1"] });
  }

  /** Ask for the slide under the cursor. */
  #ask() {
    this.stage.channel.carry("draft", this.#text.box.value);
    this.stage.player.stop();
    this.stage.sendLatest({ act: "cursor", with: (this.#line = this.#text.line) });
  }

  /** @param {string} text @param {string} [typing] the kind of input */
  #change(text, typing) {
    this.draft.load();
    if (this.draft.text === null) this.draft.change(this.#example); // so that Undo leads back to it
    if (typing) this.draft.type(text, typing);
    else this.draft.change(text);
    this.#show();
  }

  /** @param {string} kind of the input */
  #typed(kind) {
    this.#change(this.#text.box.value, /^(insert(Composition)?Text|deleteContent)/.test(kind) ? kind : "");
    this.#ask();
  }

  /** @param {string} text @param {number} line for the cursor */
  #replace(text, line) {
    this.#change(text);
    this.#text.moveToLine(line);
    this.#ask();
  }

  /** @param {"past" | "future"} way */
  #step(way) {
    const place = this.draft.step(way);
    this.#show();
    if (place !== null) (this.#text.moveTo(place), this.#ask());
  }

  /** Take in scenes from other pages, and say once they are safe. @param {unknown[]} scenes */
  async #add(scenes) {
    for (const scene of scenes) {
      const change = { act: "add-scene", with: scene };
      await new Promise((done) => ((this.#adding = { change, done }), this.stage.send(change)));
    }
    return this.draft.safe;
  }

  async #openAsLink() {
    await this.stage.channel.settled();
    if (this.#editor?.link && this.stage.idle) this.stage.host.place.go(this.#editor.link);
  }

  /** @param {Editor} editor */
  async #review(editor) {
    const problems = await problemsOf(editor.review, this.stage.screen.dataset.macros ?? "");
    if (editor.review.edition !== this.#editor?.review.edition) return;
    const go = (/** @type {number} */ line) => (
      this.#text.box.focus({ preventScroll: true }),
      this.#text.moveToLine(line),
      this.#ask()
    );
    const entries = problems.map(([line, words]) =>
      el(
        "li",
        {},
        button(`${line ? `Line ${line}` : "The text"}: ${words}.`, () => go(line), { class: "rx-entry-link" }),
      ),
    );
    if (entries.map((each) => each.textContent).join("") !== this.#problems.textContent)
      this.#problems.replaceChildren(...entries);
    this.#text.mark("data-problem", (line) => problems.some(([at]) => at === line));
  }

  /** @param {Editor | null} editor @param {Frame} _ @param {Change[]} changes */
  received(editor, _, changes) {
    if (!editor) return;
    if (!this.#editor) this.#begin(editor);
    this.#editor = editor;
    if (editor.review.problems) this.#review(editor).catch(() => {}); // with no network, formulas go unchecked
    const edits = changes.filter(({ act }) => EDITING.includes(String(act)));
    this.draft.load();
    if (
      edits.length &&
      (this.stage.channel.answeredWork.draft ?? this.#example) !== (this.draft.text ?? this.#example)
    ) {
      // The text has changed on the way.
      this.#show();
      this.stage.channel.carry("draft", this.#text.box.value);
      return edits.forEach((edit) => this.stage.send(edit));
    }
    if (editor.rewritten) this.#replace(...editor.rewritten);
    if (this.#adding && edits.includes(this.#adding.change)) (this.#adding.done(null), (this.#adding = null));
    else if (this.#adding && this.stage.idle) this.stage.send(this.#adding.change); // it was refused
    // The cursor follows Next, Back and Steps.
    const [[first, next], { line }] = [editor.lines, this.#text];
    const moved = changes.some(({ act }) => act && act !== "cursor") && this.stage.idle;
    if (moved && (line < first || line >= next) && focusNear(this.node) !== this.#text.box) {
      this.#text.moveToLine(first);
      this.#line = this.#text.line;
    }
  }

  /** @param {string} reason */
  refused(reason) {
    this.#problems.replaceChildren(el("li", {}, `The text could not be read: ${reason}.`));
  }

  /** @param {Editor | null} editor */
  draw(editor) {
    const editing = Boolean(editor) && !this.stage.presenting;
    const waiting = Boolean(editor?.example) && (this.draft.text ?? this.#example) !== this.#example;
    setAttributes(this.stage.screen, { "data-editing": editing, "data-waiting": waiting });
    setHidden(this.node, !editing);
    if (!editor) return;
    this.#text.mark("data-now", (line) => !waiting && line >= editor.lines[0] && line < editor.lines[1]);
    setAttributes(this.#keep, {
      "aria-disabled": !editor.keeps,
      title: `Write its settings into the line “${editor.keeps || "scene"}:”`,
    });
    setHidden(this.#link, !editor.link);
    setHidden(this.#naming, !editor.names.length);
    const names = editor.names.flatMap(([sort, listed]) => [el("dt", {}, sort), el("dd", {}, listed.join(", "))]);
    if (names.map((each) => each.textContent).join("") !== this.#names.textContent)
      this.#names.replaceChildren(...names);
  }
}
