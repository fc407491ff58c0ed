// Reads what `command.py` orders, and writes the figure as SVG, or else the width that it needs.
import { readFileSync } from "node:fs";
import { figureAt } from "../../web/render/still.js";

const order = JSON.parse(readFileSync(0, "utf8"));
const tokens = readFileSync(new URL("../../web/render/tokens.css", import.meta.url), "utf8");
const POINTS_IN_CM = 72 / 2.54;

const svg = figureAt(order, tokens);
let needs = Math.floor(order.points / POINTS_IN_CM) * POINTS_IN_CM;
if (!svg)
  do needs += POINTS_IN_CM;
  while (!figureAt({ ...order, points: needs }, tokens));
process.stdout.write(JSON.stringify(svg ? { svg } : { needs }));
