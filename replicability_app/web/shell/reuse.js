// Taking one panel elsewhere: live, in an iframe, or still, as a figure for a paper.
/** @import { Frame } from "../frame.d.ts" */
import { button, el, popUp } from "../dom.js";

/** @param {string} legend @param {"radio" | "checkbox"} type @param {{name: string, label: string}[]} items @param {string[]} ticked */
function choices(legend, type, items, ticked) {
  const boxes = items.map(({ name }) => Object.assign(el("input", { type, name: legend, value: name }), { checked: ticked.includes(name) }));
  const rows = items.map(({ label }, i) => el("label", { class: "rx-switch" }, boxes[i], label));
  return {
    node: el("fieldset", { class: "rx-field" }, el("legend", {}, legend), ...rows),
    chosen: () => boxes.flatMap((box) => (box.checked ? box.value : [])),
  };
}

/** @param {Frame} frame */
function panelChoice({ panels }) {
  const [main] = panels.toSorted((a, b) => Number(b.main) - Number(a.main) || b.weight - a.weight);
  return choices("Picture", "radio", panels.map(({ name, title }) => ({ name, label: title || name })), [main?.name]);
}

/** @param {string} address @param {string} title */
export function iframeFor(address, title) {
  const quoted = (/** @type {string} */ text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;");
  return `<iframe src="${quoted(address)}" title="${quoted(title)}" width="960" height="600" loading="lazy" style="border:0"></iframe>`;
}

/** @param {Element} parent @param {Frame} frame @param {string} address @param {string} title @param {(code: string, near: Element) => void} onCopy */
export function offerEmbed(parent, frame, address, title, onCopy) {
  const panel = panelChoice(frame);
  const offered = [...frame.controls, ...frame.more.filter(({ widget }) => widget.kind === "slider"), ...frame.buttons.filter((each) => each.play)];
  const distinct = offered.filter(({ name }, i) => offered.findIndex((other) => other.name === name) === i);
  const controls = choices("Controls", "checkbox", distinct, frame.controls.slice(0, 2).map(({ name }) => name));
  const listing = el("textarea", { class: "rx-listing", readonly: "", rows: 3, "aria-label": "The embed's HTML" });
  const write = () => (listing.value = iframeFor(`${address}&panels=${panel.chosen()}&controls=${controls.chosen()}`, title));
  const buttons = [button("Copy", () => onCopy(listing.value, dialog), { "data-action": "copy-iframe" }), button("Close", () => dialog.close())];
  const dialog = popUp(parent, "Embed in a slide or a page", panel.node, controls.node, listing, el("div", { class: "rx-buttons" }, ...buttons));
  dialog.addEventListener("change", write);
  write();
}

/** @param {Element} parent @param {Frame} frame @param {(format: "svg" | "png", panel: string) => void} onSave */
export function offerFigure(parent, frame, onSave) {
  const panel = panelChoice(frame);
  const savers = /** @type {const} */ (["svg", "png"]).map((format) =>
    button(`Save as ${format.toUpperCase()}`, () => onSave(format, panel.chosen()[0]), { "data-action": `figure-${format}` }),
  );
  const note = el("p", {}, "The picture alone, with its settings in a caption and its link in the file.");
  const dialog = popUp(parent, "A figure for a paper", panel.node, note, el("div", { class: "rx-buttons" }, ...savers, button("Close", () => dialog.close())));
}
