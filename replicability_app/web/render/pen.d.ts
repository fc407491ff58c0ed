// What the renderer draws with. The screen and PNG files use a canvas pen, SVG files an SVG pen.

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Path {
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  rect(x: number, y: number, width: number, height: number): void;
  closePath(): void;
}

/** Colors are CSS, and empty for none. Lengths are pixels. */
export interface Ink {
  fill?: string;
  edge?: string;
  width?: number;
  dashes?: number[];
  opacity?: number;
}

export interface Type {
  color: string;
  size: number;
  bold?: boolean;
  align?: "start" | "center" | "end";
  opacity?: number;
  /** Runs upward. */
  turned?: boolean;
  /** The color of an outline that lifts it off what lies behind. */
  halo?: string;
}

export interface Pen {
  shape(trace: (path: Path) => void, ink: Ink): void;
  circle(x: number, y: number, radius: number, ink: Ink): void;
  /** Write one line, whose middle is at height y. */
  text(text: string, x: number, y: number, type: Type): void;
  measure(text: string, size: number, bold?: boolean): number;
  /** Fill a box with rows of cells, given as red, green, blue and 255. */
  cells(colors: Uint8ClampedArray<ArrayBuffer>, columns: number, box: Rect): void;
  clipped(box: Rect, draw: () => void): void;
}

/** How a figure's coordinates and the pixels of its panel correspond. */
export interface Projection {
  area: Rect;
  toScreen(point: number[]): number[];
  /** The move in the figure that shows as this move on the screen. */
  moveFor(dx: number, dy: number): number[];
}

/** The value of each setting that the browser moves by itself. */
export type Times = Record<string, string>;
