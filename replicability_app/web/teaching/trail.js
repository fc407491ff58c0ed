// Jumps within a lecture, as entries of the browser's history. So its Back, and ours, return from them.
/** @import { Stage } from "../stage/stage.js" */
import { button, setHidden } from "../dom.js";

/** The anchor of the reference that was clicked, if one was. @param {MouseEvent} event */
export function referenceAt(event) {
  const link = event.target instanceof Element && event.target.closest("a[data-reference]");
  if (link) event.preventDefault();
  return (link && link.getAttribute("href")?.slice(1)) || "";
}

/** Call it just before a jump. @param {Stage} stage @param {number} [passage] where the reader is, in an article */
export function markTrail(stage, passage) {
  stage.address.flush();
  history.replaceState({ ...history.state, trail: { ...history.state?.trail, passage } }, "");
  history.pushState({ ...history.state, trail: { jumped: true } }, "");
}

/**
 * Hear when the browser has gone to another entry of this page.
 * @param {Stage} stage
 * @param {(place: [string, number, boolean] | null, passage?: number) => unknown} listener gets its step, line and reveal
 */
export function onReturn(stage, listener) {
  const path = stage.host.place.current().pathname;
  const returned = () => {
    const { pathname, search, hash } = stage.host.place.current();
    const link = new URLSearchParams(search);
    const step = hash ? null : link.get("step");
    if (pathname !== path) return;
    listener(step ? [step, Number(link.get("line")), link.get("reveal") === "1"] : null, history.state?.trail?.passage);
  };
  addEventListener("popstate", returned, { signal: stage.signal });
}

/** A button that is there only after a jump. @param {Stage} stage */
export function returnButton(stage) {
  const attributes = { class: "rx-button rx-return", "data-action": "return-from-jump", hidden: "" };
  const node = button("↩ Return", () => history.state?.trail?.jumped && history.back(), attributes);
  let wanted = false;
  const show = (now = wanted) => setHidden(node, !((wanted = now) && history.state?.trail?.jumped));
  addEventListener("popstate", () => show(), { signal: stage.signal });
  return { node, show };
}
