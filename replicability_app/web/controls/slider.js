// A slider that acts while held. The range input keeps real units, even on a logarithmic track, and
// serves the keyboard and screen readers. Pointers are followed here, since engines differ on them.
/** @import { ShownControl } from "../frame.d.ts" */
/** @import { Attributes } from "../dom.js" */
/** @import { Scale } from "./scale.js" */
import { KeyedList, button, el, follow, setAttributes, setText } from "../dom.js";
import { markNear, shareOf, stepped, valueAt } from "./scale.js";

const THUMB = 22;
const USUAL_LENGTH = 250; // of a track, until it has been measured
const SLOP = 7; // pixels that a finger moves before it shows whether it slides or scrolls
const SNAP = { mouse: 7, touch: 10 }; // pixels from which a marked value catches the pointer
const SWEEP = 2.5; // pixels a frame. A faster pointer passes marks smoothly, unless it pauses at one.
const PAUSE_MS = 50;
const ECHO_MS = 500; // for this long, the input may still be answering a pointer by itself
/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, PageUp: 5, PageDown: -5 };

/** @param {Attributes} attributes @param {(value: number, text?: string) => void} onSlide a marked value comes with its own text */
export function track(attributes, onSlide) {
  /** @type {Scale} */
  let scale = { low: 0, high: 1, step: 1, log: false };
  let current = NaN;
  let held = false;
  let pointed = -Infinity;
  const input = el("input", { type: "range", ...attributes });
  const node = el("div", { class: "rx-track" }, input, el("div", { class: "rx-thumb" }));

  /** @param {number} value */
  function place(value) {
    current = value;
    if (input.valueAsNumber !== value) input.value = String(value);
    setAttributes(node, { style: `--at:${shareOf(scale, value)}` });
  }

  /** @param {PointerEvent} down */
  function press(down) {
    if (down.button !== 0) return;
    const { left, width } = input.getBoundingClientRect();
    let sliding = down.pointerType !== "touch";
    const pointAt = (/** @type {PointerEvent} */ { clientX }, sweeping = false) => {
      const [share, pixel] = [(clientX - left - THUMB / 2) / (width - THUMB), 1 / (width - THUMB)];
      const reach = pixel * SNAP[down.pointerType === "touch" ? "touch" : "mouse"];
      const near = markNear(scale, share, reach);
      const mark = sweeping ? undefined : near;
      clearTimeout(pausing);
      if (near && !mark) pausing = setTimeout(() => pointAt(latest), PAUSE_MS);
      const value = mark?.[1] ?? valueAt(scale, share);
      if (value === current) return;
      if (mark) return (place(value), onSlide(value, mark[2]));
      input.value = String(value);
      input.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const moved = (/** @type {PointerEvent} */ { clientX, clientY }) =>
      [clientX - down.clientX, clientY - down.clientY].map(Math.abs);
    // A move waits for its frame. Made at once, it would be laid out for the mouse event that follows, too.
    let [latest, lastX, request, pausing] = [down, down.clientX, 0, 0];
    const slide = () => {
      cancelAnimationFrame(request);
      request = 0;
      pointAt(latest, Math.abs(latest.clientX - lastX) > SWEEP);
      lastX = latest.clientX;
    };
    held = true;
    const onThumb = Math.abs(down.clientX - left - THUMB / 2 - shareOf(scale, current) * (width - THUMB)) < 3;
    if (sliding && !onThumb) pointAt(down);
    follow(
      down,
      (event) => {
        const [across, up] = moved(event);
        sliding ||= across > SLOP && across > up;
        latest = event;
        if (sliding) request ||= requestAnimationFrame(slide);
      },
      (event) => {
        cancelAnimationFrame(request);
        if (sliding && latest !== down) pointAt(latest);
        if (event.type === "pointerup" && !sliding && Math.max(...moved(event)) <= SLOP) pointAt(event); // a tap
        held = false;
        pointed = performance.now();
      },
    );
  }

  input.addEventListener("pointerdown", press);
  input.addEventListener("mousedown", (event) => {
    event.preventDefault(); // its own drag would lay the page out again at every move
    input.focus({ preventScroll: true });
  });
  for (const name of ["touchmove", "touchend"])
    input.addEventListener(name, () => (pointed = performance.now()), { passive: true });
  input.addEventListener("input", ({ isTrusted }) => {
    if (isTrusted && (held || performance.now() - pointed < ECHO_MS)) return place(current);
    const before = current;
    place(Number(input.value));
    if (current !== before) onSlide(current);
  });
  input.addEventListener("keydown", (event) => {
    pointed = -Infinity;
    if (!scale.log || !(event.key in KEY_STEPS)) return;
    event.preventDefault();
    place(stepped(scale, current, KEY_STEPS[event.key]));
    onSlide(current);
  });

  return {
    node,
    /** @param {Scale} next @param {number} value @param {boolean} idle */
    update(next, value, idle) {
      scale = next;
      setAttributes(input, { min: scale.low, max: scale.high, step: scale.log && scale.step < 1 ? "any" : scale.step });
      if (Number.isNaN(current) || (idle && !held)) place(value);
    },
  };
}

/** @typedef {{label: string, text: string, share: number, spoken: string, chosen: boolean}} Notch */

/** Clickable special values under a track. Of two that would overlap, the first shows. @param {(text: string) => void} onPick */
export function notches(onPick) {
  /** @type {KeyedList<Notch>} */
  const list = new KeyedList(
    el("div", { class: "rx-marks" }),
    (notch) => notch.label,
    (notch) => {
      const node = button("", () => onPick(notch.text), { class: "rx-mark", "data-notch": "" });
      const update = (/** @type {Notch} */ next) => {
        notch = next;
        setText(node, notch.label);
        setAttributes(node, { "aria-pressed": notch.chosen, "aria-label": notch.spoken, style: `--at:${notch.share}` });
      };
      return { node, update };
    },
  );
  /** @type {ShownControl | null} */
  let control = null;
  let length = 0;
  function show() {
    if (!control) return;
    const { widget, label: name, value } = control;
    /** @type {Notch[]} */
    const shown = [];
    for (const [label, at, text] of widget.marks) {
      const share = shareOf(widget, at);
      const crowds = (/** @type {Notch} */ other) =>
        Math.abs(other.share - share) * (length || USUAL_LENGTH) < 16 + 4 * (other.label.length + label.length);
      if (!shown.some(crowds)) shown.push({ label, text, share, spoken: `${name}: ${label}`, chosen: text === value });
    }
    list.show(shown.sort((a, b) => a.share - b.share));
  }
  new ResizeObserver(([{ contentRect }]) => ((length = Math.max(contentRect.width - THUMB, 0)), show())).observe(
    list.node,
  );
  return { node: list.node, update: (/** @type {ShownControl} */ next) => ((control = next), show()) };
}
