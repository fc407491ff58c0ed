// Users' own data. A file, or a typed table, goes to Python's one reader, and what comes back stays
// in this tab.
/** @import { Uploads } from "../frame.d.ts" */
/** @import { Controller, Transport } from "../host.d.ts" */
import { button, el, popUp, setText } from "../dom.js";

export class Uploader {
  /** @type {Uploads | null} */
  #spec = null;
  /** @type {File[]} tried again when the reader's options change */
  #failed = [];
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
      { class: "rx-uploads", hidden: "", ondragover: (event) => event.preventDefault(), ondrop },
      el("label", {}, "One file per lab", input),
      button("Type counts", () => this.#spec && this.#edit(this.#spec), { "data-action": "type-counts" }),
      this.#status,
    );
  }

  /** @param {Uploads | null} spec */
  show(spec) {
    const changed = JSON.stringify(spec?.options) !== JSON.stringify(this.#spec?.options);
    this.#spec = spec;
    this.node.hidden = !spec;
    if (spec && changed) this.#add(this.#failed.splice(0).filter((file) => spec.unread.includes(file.name)));
  }

  /** @param {Blob} body @param {Uploads} spec @returns {Promise<Record<string, unknown>>} */
  async #read(body, { limit, options }) {
    if (body.size > limit) return { error: `the file is larger than the limit of ${limit / 1e6} MB` };
    return this.transport.read(body, options).catch((error) => ({ error: `it could not be sent: ${error.message}` }));
  }

  /** @param {File[]} files */
  async #add(files) {
    for (const file of files) {
      const spec = this.#spec;
      if (!spec) break;
      setText(this.#status, `Reading ${file.name}…`);
      const read = await this.#read(file, spec);
      if (read.error) this.#failed = [...this.#failed.filter((other) => other.name !== file.name), file];
      this.controller.send({ act: spec.action, with: { ...read, name: file.name } });
    }
    setText(this.#status, "");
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
      const read = await this.#read(new Blob([[spec.columns, ...typed].map(quoted).join("\n")]), spec);
      if (read.error) return setText(problem, String(read.error));
      this.controller.send({ act: spec.action, with: { ...read, name: name.value } });
      dialog.close();
    };
    const header = el("tr", {}, ...["row", ...spec.columns].map((column) => el("th", {}, column)));
    const buttons = [button("Add this lab", undefined, { type: "submit" }), button("Another coin", () => addRow()), button("Cancel", () => dialog.close())];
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
