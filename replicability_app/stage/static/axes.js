// The axes of a flat figure, read from its Plotly layout.

const span = ({ range }) => range[1] - range[0];

/** Convert between a figure's coordinates and the pixels of its plot area. */
export function axesOf(area, { xaxis, yaxis }) {
  const [across, up] = [area.width / span(xaxis), area.height / span(yaxis)];
  const bottom = area.y + area.height;
  return {
    area,
    toX: (x) => area.x + (x - xaxis.range[0]) * across,
    toY: (y) => bottom - (y - yaxis.range[0]) * up,
    fromX: (pixel) => xaxis.range[0] + (pixel - area.x) / across,
    fromY: (pixel) => yaxis.range[0] + (bottom - pixel) / up,
  };
}

/** Sum up all of a layout that decides its plot area and titles. */
export function frameOf(layout) {
  const aspect = layout.yaxis.scaleanchor && (span(layout.yaxis) / span(layout.xaxis)).toFixed(3);
  const steady = (key, value) => (["range", "tickvals", "ticktext"].includes(key) ? null : value);
  return JSON.stringify([layout, aspect], steady);
}

/** Return the tick labels, as text traces. */
export function ticksOf({ xaxis, yaxis, font }) {
  const labels = (axis, textposition, x, y) => ({
    mode: "text",
    text: axis.ticktext,
    textfont: { color: axis.color, size: font.size, weight: 400 },
    textposition,
    x,
    y,
  });
  return [
    labels(xaxis, "bottom center", xaxis.tickvals, xaxis.tickvals.map(() => yaxis.range[0])),
    labels(yaxis, "middle left", yaxis.tickvals.map(() => xaxis.range[0]), yaxis.tickvals),
  ];
}
