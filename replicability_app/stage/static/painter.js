// Paints Plotly scatter traces as one SVG path each. Plotly.react makes an element a marker and
// recomputes its axes every time, which costs more than a frame.
import { setAttributes, setText, svg } from "./dom.js";

const DASHES = { dash: [4, 3], dot: [1, 2] };
const SYMBOLS = {
  circle: (r) => `m${r},0a${r},${r} 0 1,1 ${-2 * r},0a${r},${r} 0 1,1 ${2 * r},0`,
  diamond: (r, s = 1.3 * r) => `m${s},0l${-s},${s}l${-s},${-s}l${s},${-s}z`,
  "cross-thin": (r, s = 1.4 * r) => `m${-s},0h${2 * s}m${-s},${-s}v${2 * s}`,
  "x-thin": (r) => `m${-r},${-r}l${2 * r},${2 * r}m0,${-2 * r}l${-2 * r},${2 * r}`,
};
const ANCHORS = { left: ["end", -4], center: ["middle", 0], right: ["start", 4] };
const BASELINES = { top: -0.45, middle: 0.34, bottom: 1.1 };
const SMALLEST_TYPE = 12;
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };

const tenths = (pixels) => Math.round(Math.max(-1e5, Math.min(1e5, pixels)) * 10) / 10;
const at = (trace, i, { toX, toY }) => `${tenths(toX(trace.x[i]))},${tenths(toY(trace.y[i]))}`;

function lines(trace, axes) {
  let d = "";
  let drawing = false;
  for (let i = 0; i < trace.x.length; i++) {
    const gap = trace.x[i] === null || trace.y[i] === null;
    if (!gap) d += (drawing ? "L" : "M") + at(trace, i, axes);
    else if (drawing && trace.fill) d += "Z";
    drawing = !gap;
  }
  const { color, width, dash } = trace.line;
  const dashes = DASHES[dash]?.map((length) => length * Math.max(width, 2)).join() ?? "none";
  return { d, fill: trace.fillcolor ?? "none", stroke: color, "stroke-width": width, "stroke-dasharray": dashes };
}

function markers(trace, axes) {
  const { color, size, symbol, line } = trace.marker;
  const shape = SYMBOLS[symbol](size / 2);
  const d = trace.x.map((_, i) => `M${at(trace, i, axes)}${shape}`).join("");
  return { d, fill: color, stroke: line.color, "stroke-width": line.width, "stroke-dasharray": "none" };
}

/** Give `parent` exactly `count` children, reusing those it has. */
function children(parent, tag, count) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(svg(tag));
  return parent.children;
}

/** Shrink a column of labels whose lines would otherwise overlap. */
function fitted({ x, y, textfont }, toY) {
  if (x.some((at) => at !== x[0])) return textfont.size;
  const column = y.map(toY).sort((a, b) => a - b);
  const gaps = column.slice(1).map((at, i) => at - column[i]);
  return tenths(Math.min(textfont.size, Math.max(SMALLEST_TYPE, Math.min(...gaps))));
}

function write(group, trace, { toX, toY }) {
  const { color, weight } = trace.textfont;
  const size = fitted(trace, toY);
  const [vertical, horizontal] = trace.textposition.split(" ");
  const [anchor, nudge] = ANCHORS[horizontal];
  setAttributes(group, { fill: color, "font-size": size, "font-weight": weight, "text-anchor": anchor });
  const nodes = children(group, "text", trace.text.length);
  trace.text.forEach((label, i) => {
    const y = toY(trace.y[i]) + BASELINES[vertical] * size;
    setAttributes(nodes[i], { x: tenths(toX(trace.x[i]) + nudge), y: tenths(y) });
    setText(nodes[i], label.replace(/&(lt|gt|amp);/g, (entity) => ENTITIES[entity]));
  });
}

export class Painter {
  #marks = svg("svg", { "stroke-linejoin": "round" }); // a nested svg clips to the plot area
  #words = svg("g");
  node = svg("svg", { class: "rx-paint", "aria-hidden": "true" }, this.#marks, this.#words);

  paint(traces, axes, font) {
    const { x, y, width, height } = axes.area;
    setAttributes(this.#marks, { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` });
    setAttributes(this.#words, { "font-family": font });
    const shapes = traces.filter((trace) => trace.mode !== "text");
    const paths = children(this.#marks, "path", shapes.length);
    shapes.forEach((t, i) => setAttributes(paths[i], (t.mode === "lines" ? lines : markers)(t, axes)));
    const texts = traces.filter((trace) => trace.mode === "text");
    const groups = children(this.#words, "g", texts.length);
    texts.forEach((trace, i) => write(groups[i], trace, axes));
  }
}
