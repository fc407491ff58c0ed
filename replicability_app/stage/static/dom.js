// Building and updating elements. Text always goes in as text, never as markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const el = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", class: "rx-button", onclick, ...attributes }, label);

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
}

/** The children of `parent`, kept by key, so that a held or focused one is never rebuilt.
 *  `create(item)` returns {node, update(item), close?()}. */
export class KeyedList {
  constructor(parent, keyOf, create) {
    Object.assign(this, { parent, keyOf, create, parts: new Map() });
  }

  /** Put the right children in place, and return a function that updates them. */
  arrange(items) {
    const keys = items.map(this.keyOf);
    for (const [key, part] of this.parts) {
      if (keys.includes(key)) continue;
      part.close?.();
      part.node.remove();
      this.parts.delete(key);
    }
    const parts = items.map((item, i) => {
      if (!this.parts.has(keys[i])) this.parts.set(keys[i], this.create(item));
      const part = this.parts.get(keys[i]);
      const occupant = this.parent.children[i];
      if (occupant !== part.node) this.parent.insertBefore(part.node, occupant ?? null);
      return part;
    });
    return () => parts.map((part, i) => part.update(items[i]));
  }

  show(items) {
    return this.arrange(items)();
  }
}

/** Open a dialog that removes itself once closed. */
export function popUp(parent, label, ...children) {
  const onclose = () => dialog.remove();
  const dialog = el("dialog", { class: "rx-dialog", "aria-label": label, onclose }, ...children);
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Follow one pointer from press to release. */
export function follow(target, down, onMove, onEnd = () => {}) {
  target.setPointerCapture(down.pointerId);
  const done = new AbortController();
  const own = (handler) => (event) => event.pointerId === down.pointerId && handler(event);
  const end = own(() => {
    done.abort();
    onEnd();
  });
  target.addEventListener("pointermove", own(onMove), done);
  target.addEventListener("pointerup", end, done);
  target.addEventListener("pointercancel", end, done);
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
