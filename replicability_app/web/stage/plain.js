// What the hosts that are a plain page have in common.
/** @import { Excerpt } from "../host.d.ts" */

const dark = matchMedia("(prefers-color-scheme: dark)");

/** @param {{setTheme: (dark: boolean) => void}} [stage] */
export function followSystemTheme(stage) {
  dark.onchange = () => {
    for (const node of document.querySelectorAll(".rx")) node.setAttribute("data-dark", String(dark.matches));
    stage?.setTheme(dark.matches);
  };
  dark.dispatchEvent(new Event("change"));
}

/** The part of its page that an embed's address asks for, if it asks. @param {string} query @returns {Excerpt | undefined} */
export function excerptOf(query) {
  const asked = new URLSearchParams(query);
  const names = (/** @type {string} */ key) => asked.get(key)?.split(",").filter(Boolean);
  const chosen = (/** @type {string} */ key) => (asked.get(key) === "*" ? undefined : names(key));
  return asked.has("panels") || asked.has("controls")
    ? { panels: chosen("panels"), controls: names("controls"), words: asked.has("words") }
    : undefined;
}
