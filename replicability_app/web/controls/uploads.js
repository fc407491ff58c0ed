// Users' own data. A file, or a typed table, goes to Python's one reader, and what comes back stays
// in this tab.
/** @import { Uploads } from "../frame.d.ts" */
/** @import { Controller, Read, Transport, Values } from "../host.d.ts" */
/** @import { Mount } from "../stage/part.d.ts" */
import { KeyedList, button, el, popUp, setAttributes, setHidden, setText } from "../dom.js";
import { PreviewDialog } from "./preview.js";

/** @typedef {{id: string, file: File, name: string, chosen: Values, read: Read, readings: {chosen: Values, read: Read}[]}} Taken a file with every way in which it was read, and the name that the scene has for it */

/** @type {Mount<Uploads>} */
export function mount(stage) {
  const uploader = new Uploader(stage.host.transport, stage);
  stage.place("settings", uploader.node);
  return {
    draw(spec) {
      uploader.show(stage.host.excerpt ? null : spec);
      stage.tools.unshareable = Object.keys(spec?.held ?? {}).length
        ? "your files stay in this tab, so it would not show them. Save a picture instead"
        : "";
    },
    pressed({ name, change }) {
      if (name === "mend" && !uploader.mend(String(change?.with)))
        stage.notices.show(["That file is no longer open here. Please choose it again."]);
      return name === "mend";
    },
  };
}

class Uploader {
  /** @type {Uploads | null} */
  #spec = null;
  /** @type {Taken[]} newest first */
  #taken = [];
  /** @type {Taken[]} those whose labs are on the page */
  #present = [];
  #files = new KeyedList(
    el("div", { class: "rx-files" }),
    (/** @type {Taken} */ taken) => taken.id,
    (taken) => {
      const node = button("", () => this.#preview(taken), { "data-action": "preview" });
      const update = () => {
        const alert = Boolean(taken.read.error || taken.read.preview?.doubts.length);
        setText(node, `${alert ? "Say how to read" : "Preview"} ${taken.name}`);
        setAttributes(node, { "data-alert": alert, title: taken.name });
      };
      return { node, update };
    },
  );
  #status = el("p", { role: "status" });

  /** @param {Pick<Transport, "read">} transport @param {Controller} controller */
  constructor(transport, controller) {
    this.transport = transport;
    this.controller = controller;
    const input = el("input", { type: "file", multiple: "", accept: ".csv,.tsv,.txt,.xlsx,.json" });
    input.addEventListener("change", () => {
      this.#add([...(input.files ?? [])]);
      input.value = "";
    });
    const ondrop = (/** @type {DragEvent} */ event) => {
      event.preventDefault();
      this.#add([...(event.dataTransfer?.files ?? [])]);
    };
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
      button("Type counts", () => this.#spec && this.#edit(this.#spec), { "data-action": "type-counts" }),
      this.#files.node,
      this.#status,
    );
  }

