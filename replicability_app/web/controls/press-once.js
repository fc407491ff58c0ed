// A double click is one press, wherever a second would do something that was not meant: on a button
// or a picture that has just come under the pointer, or a button that moves on to the next thing.

const DOUBLE_TAP_MS = 350; // phones do not count taps
const DOUBLE_CLICK_MS = 500; // nor does a mouse count presses, until they end
const MOVING_ON = "[data-once] *";

/** @param {HTMLElement} node */
export function pressOnce(node) {
  let [touching, before, at, place] = [false, "", -Infinity, [0, 0]];
  const buttonOf = (/** @type {Event} */ { target }) => /** @type {Element} */ (target).closest("button");
  const follows = (/** @type {MouseEvent} */ { timeStamp, x, y }) =>
    timeStamp - at < (touching ? DOUBLE_TAP_MS : DOUBLE_CLICK_MS) &&
    Math.hypot(x - place[0], y - place[1]) < (touching ? 30 : 5);
  const onPress = (/** @type {PointerEvent} */ event) => {
    touching = event.pointerType === "touch";
    if (before && !buttonOf(event) && follows(event)) event.stopPropagation();
  };
  const onClick = (/** @type {MouseEvent} */ event) => {
    const [button, again] = [buttonOf(event), event.detail > 1 || (touching && follows(event))];
    const name = button ? `${button.dataset.action} ${button.textContent}` : "";
    if (again && (name !== before || button?.matches(MOVING_ON))) return event.stopPropagation();
    [before, at, place] = [name, event.timeStamp, [event.x, event.y]];
  };
  node.addEventListener("pointerdown", onPress, true);
  node.addEventListener("click", onClick, true);
  node.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target instanceof Element && event.target.matches(MOVING_ON))
      event.preventDefault();
  });
}
