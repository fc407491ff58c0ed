// A form that Python describes: a list to choose from, rows of buttons, and fields.
/** @import { Button, Field, Form } from "../frame.d.ts" */
/** @import { Controller } from "../host.d.ts" */
/** @import { Keyed } from "../dom.js" */
/** @import { Mount } from "../stage/part.d.ts" */
import { KeyedList, setAttributes, button, el, setHidden, setText } from "../dom.js";
import { stopList } from "./stops.js";
import { acceptDrops } from "../controls/files.js";
import { buttonList } from "../controls/buttons.js";

/** @param {Field} field @param {(text: string) => void} onEdit @param {Controller} controller @param {(button: Button) => void} onPress @returns {Keyed<Field>} */
function written(field, onEdit, controller, onPress) {
  const buttons = buttonList(onPress);
  const attributes = { class: "rx-entry", "data-field": field.name, autocomplete: "off" };
  const box =
    field.lines > 1
      ? el("textarea", { ...attributes, rows: field.lines })
      : el("input", { ...attributes, type: "text" });
  box.value = field.value;
  let [typed, known] = [false, field.value];
  const edited = () => ((typed = true), onEdit(box.value));
  box.addEventListener("input", edited);
  const insert = (/** @type {string} */ text) => {
    box.setRangeText(text, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
    box.focus();
    edited();
  };
  /** @type {KeyedList<[string, string]>} */
  const inserts = new KeyedList(
    el("div", { class: "rx-chips" }),
    ([text]) => text,
    ([text]) => {
      const node = button("", () => insert(text), {
        class: "rx-chip",
        title: "Insert this number, as it will be at the time",
      });
      return { node, update: ([, label]) => setText(node, `+ ${label}`) };
    },
  );
  return {
    node: el(
      "div",
      { class: "rx-field" },
      el("label", {}, el("span", {}, field.label), box),
      inserts.node,
      buttons.node,
    ),
    update(next) {
      inserts.show(next.inserts);
      buttons.show(next.buttons);
      if (!controller.idle) return;
      // Python tidies what is typed, which must not move the caret. Any other change is shown.
      if (document.activeElement !== box || (!typed && next.value !== known)) box.value = next.value;
      [typed, known] = [false, next.value];
    },
  };
}

/** @param {Field} field @param {(text: string) => void} onEdit @param {Controller} controller @returns {Keyed<Field>} */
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

/** @type {Mount<Form>} */
export function mount(stage) {
  /** @type {Button[]} */
  let buttons = [];
  let draining = false;
  const view = new FormView(stage, (pressed) => stage.press(pressed, () => buttons.map(withTyping)));
  /** While the server is away, what was typed is put into the file here. @param {Button} button @returns {Button} */
  const withTyping = (button) =>
    button.saves && !stage.idle ? { ...button, saves: [button.saves[0], view.filled()] } : button;
  stage.place("left", view.node);
  acceptDrops(stage, () => buttons);
  /** Take in scenes from other pages, and say whether they are now safe. @param {string} action @param {unknown[]} items */
  const receive = async (action, items) => {
    items.forEach((item) => stage.send({ act: action, with: item }));
    await stage.channel.settled();
    stage.address.flush();
    return stage.idle;
  };
  return {
    received(form) {
      buttons = form?.buttons.flat() ?? [];
      if (form && !draining) stage.host.inbox.drain((items) => receive(form.inbox, items), stage.signal);
      draining = true;
    },
    draw(form) {
      setAttributes(stage.screen, { "data-form": Boolean(form) });
      view.show(form);
    },
  };
}

class FormView {
  #status = el("p", { role: "status" });
  /** @type {Pick<Form, "action" | "subject" | "template">} */
  #form = { action: "", subject: 0, template: "" };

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
        const onEdit = (/** @type {string} */ text) =>
          controller.send({ act: action, with: { field: field.name, of: subject, text } });
        return field.ticks.length ? ticked(field, onEdit, controller) : written(field, onEdit, controller, onPress);
      },
    );
    for (const { node } of [this.rows[1], this.fields]) node.toggleAttribute("data-once");
    const [whole, ...others] = this.rows.map((row) => row.node);
    this.node = el(
      "div",
      { class: "rx-form", "data-region": "form", hidden: "" },
      whole,
      this.stops.node,
      el("div", {}, ...others),
      this.#status,
      this.fields.node,
    );
  }

  /** The file, with each field as it stands on the screen. */
  filled() {
    const values = (/** @type {string} */ name) =>
      [...this.node.querySelectorAll(`[data-field="${name}"], [name="${name}"]:checked`)].map(
        (box) => /** @type {HTMLInputElement} */ (box).value,
      );
    const typed = (/** @type {string} */ name) => values(name).join(", ");
    return this.#form.template
      .replace(/^- \[.\](?= \ue000choice-(\d))/gm, (_, i) => (values("right").includes(i) ? "- [x]" : "- [ ]"))
      .replace(/\ue000([\w-]+)\ue000/g, (_, name) => typed(name))
      .replace(/^- \[ \] \n/gm, "");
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
    if (current instanceof HTMLElement)
      list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
    this.rows.forEach((row, i) => row.show(form.buttons[i] ?? []));
    setText(this.#status, form.status);
    this.fields.show(form.fields);
  }
}