  /** @param {Uploads | null} spec */
  show(spec) {
    this.#spec = spec;
    setHidden(this.node, !spec);
    const unclaimed = new Map(Object.entries(spec?.held ?? {}));
    // A file whose lab is gone is kept out of sight, since an undo may bring the lab back.
    const present = this.#taken.filter((taken) => {
      const own = taken.file.name.normalize().replace(/\s+/g, " ").trim();
      const fits = (/** @type {string} */ name) =>
        taken.readings.find(({ read }) => unclaimed.get(name) === (read.preview?.mark ?? ""));
      const name = [taken.name, ...unclaimed.keys()].find(
        (other) => (other === own || other.startsWith(`${own} (`)) && fits(other),
      );
      if (name !== undefined) Object.assign(taken, { name }, fits(name));
      return name !== undefined && unclaimed.delete(name);
    });
    this.#files.show((this.#present = present));
  }

  /** Open a lab's preview, if its file is still at hand. @param {string} name */
  mend(name) {
    const taken = this.#present.find((each) => each.name === name);
    if (taken) this.#preview(taken);
    return Boolean(taken);
  }

  /** @param {Blob} body @param {Values} chosen @param {(share: number) => void} [onProgress] @returns {Promise<Read>} */
  async #read(body, chosen, onProgress) {
    const limit = this.#spec?.limit ?? 0;
    if (body.size > limit) return { error: `the file is larger than the limit of ${limit / 1e6} MB` };
    return this.transport
      .read(body, chosen, onProgress)
      .catch((error) => ({ error: `it could not be sent: ${error.message}` }));
  }

  /** @param {File} file @param {Values} chosen @param {Node} status */
  async #readFile(file, chosen, status) {
    setText(status, `Reading ${file.name}…`);
    const read = await this.#read(file, chosen, (share) =>
      setText(status, `Reading ${file.name}: ${Math.floor(100 * share)}%`),
    );
    setText(status, "");
    return read;
  }

  /** @param {Read} read @param {string} name */
  #send(read, name, replace = false) {
    if (this.#spec)
      this.controller.send({ act: this.#spec.action, with: { ...read, preview: undefined, name, replace } });
  }

  /** @param {File[]} files */
  async #add(files) {
    for (const file of files) {
      if (!this.#spec) break;
      const read = await this.#readFile(file, {}, this.#status);
      this.#taken.unshift({
        id: String(this.#taken.length),
        file,
        name: file.name,
        chosen: {},
        read,
        readings: [{ chosen: {}, read }],
      });
      this.#send(read, file.name);
    }
  }

  /** @param {Taken} taken */
  #preview(taken) {
    let reading = false;
    const dialog = new PreviewDialog(this.node, taken.name, async () => {
      if (reading) return;
      reading = true;
      let chosen, read;
      do {
        chosen = dialog.chosen;
        read = await this.#readFile(taken.file, chosen, dialog.status);
      } while (chosen !== dialog.chosen);
      reading = false;
      dialog.show(read.preview, read.error ?? "", chosen);
      if (!read.preview) return; // Python never saw the file, so its lab stays as it is
      taken.readings.unshift({ chosen, read });
      Object.assign(taken, taken.readings[0]);
      this.#send(read, taken.name, true);
    });
    dialog.show(taken.read.preview, taken.read.error ?? "", taken.chosen);
  }

  /** @param {Uploads} spec */
  #edit(spec) {
    const field = (/** @type {string} */ label, value = "") =>
      el("input", { type: "text", class: "rx-entry", "aria-label": label, value, autocomplete: "off" });
    const rows = el("tbody");
    const addRow = (first = "") => {
      const number = rows.children.length + 2; // as the reader counts, from the header
      const cells = spec.columns.map((column, i) => el("td", {}, field(`${column}, row ${number}`, i ? "" : first)));
      rows.append(el("tr", {}, el("td", {}, String(number)), ...cells));
    };
    spec.rows.forEach((first) => addRow(first));
    const name = field("Lab name", "Typed");
    const problem = el("p", { role: "alert" });

    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      const typed = [...rows.children].map((row) => [...row.querySelectorAll("input")].map((input) => input.value));
      const quoted = (/** @type {string[]} */ row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join();
      // A row that holds only the name it was offered with is not in use.
      const used = typed.map((row, i) => (row[0] === spec.rows[i] && !row.slice(1).join("").trim() ? [] : row));
      const read = await this.#read(new Blob([[spec.columns, ...used].map(quoted).join("\n")]), {});
      if (read.error) return setText(problem, read.error);
      this.#send(read, name.value);
      dialog.close();
    };
    const header = el("tr", {}, ...["row", ...spec.columns].map((column) => el("th", {}, column)));
    const buttons = [
      button("Add this lab", undefined, { type: "submit" }),
      button("Another coin", () => addRow()),
      button("Cancel", () => dialog.close()),
    ];
    const form = el(
      "form",
      { onsubmit },
      el("label", {}, "Lab name", name),
      el("table", {}, el("thead", {}, header), rows),
      problem,
      el("div", { class: "rx-buttons" }, ...buttons),
    );
    const dialog = popUp(this.node, "Type counts", form);
  }
}
