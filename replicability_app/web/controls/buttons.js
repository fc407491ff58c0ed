// A scene's buttons. Each keeps its element while its name stays, whatever its label says.
/** @import { Button } from "../frame.d.ts" */
/** @import { Keyed } from "../dom.js" */
import { KeyedList, button, el, setAttributes, setText } from "../dom.js";

/** @param {Button} spec @param {(spec: Button) => void} onPress @returns {Keyed<Button>} */
export function sceneButton(spec, onPress, style = "rx-button") {
  const node = button("", () => spec.disabled || onPress(spec), { "data-action": spec.name });
  return {
    node,
    update(next) {
      spec = next;
      setText(node, spec.label);
      setAttributes(node, { "aria-disabled": spec.disabled }); // it keeps the focus, which `disabled` would drop
      setAttributes(node, { class: spec.primary ? `${style} rx-primary` : style });
      if (typeof spec.on === "boolean") setAttributes(node, { "aria-pressed": spec.on });
    },
  };
}

/** @param {(spec: Button) => void} onPress @returns {KeyedList<Button>} */
export const buttonList = (onPress, style = "rx-buttons") =>
  new KeyedList(
    el("div", { class: style }),
    (spec) => spec.name,
    (spec) => sceneButton(spec, onPress),
  );
