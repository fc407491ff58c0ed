// Reads {link: frame}, draws each figure at several sizes, and prints what its words run into.

import { readFileSync } from "node:fs";
import { drawFigure } from "../../replicability_app/web/render/figure.js";
import { Look } from "../../replicability_app/web/render/look.js";

const SIZES = {
  phone: [370, 290, 1],
  laptop: [900, 520, 1],
  third: [300, 520, 1],
  small: [185, 330, 1],
  least: [140, 190, 1],
  projector: [740, 520, 1.3],
};
const look = (scale) => new Look((name) => (name === "ink" ? "#000000" : "#808080"), scale, "");

/** It notes words, large dots, and boxes that are outlined in ink. */
class Recorder {
  words = [];
  dots = [];
  edges = [];
  constructor(look) {
    this.look = look;
  }
  measure = (text, size) => 0.54 * size * text.length;
  clipped = (_, draw) => draw();
  cells() {}
  text(text, x, y, { size, opacity = 1, turned }) {
    const [wide, high] = [this.measure(text, size) / 2, 0.36 * size];
    const [dx, dy] = turned ? [high, wide] : [wide, high];
    if (opacity > 0.5) this.words.push({ text, x, y, box: [x - dx, y - dy, x + dx, y + dy] });
  }
  circle(x, y, radius, { opacity = 1 }) {
    if (radius >= 5 * this.look.scale && opacity > 0.5) this.dots.push({ x, y, radius });
  }
  shape(trace, { edge, fill }) {
    const rect = (x, y, width, height) => {
      const [[left, right], [top, bottom]] = [
        [x, x + width],
        [y, y + height],
      ].map((ends) => ends.sort((a, b) => a - b));
      this.edges.push(
        [left, top, left, bottom],
        [right, top, right, bottom],
        [left, top, right, top],
        [left, bottom, right, bottom],
      );
    };
    if (edge === this.look.css("ink") && !fill) trace({ rect, moveTo() {}, lineTo() {}, closePath() {} });
  }
}

const meet = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

function* faultsOf({ words, dots, edges }) {
  for (const [i, { text, x, y, box }] of words.entries()) {
    const gap = (dot) =>
      Math.hypot(Math.max(box[0] - dot.x, 0, dot.x - box[2]), Math.max(box[1] - dot.y, 0, dot.y - box[3]));
    const badge = dots.some((dot) => Math.hypot(dot.x - x, dot.y - y) < 1); // a letter in its own ring
    for (const other of words.slice(i + 1)) if (meet(box, other.box)) yield `“${text}” is on “${other.text}”`;
    if (!badge && dots.some((dot) => gap(dot) < dot.radius - 1)) yield `“${text}” is on a dot`;
    if (!badge && edges.some((edge) => meet(box, edge))) yield `“${text}” is on a box`;
  }
}

const found = {};
for (const [link, { panels, values, camera }] of Object.entries(JSON.parse(readFileSync(0, "utf8")))) {
  found[link] = { faults: [], words: {} };
  for (const { name, figure, strip } of panels.filter((panel) => panel.figure)) {
    for (const [screen, [width, height, scale]] of Object.entries(SIZES)) {
      if (width <= 300 && panels.length < 3) continue;
      const pen = new Recorder(look(scale));
      drawFigure(pen, pen.look, figure, { x: 0, y: 0, width, height: strip ? 90 : height }, values, camera);
      found[link].faults.push(...[...faultsOf(pen)].map((fault) => `${name}, ${screen}: ${fault}`));
      (found[link].words[screen] ??= []).push(...pen.words.map(({ text }) => text));
    }
  }
}
console.log(JSON.stringify(found));
