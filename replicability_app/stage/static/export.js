// Saving what the stage shows.
import { el, svg } from "./dom.js";

const MARGIN = 16;
const PNG_SCALE = 2;

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export async function saveResults(stage) {
  try {
    const response = await stage.channel.results();
    if (!response.ok) throw new Error(await response.text());
    save(await response.blob(), `${stage.page.scene}.csv`);
  } catch {
    stage.notices.show(["The results could not be fetched from the server. Try again."]);
  }
}

/** Copy the words under `root` as SVG text, line by line, where the browser has put them. */
function words(root) {
  const lines = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentElement.closest(".rx-plot, button")) continue;
    const style = getComputedStyle(node.parentElement);
    const window = node.parentElement.closest(".rx-table")?.getBoundingClientRect();
    let line = null;
    for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const box = range.getBoundingClientRect();
      const inView = !window || (box.top >= window.top && box.bottom <= window.bottom && box.left >= window.left && box.right <= window.right);
      if (!box.width || !inView) continue;
      if (line?.box.top === box.top) Object.assign(line, { text: `${line.text} ${word}`, right: box.right });
      else lines.push((line = { text: word, box, right: box.right, style }));
    }
  }
  return lines.map(({ text, box, right, style }) =>
    svg(
      "text",
      {
        x: box.left,
        y: box.top + 0.76 * box.height,
        textLength: right - box.left, // the viewer's font may be wider than ours
        lengthAdjust: "spacingAndGlyphs",
        fill: plainColor(style.color),
        "font-size": style.fontSize,
        "font-weight": style.fontWeight,
      },
      text,
    ),
  );
}

/** Drawing programs know only rgb(). */
function plainColor(color) {
  const context = el("canvas", { width: 1, height: 1 }).getContext("2d");
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  return `rgb(${context.getImageData(0, 0, 1, 1).data.slice(0, 3)})`;
}

/** Return the title, readouts, figures, key and verdict as one SVG, laid out as on screen. */
async function picture(stage) {
  const { plots } = stage.board.panels;
  const snapshots = await Promise.all(plots.map((plot) => plot.snapshot()));
  const figures = plots.map((plot, i) => {
    const { x, y, width, height } = plot.node.getBoundingClientRect();
    return svg("svg", { x, y, width, height }, ...snapshots[i]);
  });
  const roots = [stage.heading.node, stage.board.node];
  const parts = [stage.heading.node, ...stage.board.node.querySelectorAll(".rx-panel, .rx-verdict")];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const x = Math.min(...boxes.map((box) => box.left)) - MARGIN;
  const y = Math.min(...boxes.map((box) => box.top)) - MARGIN;
  const width = Math.ceil(Math.max(...boxes.map((box) => box.right)) + MARGIN - x);
  const height = Math.ceil(Math.max(...boxes.map((box) => box.bottom)) + MARGIN - y);
  const paper = plainColor(getComputedStyle(stage.node).getPropertyValue("--paper"));
  const drawing = svg(
    "svg",
    { width, height, viewBox: `${x} ${y} ${width} ${height}`, "font-family": '"Source Sans 3", Helvetica, Arial, sans-serif' },
    svg("rect", { x, y, width, height, fill: paper }),
    ...figures,
    ...roots.flatMap(words),
  );
  return { markup: new XMLSerializer().serializeToString(drawing), width, height };
}

export async function savePicture(stage, format) {
  try {
    const { markup, width, height } = await picture(stage);
    const name = `${stage.page.scene}.${format}`;
    if (format === "svg") return save(new Blob([markup], { type: "image/svg+xml" }), name);
    const image = el("img", { src: `data:image/svg+xml,${encodeURIComponent(markup)}` });
    await image.decode();
    const canvas = el("canvas", { width: width * PNG_SCALE, height: height * PNG_SCALE });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    save(await new Promise((done) => canvas.toBlob(done)), name);
  } catch {
    stage.notices.show(["The picture could not be saved. Try again once it has finished drawing."]);
  }
}
