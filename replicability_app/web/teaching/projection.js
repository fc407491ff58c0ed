// What a projector and a printed page show of a frame: the lecturer's slide, and nothing of the app's.
/** @import { Frame, Lesson } from "../frame.d.ts" */

/** Whatever the step does not name goes under More. @param {Lesson} lesson @param {Frame} frame @returns {Frame} */
export function projected(lesson, frame) {
  const { sentence, controls, readouts } = lesson.projected;
  const isEnd = lesson.back && !lesson.next && lesson.is_title;
  return {
    ...frame,
    heading: frame.heading && isEnd ? { ...frame.heading, intro: "" } : frame.heading,
    panels: frame.panels.map((panel) => ({ ...panel, hint: "" })),
    ...(!sentence && { verdict: "", answer: "" }),
    ...(!controls && {
      controls: [],
      more: [...frame.controls, ...frame.more],
      buttons: frame.buttons.map((button) => ({ ...button, more: true })),
      readouts: frame.readouts.map((readout) => ({ ...readout, more: !readouts.includes(readout.name) })),
    }),
  };
}
