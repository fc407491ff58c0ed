// Progress that was made in another tab. This one takes it over, or it would later overwrite it.

/** @import { Change } from "../host.d.ts" */
/** @import { Stage } from "./stage.js" */

/**
 * Return a test of whether some changes only took over such progress. Storing those again could undo what
 * the other tab has done since.
 * @param {Stage} stage
 */
export function followOtherTabs(stage) {
  /** @type {WeakSet<Change>} */
  const adopted = new WeakSet();
  stage.host.store.watch?.((values) => {
    const newer = stage.page.kept.filter(
      (name) => name in values && (!stage.idle || values[name] !== stage.values[name]),
    );
    if (!newer.length) return;
    const change = { set: Object.fromEntries(newer.map((name) => [name, values[name]])) };
    adopted.add(change);
    stage.send(change);
  }, stage.signal);
  return (/** @type {Change[]} */ changes) => changes.length > 0 && changes.every((change) => adopted.has(change));
}
