// The one way in which a figure is drawn, on the screen and in a file.
/** @import { Flat, Solid } from "../frame.d.ts" */
/** @import { Look } from "./look.js" */
/** @import { Pen, Projection, Rect, Times } from "./pen.d.ts" */
import { drawFlat } from "./flat.js";
import { drawSolid } from "./solid.js";

/**
 * @param {Pen} pen
 * @param {Look} look
 * @param {Flat | Solid} figure
 * @param {Rect} box
 * @param {Times} times
 * @param {string} camera the name of the setting that holds it
 * @returns {Projection}
 */
export const drawFigure = (pen, look, figure, box, times, camera) =>
  figure.kind === "flat"
    ? drawFlat(pen, look, figure, box, times)
    : drawSolid(pen, look, figure, box, times, times[camera]);
