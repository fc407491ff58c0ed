// Users' own data. A file, or a typed table, goes to Python's one reader, and what comes back stays
// in this tab. Each upload has an id, which ties its row to its file.
/** @import { Upload, Uploads } from "../frame.d.ts" */
/** @import { Read, Values } from "../host.d.ts" */
/** @import { Mount } from "../stage/part.d.ts" */
/** @import { Stage } from "../stage/stage.js" */
import { KeyedList, button, el, setAttributes, setHidden, setText } from "../dom.js";
import { pickFile } from "./files.js";
import { PreviewDialog } from "./preview.js";
import { typeCounts } from "./typed-counts.js";

const ENDINGS = ".csv,.tsv,.txt,.xlsx,.json";

/**
 * By the upload's id, a file and each way in which it was read. One whose lab is gone stays, since Undo
 * may bring that back. None outlasts a reload.
 * @type {Map<string, {file: File, reads: Map<string, Read>}>}
 */
const atHand = new Map();

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const keyOf = (/** @type {Values} */ chosen) => JSON.stringify(Object.entries(chosen).sort());

/** @type {Mount<Uploads>} */
export function mount(stage) {
  const uploader = new Uploader(stage);
  stage.place("settings", uploader.node);
  return {
    draw(spec) {
      uploader.show(spec);
      stage.tools.unshareable = spec?.held.length
        ? "your files stay in this tab, so it would not show them. Save a picture instead"
        : "";
    },
    pressed: ({ name, change }) => uploader.pressed(name, change?.with),
  };
}

class Uploader {
  /** @type {Uploads | null} */
  #spec = null;
  #previews = new KeyedList(
    el("div", { class: "rx-files" }),
    (/** @type {Upload} */ lab) => lab.id,
    (lab) => {
      const node = button("", () => this.#preview(lab), { "data-action": "preview" });
      const update = (/** @type {Upload} */ next) => {
        lab = next;
        setText(node, `${lab.needs_help ? "Say how to read" : "Preview"} ${lab.name}`);
        setAttributes(node, { "data-alert": lab.needs_help, title: lab.name });
      };
      return { node, update };
    },
  );
  #status = el("p", { role: "status" });

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const input = el("input", { type: "file", multiple: "", accept: ENDINGS });
    input.addEventListener("change", () => {
      stage.awaiting(this.#add([...(input.files ?? [])]));
      input.value = "";
    });
    const ondrop = (/** @type {DragEvent} */ event) => {
      event.preventDefault();
      stage.awaiting(this.#add([...(event.dataTransfer?.files ?? [])]));
    };
    /** @type {() => unknown} */
    const type = () =>
      this.#spec &&
      typeCounts(
        this.node,
        this.#spec,
        (table) => this.#read(table, {}),
        (read, name) => this.#send(newId(), name, read, {}),
      );
    this.node = el(
      "div",
      {
        class: "rx-uploads",
        "data-region": "uploads",
        hidden: "",
        ondragover: (event) => event.preventDefault(),
        ondrop,
      },
      el("label", {}, "One file per lab", input),
      button("Type counts", type, { "data-action": "type-counts" }),
      this.#previews.node,
      this.#status,
    );
  }

  /** @param {Uploads | null} spec */
  show(spec) {
    this.#spec = spec;
    setHidden(this.node, !spec || Boolean(this.stage.host.excerpt));
    this.#previews.show(spec?.held.filter(({ id }) => atHand.has(id)).reverse() ?? []);
  }

  /** Carry out a row's button if it needs a file, and return whether it does. @param {string} action @param {unknown} id */
  pressed(action, id) {
    const lab = this.#spec?.held.find((each) => each.id === id);
    if (!lab || !["mend", "replace"].includes(action)) return false;
    if (action === "replace") pickFile(ENDINGS, (file) => this.stage.awaiting(this.#replace(lab, file)));
    else if (atHand.has(lab.id)) this.#preview(lab);
    else {
      setText(this.#status, `Choose the file of “${lab.name}” again: a reload has closed it.`);
      pickFile(ENDINGS, (file) => this.stage.awaiting(this.#reopen(lab, file)));
    }
    return true;
  }

  /** @param {Blob} body @param {Values} chosen @param {(share: number) => void} [onProgress] @returns {Promise<Read>} */
  async #read(body, chosen, onProgress) {
    const limit = this.#spec?.limit ?? 0;
    if (body.size > limit) return { error: `the file is larger than the limit of ${limit / 1e6} MB` };
    return this.stage.host.transport
      .read(body, chosen, onProgress)
      .catch((error) => ({ error: `it could not be sent: ${error.message}` }));
  }

  /** @param {File} file @param {Values} chosen @param {Node} status */
  async #readFile(file, chosen = {}, status = this.#status) {
    setText(status, `Reading ${file.name}…`);
    const read = await this.#read(file, chosen, (share) =>
      setText(status, `Reading ${file.name}: ${Math.floor(100 * share)}%`),
    );
    setText(status, "");
    return read;
  }

  /** @param {string} id @param {File} file @param {Read} read without any choices */
  #hold(id, file, read) {
    atHand.set(id, { file, reads: new Map(read.preview && [[keyOf({}), read]]) });
    this.show(this.#spec);
    return id;
  }

  /** @param {string} id @param {string} name @param {Read} read @param {Values} chosen @param {Upload} [replaced] */
  #send(id, name, read, chosen, replaced) {
    const lab = { ...read, preview: undefined, id, name, chosen };
    this.stage.send(replaced ? { act: "replace", with: [replaced.id, lab] } : { act: "add", with: lab });
  }

  /** A file that a row has been waiting for since a reload goes to that row. @param {File[]} files */
  async #add(files) {
    for (const file of files) {
      const read = await this.#readFile(file);
      const waiting = this.#spec?.held.find(
        (lab) =>
          lab.needs_help &&
          !atHand.has(lab.id) &&
          lab.given_name === file.name &&
          isFileOf(lab, file, read) &&
          (lab.digest || read.error),
      );
      const id = this.#hold(waiting?.id ?? newId(), file, read);
      if (waiting) setText(this.#status, `“${waiting.name}” has its file again.`);
      else this.#send(id, file.name, read, {});
    }
  }

  /** @param {Upload} lab @param {File} file */
  async #replace(lab, file) {
    const read = await this.#readFile(file);
    this.#send(this.#hold(newId(), file, read), file.name, read, {}, lab);
  }

