// Each coin's share of heads, as its tosses go by on a logarithmic axis.
/** @import { History } from "../frame.d.ts" */
import { el, prefersStillness, setHidden, setText } from "../dom.js";

const SECONDS = 3;
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 230, 34, 330, 10, 204];

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.textContent = text;
  return node;
}

export class Settling {
  playing = false;
  #chart = shape("svg", {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": "Each coin's share of heads, which settles as the tosses go on",
  });
  #count = el("figcaption");
  #key = el("div", { class: "rx-coins" });
  node = el("figure", { hidden: "" }, this.#count, this.#chart, this.#key);
  #shown = "";
  #request = 0;

  /** @param {() => void} onEnd */
  constructor(onEnd) {
    this.onEnd = onEnd;
  }

  /** @param {History | null} history @param {boolean} fresh it has only just been tossed */
  show(history, fresh) {
    const text = JSON.stringify(history);
    if (text === this.#shown) return;
    this.#shown = text;
    cancelAnimationFrame(this.#request);
    const stops = history?.tosses.length ?? 0;
    this.playing = false;
    setHidden(this.node, stops < 2);
    if (!history || stops < 2) return;
    const began = fresh && !prefersStillness() ? performance.now() : -Infinity;
    const tick = () => {
      const upTo = Math.min(stops, 1 + Math.floor((stops * (performance.now() - began)) / (1000 * SECONDS)));
      this.#draw(history, upTo);
      this.playing = upTo < stops;
      if (this.playing) this.#request = requestAnimationFrame(tick);
      else this.onEnd();
    };
    tick();
  }

  /** @param {History} history @param {number} upTo how many of its stops */
  #draw({ tosses, heads }, upTo) {
    const [n, decades] = [tosses[upTo - 1], Math.log10(tosses[tosses.length - 1])];
    const x = (/** @type {number} */ count) => LEFT + ((RIGHT - LEFT) * Math.log10(count)) / decades;
    const y = (/** @type {number} */ share) => BOTTOM - (BOTTOM - TOP) * share;
    const color = (/** @type {number} */ coin) => `var(--rx-series${coin})`;
    const levels = [0, 0.5, 1].flatMap((share) => [
      shape("path", { d: `M${LEFT} ${y(share)}H${RIGHT}`, class: "rx-rule" }),
      shape("text", { x: LEFT - 6, y: y(share) + 5, "text-anchor": "end" }, String(share)),
    ]);
    const powers = Array.from({ length: Math.floor(decades - 0.2) + 1 }, (_, i) => i).filter(
      (power) => decades < 4.2 || power % Math.ceil(decades / 3) === 0,
    );
    const ticks = powers.map((power) =>
      shape("text", { x: x(10 ** power), y: HEIGHT - 5, "text-anchor": "middle" }, (10 ** power).toLocaleString("en")),
    );
    const curves = heads[0].map((_, coin) => {
      const points = tosses.slice(0, upTo).map((count, stop) => `${x(count)},${y(heads[stop][coin] / count)}`);
      return shape("polyline", { points: points.join(" "), style: `stroke:${color(coin)}` });
    });
    this.#chart.replaceChildren(...levels, ...ticks, ...curves);
    setText(this.#count, `Share of heads after ${n.toLocaleString("en")} ${n === 1 ? "toss" : "tosses"}`);
    const entry = (/** @type {number} */ count, /** @type {number} */ coin) =>
      el(
        "span",
        {},
        el("b", { style: `color:${color(coin)}` }, "━ "),
        `coin ${coin + 1}: ${count.toLocaleString("en")} heads`,
      );
    this.#key.replaceChildren(...heads[upTo - 1].map(entry));
  }
}
