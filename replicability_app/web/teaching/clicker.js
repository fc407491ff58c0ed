// The keys that clickers send.

/** @import { Stage } from "../stage/stage.js" */

/** @type {Record<string, "next" | "back">} */
const ALWAYS = { PageDown: "next", PageUp: "back" };
/** @type {Record<string, "next" | "back">} */
const SIDEWAYS = { ArrowRight: "next", " ": "next", ArrowLeft: "back" };
/** @type {Record<string, "next" | "back">} */
const SCROLLING = { ArrowDown: "next", ArrowUp: "back" };

/**
 * Which way a key moves a lecture, if at all. Arrows and Space belong to a control only if the
 * keyboard itself went there: one that a mouse touched last must not swallow the clicker.
 * @param {string} key
 * @param {{typing: boolean, onControl: boolean, presenting: boolean}} focus
 */
export function moveOf(key, { typing, onControl, presenting }) {
  if (key in ALWAYS) return ALWAYS[key];
  if (typing || onControl) return undefined;
  return SIDEWAYS[key] ?? (presenting ? SCROLLING[key] : undefined);
}

/** Close whatever stands open, and say whether something did: nothing may happen unseen behind it. @param {Stage} stage */
export function dismissed({ node }) {
  // In Present, More lies over the slide. It hides too little to take the press.
  node.querySelector(".rx-presenting [data-steps=true] .rx-settings > [open]")?.removeAttribute("open");
  const open = node.querySelector(".rx-dialog[open], .rx-share > [aria-expanded=true], [data-action=keep-class]");
  if (open instanceof HTMLDialogElement) open.close();
  else if (open instanceof HTMLElement) open.click();
  return Boolean(open);
}

/** @param {Stage} stage @param {() => boolean} isActive @param {(move: "next" | "back") => void} onMove */
export function listenToClicker(stage, isActive, onMove) {
  const [target, { signal }] = [stage.host.keys ?? stage.node, stage];
  let pointing = false;
  target.addEventListener("pointerdown", () => (pointing = true), { capture: true, signal });
  const onKey = (/** @type {Event} */ event) => {
    if (!(event instanceof KeyboardEvent) || event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.key === "Tab") pointing = false;
    const [active, { presenting }] = [isActive() && !event.defaultPrevented, stage]; // another part may have taken it
    const within = (/** @type {string} */ selector) =>
      event.composedPath().some((node) => node instanceof Element && node.matches(selector));
    const typing = within("input[type=text], select");
    const used =
      event.key === " "
        ? "button, summary, input[type=checkbox]"
        : "input[type=range], [data-handle], canvas, [role=group][tabindex], .rx-dialog";
    const move =
      active && !within("textarea") && moveOf(event.key, { typing, onControl: !pointing && within(used), presenting });
    if (!move) return;
    event.preventDefault(); // or a focused slider would jump, a button fire, and the page scroll
    event.stopPropagation();
    if (event.type !== "keydown" || event.repeat) return;
    if (!dismissed(stage)) onMove(move);
    if (pointing) stage.rest();
  };
  for (const name of ["keydown", "keyup"]) target.addEventListener(name, onKey, { capture: true, signal });
}
