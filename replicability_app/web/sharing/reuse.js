// Taking one panel elsewhere: live, in an iframe, or still, as a figure for a paper.
/** @import { Frame } from "../frame.d.ts" */
import { button, el, popUp, svgAddress } from "../dom.js";

/** @param {string} legend @param {"radio" | "checkbox"} type @param {{name: string, label: string}[]} items @param {string[]} ticked */
function choices(legend, type, items, ticked) {
  const boxes = items.map(({ name }) =>
    Object.assign(el("input", { type, name: legend, value: name }), { checked: ticked.includes(name) }),
  );
  const rows = items.map(({ label }, i) => el("label", { class: "rx-switch" }, boxes[i], label));
  const chosen = () => boxes.flatMap((box) => (box.checked ? box.value : []));
  return {
    node: el("fieldset", { class: "rx-field" }, el("legend", {}, legend), ...rows),
    chosen,
    /** Left as it was offered, an embed follows its scene. */
    query: () => (String(chosen()) === String(ticked) ? "*" : String(chosen())),
  };
}

/** @param {Frame} frame */
const panelsOf = ({ panels }) => panels.map(({ name, title }) => ({ name, label: title || "The picture" }));

/** @param {string} address @param {string} title */
export function iframeFor(address, title) {
  const quoted = (/** @type {string} */ text) =>
    text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;");
  return `<iframe src="${quoted(address)}" title="${quoted(title)}" width="960" height="600" loading="lazy" style="border:0"></iframe>`;
}

/** @param {Element} parent @param {Frame} frame @param {string} address @param {string} title @param {(code: string, near: Element) => void} onCopy */
export function offerEmbed(parent, frame, address, title, onCopy) {
  // By default it holds all that the page opens with, so that it teaches its lesson alone.
  const panel = choices(
    "Pictures",
    "checkbox",
    panelsOf(frame),
    frame.panels.map(({ name }) => name),
  );
  const words = choices("Words", "checkbox", [{ name: "1", label: "The sentence and the numbers" }], ["1"]);
  const offered = [
    ...frame.controls,
    ...frame.more.filter(({ widget }) => widget.kind === "slider"),
    ...frame.buttons.filter((each) => each.play),
  ];
  const distinct = offered.filter(({ name }, i) => offered.findIndex((other) => other.name === name) === i);
  const controls = choices(
    "Controls",
    "checkbox",
    distinct,
    frame.controls.map(({ name }) => name),
  );
  const listing = el("textarea", { class: "rx-listing", readonly: "", rows: 3, "aria-label": "The embed's HTML" });
  const write = () =>
    (listing.value = iframeFor(
      `${address}&panels=${panel.query()}&controls=${controls.query()}${words.chosen().length ? "&words=1" : ""}`,
      title,
    ));
  const buttons = [
    button("Copy", () => onCopy(listing.value, dialog), { "data-action": "copy-iframe" }),
    button("Close", () => dialog.close()),
  ];
  const dialog = popUp(
    parent,
    "Embed in a slide or a page",
    panel.node,
    controls.node,
    words.node,
    listing,
    el("div", { class: "rx-buttons" }, ...buttons),
  );
  dialog.addEventListener("change", write);
  write();
}

/**
 * @param {Element} parent
 * @param {Frame} frame
 * @param {(panel: string) => Promise<Blob>} drawn as SVG
 * @param {(format: "svg" | "png", panel: string) => void} onSave
 */
export function offerFigure(parent, frame, drawn, onSave) {
  const panel = choices(
    "Save",
    "radio",
    [{ name: "", label: "The whole page, with its words" }, ...panelsOf(frame)],
    [""],
  );
  const preview = el("img", { class: "rx-preview-picture", alt: "A preview of the file" });
  const redraw = async () => (preview.src = await svgAddress(await drawn(panel.chosen()[0])));
  const savers = /** @type {const} */ (["png", "svg"]).map((format) =>
    button(`Save as ${format.toUpperCase()}`, () => onSave(format, panel.chosen()[0]), { "data-action": format }),
  );
  const note = el("p", {}, "One picture alone has its settings in a caption, and its link in the file.");
  const buttons = el(
    "div",
    { class: "rx-buttons" },
    ...savers,
    button("Close", () => dialog.close()),
  );
  const dialog = popUp(parent, "Save a picture", preview, panel.node, note, buttons);
  dialog.addEventListener("change", redraw);
  redraw();
}
