// Tells an author what is not yet right in a lecture's file, once.
/** @import { Review } from "../frame.d.ts" */
/** @import { Mount } from "../stage/part.d.ts" */
import { loadEngine, setting } from "../typeset.js";

const MODULE = "teaching/review.js";
const MAX_LISTED = 5;

/** Python's problems and those of the formulas, by line. @param {Review} review @param {string} macros */
export async function problemsOf({ problems, formulas }, macros) {
  if (formulas.length) await loadEngine();
  const unset = formulas.flatMap(([line, latex, display]) => {
    const { problem } = setting(latex, display, macros);
    return problem ? [/** @type {[number, string]} */ ([line, `a formula cannot be set. ${problem}`])] : [];
  });
  return [...(problems ?? []), ...unset].sort(([a], [b]) => a - b);
}

/** @type {Mount<Review>} */
export function mount(stage) {
  let [edition, told] = ["", ""];
  /** @param {Review} review */
  async function tell(review) {
    const whole = review.problems ? review : (await stage.channel.askAside({ act: "send-all" })).parts[MODULE];
    const all = await problemsOf(/** @type {Review} */ (whole), stage.screen.dataset.macros ?? "");
    const lines = all.map(([line, problem]) => `Not yet right${line ? `, on line ${line}` : ""}: ${problem}.`);
    const where = "To see all, open the file under Teach, in Write a lecture.";
    // A problem may quote the notes, so on a projector there is only their number.
    const listed = stage.presenting ? [] : lines.slice(0, MAX_LISTED);
    if (listed.length < all.length) listed.push(`Problems in this file: ${all.length}. ${where}`);
    if (String(lines) !== told) stage.notices.show(listed);
    told = String(lines);
  }
  return {
    received(review) {
      if (!review) edition = told = "";
      if (!review || review.edition === edition) return;
      edition = review.edition;
      tell(review).catch(() => (edition = "")); // the next frame brings another try
    },
  };
}
