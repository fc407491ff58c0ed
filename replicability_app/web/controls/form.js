// A form that Python describes: a list to choose from, rows of buttons, and fields.
/** @import { Button, Field, Form } from "../frame.d.ts" */
/** @import { Controller } from "../host.d.ts" */
/** @import { Part } from "../dom.js" */
import { KeyedList, button, el, setHidden, setText } from "../dom.js";
import { stopList } from "../shell/lesson.js";
import { buttonList } from "./buttons.js";

/** @param {Field} field @param {(text: string) => void} onEdit @param {Controller} controller @returns {Part<Field>} */
function written(field, onEdit, controller) {
  const attributes = { class: "rx-entry", "data-field": field.name, autocomplete: "off" };
  const box = field.lines > 1 ? el("textarea", { ...attributes, rows: field.lines }) : el("input", { ...attributes, type: "text" });
  box.value = field.value;
  box.addEventListener("input", () => onEdit(box.value));
  const insert = (/** @type {string} */ text) => {
    box.setRangeText(text, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
    box.focus();
    onEdit(box.value);
  };
  /** @type {KeyedList<[string, string]>} */
  const inserts = new KeyedList(
    el("div", { class: "rx-chips" }),
    ([text]) => text,
    ([text]) => {
      const node = button("", () => insert(text), { class: "rx-chip", title: "Insert this number, as it will be at the time" });
      return { node, update: ([, label]) => setText(node, `+ ${label}`) };
    },
  );
  return {
    node: el("div", { class: "rx-field" }, el("label", {}, el("span", {}, field.label), box), inserts.node),
    update(next) {
      inserts.show(next.inserts);
      if (controller.idle && document.activeElement !== box) box.value = next.value;
    },
  };
}

/** @param {Field} field @param {(text: string) => void} onEdit @param {Controller} controller @returns {Part<Field>} */
function ticked(field, onEdit, controller) {
  /** @type {() => void} */
  const onchange = () => onEdit(boxes.flatMap((box) => (box.checked ? box.value : [])).join(" "));
  const boxes = field.ticks.map(([value]) => el("input", { type: "checkbox", name: field.name, value, onchange }));
  const labels = field.ticks.map(() => el("span"));
  const rows = boxes.map((box, i) => el("label", { class: "rx-switch" }, box, labels[i]));
  return {
    node: el("fieldset", { class: "rx-field" }, el("legend", {}, field.label), ...rows),
    update({ value, ticks }) {
      ticks.forEach(([, label], i) => setText(labels[i], label));
      if (controller.idle) boxes.forEach((box) => (box.checked = value.split(" ").includes(box.value)));
    },
  };
}

export class FormView {
  #status = el("p", { role: "status" });
  /** @type {Pick<Form, "action" | "subject">} */
  #form = { action: "", subject: 0 };

  /** @param {Controller} controller @param {(button: Button) => void} onPress */
  constructor(controller, onPress) {
    this.stops = stopList((change) => controller.send(change));
    this.rows = [0, 1, 2].map(() => buttonList(onPress));
    /** @type {KeyedList<Field>} */
    this.fields = new KeyedList(
      el("div"),
      ({ name, ticks }) => [this.#form.subject, name, ...ticks.map(([value]) => value)].join(),
      (field) => {
        const { action, subject } = this.#form;
        const onEdit = (/** @type {string} */ text) => controller.send({ act: action, with: { field: field.name, of: subject, text } });
        return (field.ticks.length ? ticked : written)(field, onEdit, controller);
      },
    );
    const [whole, ...others] = this.rows.map((row) => row.node);
    this.node = el("div", { class: "rx-form", hidden: "" }, whole, this.stops.node, el("div", {}, ...others), this.#status, this.fields.node);
  }

  /** @param {Form | null} form */
  show(form) {
    setHidden(this.node, !form);
    if (!form) return;
    const moved = form.subject !== this.#form.subject;
    this.#form = form;
    this.stops.show(form.stops);
    const list = this.stops.node;
    const current = moved && list.querySelector("[aria-current=step]");
    if (current instanceof HTMLElement) list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
    this.rows.forEach((row, i) => row.show(form.buttons[i] ?? []));
    setText(this.#status, form.status);
    this.fields.show(form.fields);
  }
}
