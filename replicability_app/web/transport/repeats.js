// Puts back into a frame what Python left out of it: large marks that this browser has, and during a drag
// all that is not on the screen.
/** @import { Flat, Frame, Solid } from "../frame.d.ts" */

/** @typedef {Map<string, (Flat | Solid)["marks"][number]>} Marks by their digest */

/** @param {Frame} frame @param {Marks} known as the request named them @returns {Marks} those of this frame */
export function restoreMarks({ panels, digests }, known) {
  /** @type {Marks} */
  const kept = new Map();
  digests?.forEach((own, i) => {
    const marks = /** @type {(Flat | Solid)["marks"][number][]} */ (panels[i].figure?.marks ?? []);
    own.forEach((digest, place) => {
      const mark = known.get(digest);
      if (mark) marks.splice(place, 0, mark);
      if (digest) kept.set(digest, marks[place]);
    });
  });
  return kept;
}

/** What is out of sight stays as it was. @param {Frame} brief @param {Frame} before @returns {Frame} */
export const withUnseen = (brief, { more, readouts, worked, code }) => ({
  ...brief,
  more,
  readouts: [
    ...brief.readouts,
    ...readouts.filter(({ name, more }) => more && brief.readouts.every((r) => r.name !== name)),
  ],
  worked,
  code,
});
