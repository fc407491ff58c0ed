// Sharing and saving. Each tool first waits for the answer to whatever was changed last.
/** @import { Frame, Page } from "../frame.d.ts" */
/** @import { Host, Values } from "../host.d.ts" */
/** @import { Look } from "../render/look.js" */
/** @import { Notices } from "./notices.js" */
import { button, el, popUp, setHidden } from "../dom.js";
import { copy } from "./clipboard.js";
import { figureOf, pictureOf, save } from "./export.js";
import { offerEmbed, offerFigure } from "./reuse.js";

/** @typedef {{frame: Frame | null, values: Values, link: string, look: Look}} Snapshot */

export class Tools {
  #code = el("img", { alt: "A QR code of this scene's link" });
  #coded = "";
  #reuse;
  #qr = button("QR", () => this.#showCode(), { "data-action": "qr" });

  /** @param {Page} page @param {Host} host @param {() => Promise<Snapshot>} snapshot @param {Notices} notices @param {HTMLElement} present */
  constructor(page, host, snapshot, notices, present) {
    this.page = page;
    this.host = host;
    this.snapshot = snapshot;
    this.notices = notices;
    const saver = (/** @type {"png" | "svg" | "csv"} */ format) =>
      button(format.toUpperCase(), () => this.download(format), { "data-action": format, title: `Download as ${format.toUpperCase()}` });
    this.#reuse = el(
      "div",
      { class: "rx-reuse" },
      button("Add to my lecture", () => this.#keep(), { "data-action": "keep-scene" }),
      button("Copy embed", () => this.#offerEmbed(), { "data-action": "copy-embed" }),
      button("Figure", () => this.#offerFigure(), { "data-action": "figure", title: "Save one picture, for a paper" }),
    );
    this.node = el(
      "div",
      { class: "rx-tools", role: "group", "aria-label": "Share and export" },
      button("Copy link", () => this.#copyLink(), { "data-action": "copy-link" }),
      ...(host.place.invitation ? [this.#qr] : []),
      present,
      saver("png"),
      saver("svg"),
      saver("csv"),
      this.#reuse,
    );
  }

  /** A class's own page must not offer a second QR code, which would join nothing. @param {Frame} frame */
  show({ lesson, invitation }) {
    setHidden(this.#reuse, Boolean(lesson));
    setHidden(this.#qr, Boolean(invitation && !lesson));
  }

  async #copyLink() {
    const link = this.snapshot().then((now) => now.link);
    if (await copy(link, this.node)) this.notices.confirm("Link copied.");
    else this.notices.show(["Copying was refused. The link is:", await link]);
  }

  #keep() {
    return this.#trying("It could not be kept in this browser", async ({ frame, values }) => {
      const shared = Object.entries(values).filter(([name]) => !frame?.private.includes(name));
      this.host.inbox.add({ scene: this.page.scene, values: Object.fromEntries(shared) });
      this.notices.confirm("Added. It is under Teach, in Write a lecture.");
    });
  }

  #offerEmbed() {
    const onCopy = async (/** @type {string} */ code, /** @type {Element} */ near) =>
      (await copy(Promise.resolve(code), near)) ? this.notices.confirm("Embed copied.") : this.notices.show(["Copying was refused. Select the text instead."]);
    return this.#trying("No embed could be made", async ({ frame, link }) => {
      if (frame) offerEmbed(this.node, frame, this.host.place.embedded + link.slice(link.indexOf("?")), this.page.title, onCopy);
    });
  }

  #offerFigure() {
    /** @param {"svg" | "png"} format @param {string} name */
    const onSave = (format, name) =>
      this.#trying("Nothing was saved", async ({ frame, values, link, look }) => {
        const panel = frame?.panels.find((each) => each.name === name);
        if (frame && panel) save(await figureOf(format, frame, panel, link, values, look), `${this.page.scene}-${name}.${format}`);
      });
    return this.#trying("Nothing was saved", async ({ frame }) => void (frame && offerFigure(this.node, frame, onSave)));
  }

  #showCode() {
    return this.#trying("No QR code could be made", async ({ link }) => {
      await this.#encode(link);
      const where = el("p", {}, this.host.place.invitation);
      const dialog = popUp(this.node, "This scene as a QR code", this.#code, where, button("Close", () => dialog.close()));
    });
  }

  /** @param {string} link */
  async #encode(link) {
    this.#coded = link;
    const picture = await (await this.host.transport.qrCode(link)).text();
    if (link === this.#coded) this.#code.src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
  }

  /** Keep an open QR code at the step that is shown. */
  followStep() {
    if (this.#code.isConnected) this.#trying("No QR code could be made", ({ link }) => this.#encode(link));
  }

  /** @param {"png" | "svg" | "csv"} format */
  download(format) {
    return this.#trying("Nothing was saved", async ({ frame, values, look }) => {
      if (!frame) throw new Error("nothing is drawn yet");
      const title = frame.heading?.title ?? this.page.title;
      const file = format === "csv" ? this.host.transport.results({ values, changes: [] }) : pictureOf(format, frame, title, values, look);
      save(await file, `${[this.page.scene, frame.lesson?.step].filter(Boolean).join("-")}.${format}`);
    });
  }

  /** @param {string} failure @param {(now: Snapshot) => Promise<void>} action */
  async #trying(failure, action) {
    try {
      await action(await this.snapshot());
    } catch (error) {
      this.notices.show([`${failure}: ${error instanceof Error ? error.message : error}.`]);
    }
  }
}
