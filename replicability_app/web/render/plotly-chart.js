// A chart as Plotly's traces and layout, with its plot area just where the canvas has it.
/** @import { Axis, Chart, Flat } from "../frame.d.ts" */
/** @import { Look } from "./look.js" */
import { plane } from "./flat.js";

const TICKS = 6; // at most, on a zoomed axis
const TYPE = 14;

/** @param {number} value */
function written(value) {
  if (value >= 1e308) return "over 1e+308";
  if (value >= 1e12 || (value > 0 && value < 1e-4)) return value.toExponential(2);
  return value.toLocaleString("en-US", Number.isInteger(value) ? {} : { maximumSignificantDigits: 3 });
}

/** @param {Chart} chart @param {number} cell */
function hoverText({ symbols, columns, rows, names, shades, label, values, buttons, clicks }, cell) {
  const place = [columns[cell % columns.length], rows[Math.floor(cell / columns.length)]];
  const lines = [
    place.map((text, axis) => `${symbols[axis]} = ${written(Number(text))}`).join(", "),
    names[shades[cell]],
    values[cell] < 0 ? "" : `${label}: <b>${written(values[cell])}</b>`,
    buttons[clicks[cell]].label,
  ];
  return lines.filter(Boolean).join("<br>");
}

/** @param {Chart} chart @param {Flat} figure @param {Look} look */
export function tracesOf(chart, figure, look) {
  const { columns, rows, colors, shades } = chart;
  /** @template T @param {(cell: number) => T} of */
  const grid = (of) => rows.map((_, i) => columns.map((_, j) => of(i * columns.length + j)));
  const cells = {
    type: "heatmap",
    x0: 1,
    y0: 1,
    z: grid((cell) => shades[cell]),
    zmin: -0.5,
    zmax: colors.length - 0.5,
    colorscale: colors.flatMap((color, k) => [k, k + 1].map((edge) => [edge / colors.length, look.css(color)])),
    showscale: false,
    text: grid((cell) => hoverText(chart, cell)),
    hovertemplate: "%{text}<extra></extra>",
  };
  const above = figure.marks.flatMap((mark) => {
    if (mark.kind !== "paths" && mark.kind !== "dots") return [];
    const [x, y] = [0, 1].map((axis) => mark.points.filter((_, i) => i % 2 === axis));
    const line = { color: look.css(mark.edge), width: mark.width * look.scale };
    const style =
      mark.kind === "paths"
        ? { mode: "lines", line: { ...line, dash: mark.dash } }
        : { mode: "markers", marker: { color: look.css(mark.fill), size: mark.sizes[0] * look.scale, line } };
    return [{ type: "scatter", x, y, hoverinfo: "skip", ...style }];
  });
  return [cells, ...above];
}

/** @param {Axis} axis @param {string[]} texts of its cells @param {number[] | undefined} zoom @param {number} size of type */
function axisOf(axis, texts, zoom, size) {
  const cells = texts.map((text, i) => /** @type {[number, string]} */ ([i + 1, written(Number(text))]));
  const seen = zoom && cells.filter(([at]) => at >= zoom[0] && at <= zoom[1]);
  const ticks = seen?.filter((_, i) => i % Math.ceil(seen.length / TICKS) === 0) ?? axis.ticks;
  return {
    range: zoom ? [...zoom] : [axis.start, axis.end],
    title: { text: axis.title, standoff: 4, font: { size } },
    tickvals: ticks.map(([at]) => at),
    ticktext: ticks.map(([, label]) => label),
    tickangle: 0,
    ticklabelstandoff: 3,
    automargin: Boolean(zoom),
    showgrid: false,
    zeroline: false,
  };
}

/** @param {Chart} chart @param {Flat} figure @param {Look} look @param {number[]} size @param {(number[] | undefined)[]} zoom */
export function layoutOf(chart, figure, look, [width, height], zoom) {
  const { area } = plane(figure, { x: 0, y: 0, width, height }, look.scale);
  const font = { family: look.font, size: TYPE * look.scale, color: look.css("muted") };
  return {
    width,
    height,
    margin: { l: area.x, t: area.y, r: width - area.x - area.width, b: height - area.y - area.height },
    xaxis: axisOf(figure.axes[0], chart.columns, zoom[0], font.size),
    yaxis: axisOf(figure.axes[1], chart.rows, zoom[1], font.size),
    font: { ...font },
    hoverlabel: {
      align: "left",
      bgcolor: look.css("paper"),
      bordercolor: look.css("muted"),
      font: { ...font, color: look.css("ink") },
    },
    paper_bgcolor: look.css("paper"),
    plot_bgcolor: look.css("paper"),
    showlegend: false,
  };
}
