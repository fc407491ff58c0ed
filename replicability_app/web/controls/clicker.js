// The keys that clickers send.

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

/**
 * @param {EventTarget} target
 * @param {() => {active: boolean, presenting: boolean}} state
 * @param {(move: "next" | "back") => void} onMove
 * @param {AbortSignal} signal
 */
export function listenToClicker(target, state, onMove, signal) {
  let pointing = false;
  target.addEventListener("pointerdown", () => (pointing = true), { capture: true, signal });
  const onKey = (/** @type {Event} */ event) => {
    if (!(event instanceof KeyboardEvent) || event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.key === "Tab") pointing = false;
    const { active, presenting } = state();
    const within = (/** @type {string} */ selector) => event.target instanceof Element && Boolean(event.target.closest(selector));
    const typing = within("input[type=text], textarea, [role=menu], .rx-dialog");
    const used = event.key === " " ? "button, summary, input[type=checkbox]" : "input[type=range], [data-handle], canvas, [role=group][tabindex]";
    const move = active && moveOf(event.key, { typing, onControl: !pointing && within(used), presenting });
    if (!move) return;
    event.preventDefault(); // or a focused slider would jump, a button fire, and the page scroll
    event.stopPropagation();
    if (event.type === "keydown" && !event.repeat) onMove(move);
  };
  for (const name of ["keydown", "keyup"]) target.addEventListener(name, onKey, { capture: true, signal });
}
