// Building and updating elements. Text goes in as text. Only what Python has rendered goes in as markup.

import { typeset } from "./typeset.js";

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes a function under "onNAME" is a listener
 * @param {(Node | string)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/** @param {string} label @param {(() => unknown) | undefined} onclick @param {Attributes} attributes */
export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", class: "rx-button", onclick, ...attributes }, label);

/** @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent === text) return;
  // Changing a text node, and not replacing it, spares the browser from matching styles again.
  if (text && node.firstChild instanceof Text && node.firstChild === node.lastChild) node.firstChild.data = text;
  else node.textContent = text;
}

/** Assigning to `hidden` would match styles again, even with no change. @param {Element} node @param {boolean} hidden */
export const setHidden = (node, hidden) => node.toggleAttribute("hidden", hidden);

/** @type {WeakMap<Element, string>} */
const written = new WeakMap();

/** Fill an element with Markdown that Python has rendered, and return whether it changed. @param {Element} node @param {string} html */
export function setHtml(node, html) {
  if (written.get(node) === html) return false;
  written.set(node, html);
  node.innerHTML = html;
  if (html.includes("data-latex")) typeset(node).catch(() => {}); // with no network, the LaTeX stays as typed
  for (const image of node.querySelectorAll("img"))
    image.src = import.meta.resolve(`./lecture-images/${image.dataset.file}`);
  return true;
}

/** A picture's address, for an `img`, in which it can run no script. @param {Blob} svg */
export const svgAddress = async (svg) => `data:image/svg+xml,${encodeURIComponent(await svg.text())}`;

/** The words of rendered Markdown. @param {string} html */
export const plainText = (html) =>
  (new DOMParser().parseFromString(html, "text/html").body.textContent ?? "").replace(/\s+/g, " ").trim();

/** @param {Element} node @param {Record<string, string | number | boolean>} attributes */
export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
  }
}

/** @template Item @typedef {{node: HTMLElement, update: (item: Item) => unknown, close?: () => void}} Keyed */

/** The children of `parent`, kept by key, so that a held or focused one is never rebuilt. @template Item */
export class KeyedList {
  /** @type {Map<string, Keyed<Item>>} */
  #parts = new Map();

  /**
   * @param {HTMLElement} parent
   * @param {(item: Item, index: number) => string} keyOf
   * @param {(item: Item) => Keyed<Item>} create
   */
  constructor(parent, keyOf, create) {
    this.node = parent;
    this.keyOf = keyOf;
    this.create = create;
  }

  /** @param {Item[]} items */
  show(items) {
    const keys = items.map(this.keyOf);
    for (const [key, part] of this.#parts) {
      if (keys.includes(key)) continue;
      part.close?.();
      part.node.remove();
      this.#parts.delete(key);
    }
    items.forEach((item, i) => {
      const part = this.#parts.get(keys[i]) ?? this.create(item);
      this.#parts.set(keys[i], part);
      const occupant = this.node.children[i];
      if (occupant !== part.node) this.node.insertBefore(part.node, occupant ?? null);
      part.update(item);
    });
  }
}

/** Open a dialog that removes itself once closed. @param {Element} parent @param {string} label @param {Node[]} children */
export function popUp(parent, label, ...children) {
  const dialog = el("dialog", { class: "rx-dialog", "data-region": "dialog", "aria-label": label }, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Follow one pointer from press to release, wherever it goes.
 * @param {PointerEvent} down
 * @param {(event: PointerEvent) => void} onMove
 * @param {(event: PointerEvent) => void} onEnd also called when the browser takes the gesture over
 */
export function follow(down, onMove, onEnd = () => {}) {
  const done = new AbortController();
  const move = (/** @type {PointerEvent} */ event) => event.pointerId === down.pointerId && onMove(event);
  const end = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== down.pointerId) return;
    done.abort();
    onEnd(event);
  };
  addEventListener("pointermove", move, { signal: done.signal });
  addEventListener("pointerup", end, { signal: done.signal });
  addEventListener("pointercancel", end, { signal: done.signal });
}

/** The focused element, also where `node` is in a shadow root, as in some notebooks. @param {Node} node */
export const focusNear = (node) => /** @type {Document | ShadowRoot} */ (node.getRootNode()).activeElement ?? null;

/**
 * Make a change that may remove or move the focused element. Focus then goes to what has taken its
 * place, or else to `fallback`.
 * @param {HTMLElement} fallback which holds all that may change
 * @param {() => void} change
 */
export function keepingFocus(fallback, change) {
  const before = focusNear(fallback);
  const inside = before instanceof HTMLElement && fallback.contains(before);
  change();
  if (!inside || focusNear(fallback) === before || fallback.contains(focusNear(fallback))) return;
  const marks = ["data-action", "data-entry", "data-handle", "name", "value"].filter((name) =>
    before.hasAttribute(name),
  );
  const same = (/** @type {Element} */ other) =>
    marks.every((name) => other.getAttribute(name) === before.getAttribute(name));
  const twin = marks.length ? [...fallback.querySelectorAll(before.localName)].find(same) : undefined;
  for (const node of [before, twin, fallback]) {
    if (node instanceof HTMLElement && !fallback.contains(focusNear(fallback))) node.focus({ preventScroll: true });
  }
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