  /** @param {Upload} lab @param {File} file */
  async #reopen(lab, file) {
    const read = await this.#readFile(file);
    if (isFileOf(lab, file, read)) return (this.#hold(lab.id, file, read), this.#preview(lab));
    const cause = read.digest ? `that is not the file of “${lab.name}”. To use it there, press Replace` : read.error;
    this.stage.notices.show([`Nothing changed: ${cause}.`]);
  }

  /** @param {Upload} lab */
  async #preview(lab) {
    const held = atHand.get(lab.id);
    if (!held) return;
    const { file, reads } = held;
    let reading = false;
    /** Show the reading that is chosen by the time it comes. */
    const show = async () => {
      reading = true;
      let chosen, read;
      do {
        chosen = dialog.chosen;
        read = reads.get(keyOf(chosen)) ?? (await this.#readFile(file, chosen, dialog.status));
        if (read.preview) reads.set(keyOf(chosen), read);
      } while (chosen !== dialog.chosen);
      reading = false;
      dialog.show(read.preview, read.error ?? "", chosen);
      return read;
    };
    const mend = async () => {
      const read = await show();
      // Without a preview Python never saw the file, so its lab stays as it is.
      if (read.preview) this.#send(lab.id, lab.given_name, read, dialog.chosen, lab);
    };
    const dialog = new PreviewDialog(this.node, lab.name, () => reading || this.stage.awaiting(mend()));
    dialog.chosen = lab.chosen;
    await (lab.digest ? show() : mend());
  }
}

/**
 * Two labs' files may have one name, so their bytes decide. A row that Python never read, or that an
 * earlier release made, has only its name.
 * @param {Upload} lab @param {File} file @param {Read} read
 */
const isFileOf = (lab, file, read) => (lab.digest ? lab.digest === read.digest : lab.given_name === file.name);
