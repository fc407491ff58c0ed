// Sharing and saving. Each tool first waits for the answer to whatever was changed last.
/** @import { Frame, PageInfo } from "../frame.d.ts" */
/** @import { Host, Values } from "../host.d.ts" */
/** @import { Look } from "../render/look.js" */
/** @import { Notices } from "../stage/notices.js" */
/** @import { Slots } from "../stage/slots.js" */
import { button, el, popUp, svgAddress } from "../dom.js";
import { copy } from "./clipboard.js";
import { figureOf, pictureOf, save } from "./export.js";
import { menu } from "./menu.js";
import { offerEmbed, offerFigure } from "./reuse.js";

/** @typedef {{frame: Frame | null, values: Values, work: Values, link: string, look: Look}} Snapshot */

export class Tools {
  #code = el("img", { alt: "A QR code of this scene's link" });
  #coded = "";
  /** Why an embed would not show what is on the screen, if it would not. */
  unshareable = "";

  /** @param {PageInfo} page @param {Host} host @param {() => Promise<Snapshot>} snapshot @param {Notices} notices @param {HTMLElement} present @param {Slots} slots */
  constructor(page, host, snapshot, notices, present, slots) {
    this.page = page;
    this.host = host;
    this.snapshot = snapshot;
    this.notices = notices;
    const item = (/** @type {string} */ name, /** @type {string} */ label, /** @type {() => unknown} */ action) =>
      button(label, action, { "data-action": name });
    const share = menu("Share", "share", [
      item("copy-link", "Copy link", () => this.copyLink()),
      ...(host.place.invitation ? [item("qr", "QR code", () => this.#showCode())] : []),
      item("copy-embed", "Embed in a slide…", () => this.#offerEmbed()),
      item("figure", "Picture, as PNG or SVG…", () => this.#offerFigure()),
      item("csv", "Numbers, as CSV", () => this.downloadResults()),
      item("keep-scene", "Add to my lecture", () => this.#keep()),
      slots.at("share"),
    ]);
    this.node = el("div", { class: "rx-tools", "data-region": "tools" }, share, present);
  }

  async copyLink() {
    const link = this.snapshot().then((now) => now.link);
    const where = this.host.place.shared.startsWith("file:")
      ? " It opens this file, so it works only on this machine."
      : "";
    if (await copy(link, this.node)) this.notices.confirm(`Link copied.${where}`);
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
      (await copy(Promise.resolve(code), near))
        ? this.notices.confirm("Embed copied.")
        : this.notices.show(["Copying was refused. Select the text instead."]);
    return this.#trying("No embed could be made", async ({ frame, link }) => {
      if (this.unshareable) throw new Error(this.unshareable);
      if (frame)
        offerEmbed(this.node, frame, this.host.place.embedded + link.slice(link.indexOf("?")), this.page.title, onCopy);
    });
  }

  #offerFigure() {
    return this.#trying("Nothing was saved", async ({ frame, values, link, look }) => {
      if (!frame) throw new Error("nothing is drawn yet");
      const macros = this.node.closest("[data-macros]")?.getAttribute("data-macros") ?? "";
      /** @param {"svg" | "png"} format @param {string} name of a panel, or none for the whole page */
      const draw = (format, name) => {
        const panel = frame.panels.find((each) => each.name === name);
        return panel
          ? figureOf(format, frame, panel, link, values, look)
          : pictureOf(format, frame, this.page.title, values, look, macros);
      };
      offerFigure(
        this.node,
        frame,
        (name) => draw("svg", name),
        (format, name) =>
          this.notices.trying("Nothing was saved", async () =>
            save(await draw(format, name), this.#fileName(frame, name, format)),
          ),
      );
    });
  }

  #showCode() {
    return this.#trying("No QR code could be made", async ({ link }) => {
      await this.#encode(link);
      const where = el("p", {}, this.host.place.invitation);
      const dialog = popUp(
        this.node,
        "This scene as a QR code",
        this.#code,
        where,
        button("Close", () => dialog.close()),
      );
    });
  }

  /** @param {string} link */
  async #encode(link) {
    this.#coded = link;
    const picture = await svgAddress(await this.host.transport.qrCode(link));
    if (link === this.#coded) this.#code.src = picture;
  }

  /** Keep an open QR code at what is shown. */
  follow() {
    if (this.#code.isConnected)
      this.#trying(
        "No QR code could be made",
        async ({ link }) => void (link !== this.#coded && (await this.#encode(link))),
      );
  }

  /** @param {Frame | null} frame @param {string} panel @param {string} ending */
  #fileName(frame, panel, ending) {
    return `${[this.page.scene, frame?.heading?.question, panel].filter(Boolean).join("-")}.${ending}`;
  }

  downloadResults() {
    return this.#trying("Nothing was saved", async ({ frame, values, work }) => {
      save(await this.host.transport.results({ values, changes: [], work }), this.#fileName(frame, "", "csv"));
    });
  }

  /** @param {string} failure @param {(now: Snapshot) => Promise<void>} action */
  #trying(failure, action) {
    return this.notices.trying(failure, async () => action(await this.snapshot()));
  }
}
