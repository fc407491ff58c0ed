// Users' own data. A file, or a typed table, goes to Python's one reader, and the counts that come
// back stay in this tab.
import { route } from "./channel.js";
import { button, el, popUp, setText } from "./dom.js";

const COLUMNS = ["coin", "heads", "tosses"];

export class Uploads {
  #spec = null;
  #failed = []; // tried again when the column names change
  #columns = null;
  #status = el("p", { role: "status" });

  constructor(stage) {
    this.stage = stage;
    const onchange = () => {
      const files = [...input.files];
      input.value = "";
      this.#add(files);
    };
    const input = el("input", { type: "file", multiple: "", accept: ".csv,.tsv,.txt,.xlsx,.json", onchange });
    this.node = el(
      "div",
      {
        class: "rx-uploads",
        hidden: "",
        ondragover: (event) => event.preventDefault(),
        ondrop: (event) => (event.preventDefault(), this.#add([...event.dataTransfer.files])),
      },
      el("label", {}, "One file per lab", input),
      button("Type counts", () => this.#edit()),
      this.#status,
    );
  }

  show(spec) {
    this.#spec = spec;
    this.node.hidden = !spec;
    if (!spec) return;
    const { coin, outcome, labs } = this.stage.values;
    const columns = String(new URLSearchParams({ coin, outcome }));
    if (columns === this.#columns) return;
    this.#columns = columns;
    const listed = JSON.parse(labs).flatMap((lab) => (lab.error ? lab.name : []));
    this.#add(this.#failed.splice(0).filter((file) => listed.includes(file.name)));
  }

  /** Return the counts, or {error}. */
  async #read(body) {
    const { limit } = this.#spec;
    if (body.size > limit) return { error: `the file is larger than the limit of ${limit / 1e6} MB` };
    try {
      const response = await fetch(route(`read?${this.#columns}`), { method: "POST", body });
      return response.ok ? await response.json() : { error: `the server refused it (${response.status})` };
    } catch {
      return { error: "it could not be sent to the server; try again" };
    }
  }

  async #add(files) {
    for (const file of files) {
      setText(this.#status, `Reading ${file.name}…`);
      const lab = await this.#read(file);
      if (lab.error) this.#failed = [...this.#failed.filter((f) => f.name !== file.name), file];
      this.stage.send({ act: "add", with: { ...lab, name: file.name } });
    }
    setText(this.#status, "");
  }

  #edit() {
    const field = (label, value = "") =>
      el("input", { type: "text", class: "rx-entry", "aria-label": label, value, autocomplete: "off" });
    const rows = el("tbody");
    const addRow = (coin = "") => {
      const number = rows.children.length + 2; // as the reader counts, from the header
      const cells = COLUMNS.map((name, i) => el("td", {}, field(`${name}, row ${number}`, i ? "" : coin)));
      rows.append(el("tr", {}, el("td", {}, String(number)), ...cells));
    };
    this.#spec.names.forEach((name) => addRow(name));
    const name = field("Lab name", "Typed");
    const problem = el("p", { role: "alert" });

    const onsubmit = async (event) => {
      event.preventDefault();
      const typed = [...rows.children].map((row) => [...row.querySelectorAll("input")].map((i) => i.value));
      const quoted = (row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join();
      const lab = await this.#read(new Blob([[COLUMNS, ...typed].map(quoted).join("\n")]));
      if (lab.error) return setText(problem, lab.error);
      this.stage.send({ act: "add", with: { ...lab, name: name.value } });
      dialog.close();
    };
    const header = el("tr", {}, ...["row", ...COLUMNS].map((column) => el("th", {}, column)));
    const form = el(
      "form",
      { onsubmit },
      el("label", {}, "Lab name", name),
      el("table", {}, el("thead", {}, header), rows),
      problem,
      el(
        "div",
        { class: "rx-buttons" },
        button("Add this lab", undefined, { type: "submit" }),
        button("Another coin", () => addRow()),
        button("Cancel", () => dialog.close()),
      ),
    );
    const dialog = popUp(this.node, "Type counts", form);
  }
}
