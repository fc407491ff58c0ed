// A scene's buttons: plain changes, a change that plays until it has no effect, and undo.
import { KeyedList, button, setText } from "./dom.js";

const MAX_UNDO = 200;

export class History {
  #past = [];

  /** Call before each gesture, so that a whole stroke is undone at once. */
  checkpoint(values) {
    if (this.#past.at(-1) !== values) this.#past = [...this.#past.slice(-MAX_UNDO), values];
  }

  /** Return what the named settings were before they last changed, if they ever did. */
  undo(names, now) {
    while (this.#past.length) {
      const before = this.#past.pop();
      if (names.some((name) => before[name] !== now[name])) {
        return Object.fromEntries(names.map((name) => [name, before[name]]));
      }
    }
    return null;
  }
}

function sceneButton(first, stage) {
  let spec = first;
  let timer = null;
  const node = button(spec.label, () => (spec.repeat_ms ? toggle() : stage.send(spec.change)));

  function stop() {
    clearInterval(timer);
    timer = null;
    setText(node, spec.label);
  }
  function toggle() {
    if (timer) return stop();
    let before = null;
    if (spec.start) stage.send(spec.start);
    setText(node, "Pause");
    timer = setInterval(() => {
      if (!stage.idle) return;
      const now = JSON.stringify(stage.values);
      if (now === before) return stop();
      before = now;
      stage.send(spec.change);
    }, spec.repeat_ms);
  }
  return { node, update: (next) => (spec = next), close: stop };
}

export const buttonList = (parent, stage) =>
  new KeyedList(
    parent,
    (spec) => spec.label,
    (spec) => sceneButton(spec, stage),
  );
