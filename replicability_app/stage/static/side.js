// The column beside the picture: a scene's controls and buttons, and the tools of every page.
import { buttonList } from "./buttons.js";
import { controlList } from "./controls.js";
import { button, el } from "./dom.js";
import { savePicture, saveResults } from "./export.js";
import { copyLink, showCode } from "./share.js";
import { Uploads } from "./uploads.js";

export class Side {
  constructor(stage) {
    const [main, more, buttons] = [el("div", { class: "rx-controls" }), el("div", { class: "rx-controls" }), el("div", { class: "rx-buttons" })];
    this.controls = controlList(main, stage);
    this.more = controlList(more, stage);
    this.buttons = buttonList(buttons, stage);
    this.uploads = new Uploads(stage);
    this.details = el("details", { hidden: "" }, el("summary", {}, "More"), more);
    this.present = button("Present", () => stage.presenter.toggle());

    const go = (act) => () => stage.send({ act });
    const next = button("Next →", go("next"), { class: "rx-button rx-primary" });
    this.steps = el("div", { class: "rx-buttons rx-steps", hidden: "" }, button("← Back", go("back")), next);
    const save = (format, action) => button(format, action, { title: `Download as ${format}` });
    const tools = el(
      "div",
      { class: "rx-tools", role: "group", "aria-label": "Share and export" },
      button("Copy link", () => copyLink(stage)),
      ...(stage.page.classroom ? [button("QR", () => showCode(stage))] : []),
      this.present,
      save("PNG", () => savePicture(stage, "png")),
      save("SVG", () => savePicture(stage, "svg")),
      save("CSV", () => saveResults(stage)),
    );
    const settings = el("div", { class: "rx-settings" }, main, this.uploads.node, buttons, this.details);
    this.node = el("div", { class: "rx-side" }, this.steps, settings, tools);
  }

  show(frame) {
    this.steps.hidden = !frame.heading?.lesson;
    this.controls.show(frame.controls);
    this.more.show(frame.more);
    this.details.hidden = !frame.more.length;
    this.buttons.show(frame.buttons);
    this.uploads.show(frame.uploads);
  }

  close() {
    this.buttons.show([]);
  }
}
