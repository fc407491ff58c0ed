import { el } from "../dom.js";

/**
 * Open a blank window in our styles, which this page then fills. Call it straight from a click.
 * @param {string} title
 * @param {string} style the class of its content
 * @param {string} features
 */
export function openWindow(title, style, features) {
  const child = open("", "", features);
  if (!child) throw new Error("the browser blocked the new window; allow pop-ups for this page");
  const { document: page } = child;
  page.title = title;
  page.documentElement.lang = "en";
  for (const sheet of [
    "../render/tokens.css",
    "../render/formulas.css",
    "../controls/controls.css",
    "./prose.css",
    "./printing.css",
    "./windows.css",
  ]) {
    page.head.append(el("link", { rel: "stylesheet", href: import.meta.resolve(sheet) }));
  }
  const node = el("main", { class: `rx rx-window ${style}` });
  page.body.append(node);
  return { child, node };
}
