// Tells an author all that is not yet right in a lecture's file, once.
/** @import { Review } from "../frame.d.ts" */
/** @import { Mount } from "../stage/part.d.ts" */
import { loadEngine, setting } from "../typeset.js";

const MAX_LISTED = 50;

/** @type {Mount<Review>} */
export function mount(stage) {
  let told = "";
  return {
    async received(review) {
      if (!review) return;
      stage.channel.setLocally("has", review.edition);
      if (review.formulas.length) await loadEngine();
      const unset = review.formulas.flatMap(([line, latex, display]) => {
        const { problem } = setting(latex, display, review.macros);
        return problem ? [/** @type {const} */ ([line, `a formula cannot be set. ${problem}`])] : [];
      });
      const all = [...review.problems, ...unset].sort(([a], [b]) => a - b).slice(0, MAX_LISTED);
      const lines = all.map(([line, problem]) => `Not yet right, on line ${line}: ${problem}.`);
      if (String(lines) !== told) stage.notices.show(lines);
      told = String(lines);
    },
  };
}
