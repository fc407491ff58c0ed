/** @import { Ink, Path, Pen, Rect, Type } from "./pen.d.ts" */

export const BASELINE = 0.34; // below the middle of a line, in units of the type size

/** @implements {Pen} */
export class CanvasPen {
  #font = "";
  /** @type {Map<string, number>} */
  #widths = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string} family
   */
  constructor(canvas, family) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.family = family;
  }

  /**
   * Start a picture of this size on blank paper.
   * @param {number} width
   * @param {number} height
   * @param {number} density device pixels to a pixel
   * @param {string} paper
   */
  begin(width, height, density, paper) {
    const { context } = this;
    const [across, down] = [Math.round(width * density), Math.round(height * density)];
    if (context.canvas.width !== across) context.canvas.width = across;
    if (context.canvas.height !== down) context.canvas.height = down;
    context.setTransform(density, 0, 0, density, 0, 0);
    context.lineJoin = "round";
    context.globalAlpha = 1;
    context.fillStyle = paper;
    context.fillRect(0, 0, width + 1, height + 1);
    this.#font = "";
  }

  /** @param {(path: Path) => void} trace @param {Ink} ink */
  shape(trace, ink) {
    this.context.beginPath();
    trace(this.context);
    this.#finish(ink);
  }

  /** @param {number} x @param {number} y @param {number} radius @param {Ink} ink */
  circle(x, y, radius, ink) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.#finish(ink);
  }

  /** @param {Ink} ink */
  #finish({ fill, edge, width = 1, dashes = [], opacity = 1 }) {
    const { context } = this;
    context.globalAlpha = opacity;
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (edge) {
      context.strokeStyle = edge;
      context.lineWidth = width;
      context.setLineDash(dashes);
      context.stroke();
    }
  }

  /** @param {number} size @param {boolean} bold */
  #use(size, bold) {
    const font = `${bold ? 700 : 400} ${Math.round(2 * size) / 2}px ${this.family}`; // each new size is slow
    if (font !== this.#font) this.context.font = this.#font = font;
  }

  /** @param {string} text @param {number} x @param {number} y @param {Type} type */
  text(text, x, y, { color, size, bold = false, align = "center", opacity = 1, turned, halo }) {
    const { context } = this;
    this.#use(size, bold);
    context.textAlign = align;
    context.globalAlpha = opacity;
    if (turned) context.rotate(-Math.PI / 2);
    const [left, baseline] = turned ? [-y, x + BASELINE * size] : [x, y + BASELINE * size];
    if (halo) {
      context.strokeStyle = halo;
      context.lineWidth = size / 5;
      context.setLineDash([]);
      context.strokeText(text, left, baseline);
    }
    context.fillStyle = color;
    context.fillText(text, left, baseline);
    if (turned) context.rotate(Math.PI / 2);
  }

  /** @param {string} text @param {number} size */
  measure(text, size, bold = false) {
    const key = `${Number(bold)}${text}`;
    let width = this.#widths.get(key);
    if (width === undefined) {
      if (this.#widths.size > 2000) this.#widths.clear();
      this.#use(20, bold);
      width = this.context.measureText(text).width / 20;
      this.#widths.set(key, width);
    }
    return width * size;
  }

  /** @param {Uint8ClampedArray<ArrayBuffer>} colors @param {number} columns @param {Rect} box */
  cells(colors, columns, { x, y, width, height }) {
    const image = new ImageData(colors, columns);
    const sheet = Object.assign(document.createElement("canvas"), { width: columns, height: image.height });
    sheet.getContext("2d")?.putImageData(image, 0, 0);
    this.context.globalAlpha = 1;
    this.context.imageSmoothingEnabled = false;
    this.context.drawImage(sheet, x, y, width, height);
  }

  /** @param {Rect} box @param {() => void} draw */
  clipped({ x, y, width, height }, draw) {
    this.context.save();
    this.context.beginPath();
    this.context.rect(Math.floor(x), Math.floor(y), Math.ceil(width + (x % 1)), Math.ceil(height + (y % 1)));
    this.context.clip();
    draw();
    this.context.restore();
    this.#font = "";
  }
}
