/** @import { Ink, Path, Pen, Rect, Type } from "./pen.d.ts" */
import { BASELINE } from "./canvas-pen.js";

const ANCHORS = { start: "start", center: "middle", end: "end" };
// All that XML cannot hold, such as control characters and U+FFFF.
const FORBIDDEN = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const short = (/** @type {number} */ value) => String(Math.round(value * 100) / 100);

/** @param {string} text */
const escaped = (text) => text.replace(FORBIDDEN, "\ufffd").replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Drawing programs know rgb() but not rgba(). @param {string} name @param {string} [color] */
function paint(name, color, opacity = 1) {
  if (!color) return name === "fill" ? ' fill="none"' : "";
  const [red, green, blue, alpha = 1] = (color.match(/[\d.]+/g) ?? []).map(Number);
  const share = alpha * opacity;
  return ` ${name}="rgb(${red},${green},${blue})"${share < 1 ? ` ${name}-opacity="${short(share)}"` : ""}`;
}

/** @param {Ink} ink */
function inked({ fill, edge, width = 1, dashes = [], opacity }) {
  const line = edge ? ` stroke-width="${short(width)}"` : "";
  const dashed = edge && dashes.length ? ` stroke-dasharray="${dashes.map(short)}"` : "";
  return paint("fill", fill, opacity) + paint("stroke", edge, opacity) + line + dashed;
}

/** @implements {Pen} */
export class SvgPen {
  /** @type {string[]} */
  #parts = [];

  /**
   * @param {string} family
   * @param {Pen["measure"]} measure
   */
  constructor(family, measure) {
    this.family = family;
    this.measure = measure;
  }

  /** @param {Rect} box what it shows @param {string} paper @param {string} source its link, if any @param {number} [points] to a pixel, in print */
  markup({ x, y, width, height }, paper, source = "", points = undefined) {
    const [wide, tall] = [width, height].map((length) => (points ? `${short(length * points)}pt` : short(length)));
    return [
      `<svg xmlns="http://www.w3.org/2000/svg" width="${wide}" height="${tall}" viewBox="${[x, y, width, height].map(short).join(" ")}"` +
        ` font-family="${escaped(this.family)}" stroke-linejoin="round">`,
      ...(source
        ? [`<metadata><source xmlns="http://purl.org/dc/elements/1.1/">${escaped(source)}</source></metadata>`]
        : []),
      `<rect x="${short(x)}" y="${short(y)}" width="${short(width)}" height="${short(height)}"${paint("fill", paper)}/>`,
      ...this.#parts,
      "</svg>",
    ].join("\n");
  }

  /** @param {(path: Path) => void} trace @param {Ink} ink */
  shape(trace, ink) {
    let d = "";
    trace({
      moveTo: (x, y) => (d += `M${short(x)} ${short(y)}`),
      lineTo: (x, y) => (d += `L${short(x)} ${short(y)}`),
      rect: (x, y, width, height) =>
        (d += `M${short(x)} ${short(y)}H${short(x + width)}V${short(y + height)}H${short(x)}Z`),
      closePath: () => (d += "Z"),
    });
    if (d) this.#parts.push(`<path d="${d}"${inked(ink)}/>`);
  }

  /** @param {number} x @param {number} y @param {number} radius @param {Ink} ink */
  circle(x, y, radius, ink) {
    this.#parts.push(`<circle cx="${short(x)}" cy="${short(y)}" r="${short(radius)}"${inked(ink)}/>`);
  }

  /** @param {string} text @param {number} x @param {number} y @param {Type} type */
  text(text, x, y, { color, size, bold, align = "center", opacity, turned, halo }) {
    const place = `transform="translate(${short(x)} ${short(y)})${turned ? " rotate(-90)" : ""}" y="${short(BASELINE * size)}"`;
    const font = `font-size="${short(size)}"${bold ? ' font-weight="700"' : ""} text-anchor="${ANCHORS[align]}"`;
    const inks = [...(halo ? [{ edge: halo, width: size / 5 }] : []), { fill: color }];
    for (const ink of inks)
      this.#parts.push(`<text ${place} ${font}${inked({ ...ink, opacity })}>${escaped(text)}</text>`);
  }

  /** @param {Uint8ClampedArray} colors @param {number} columns @param {Rect} box */
  cells(colors, columns, box) {
    const rows = colors.length / 4 / columns;
    const [width, height] = [box.width / columns, box.height / rows];
    const colorAt = (/** @type {number} */ cell) => `rgb(${colors.subarray(4 * cell, 4 * cell + 3)})`;
    /** @type {Map<string, number[][]>} */
    const runs = new Map();
    for (let column = 0; column < columns; column++) {
      for (let top = 0, end = 1; top < rows; top = end++) {
        const color = colorAt(top * columns + column);
        while (end < rows && colorAt(end * columns + column) === color) end++;
        if (!runs.has(color)) runs.set(color, []);
        runs.get(color)?.push([box.x + column * width, box.y + top * height, (end - top) * height]);
      }
    }
    this.#parts.push('<g shape-rendering="crispEdges">');
    for (const [fill, own] of runs)
      this.shape((path) => own.forEach(([x, y, tall]) => path.rect(x, y, width, tall)), { fill });
    this.#parts.push("</g>");
  }

  /** @param {Rect} box @param {() => void} draw */
  clipped({ x, y, width, height }, draw) {
    const id = `clip_${[x, y, width, height].map(short).join("_")}`; // so that pictures can share a document
    const box = `x="${short(x)}" y="${short(y)}" width="${short(width)}" height="${short(height)}"`;
    this.#parts.push(`<clipPath id="${id}"><rect ${box}/></clipPath><g clip-path="url(#${id})">`);
    draw();
    this.#parts.push("</g>");
  }
}
