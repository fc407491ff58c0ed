// One Plotly figure. Plotly draws axes, heatmaps and 3D, and only when those change; the painter
// draws the rest. Every use of Plotly's private `_fullLayout` is in this file.
import { axesOf, frameOf, ticksOf } from "./axes.js";
import { route } from "./channel.js";
import { el } from "./dom.js";
import { Painter } from "./painter.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, scrollZoom: false };
const TURNS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const CATCH_UP_MS = 300;
const TURN_ANGLE = Math.PI / 18;

let loading;

export function loadPlotly(version) {
  loading ??= new Promise((onload, onerror) => {
    document.head.append(el("script", { src: route(`plotly.js?v=${version}`), onload, onerror }));
  }).catch(async () => {
    await new Promise((resume) => setTimeout(resume, 1000));
    loading = null;
    return loadPlotly(version);
  });
  return loading;
}

export class Plot {
  #graph = el("div", { class: "rx-graph" });
  #painter = new Painter();
  #drawn = null;
  #frame = null;
  #catchingUp = null;
  node = el("div", { class: "rx-plot", role: "img" }, this.#graph, this.#painter.node);
  axes = null;

  constructor() {
    this.node.addEventListener("keydown", (event) => {
      if (!this.#scene || !TURNS[event.key]) return;
      event.preventDefault();
      this.#turn(...TURNS[event.key]);
    });
  }

  get #scene() {
    return this.#graph._fullLayout?.scene?._scene;
  }

  async draw(figure, width, height) {
    const { data, layout } = figure;
    const traces = data.filter((trace) => trace.type !== "scatter");
    const sized = { ...layout, width, height };
    const wanted = JSON.stringify([traces, sized]);
    const frame = traces.length || layout.scene ? wanted : frameOf(sized);
    clearTimeout(this.#catchingUp);
    if (frame !== this.#frame) {
      this.#frame = frame;
      await this.#react(wanted);
    }
    if (layout.scene || !this.#graph._fullLayout) return;

    const { xaxis, yaxis } = this.#graph._fullLayout;
    const area = { x: xaxis._offset, y: yaxis._offset, width: xaxis._length, height: yaxis._length };
    this.axes = axesOf(area, layout);
    const marks = data.filter((trace) => trace.type === "scatter");
    // While only the ranges move, the painter stands in for Plotly's ticks too.
    const behind = wanted !== this.#drawn;
    this.node.classList.toggle("rx-behind", behind);
    this.#painter.paint(behind ? [...marks, ...ticksOf(layout)] : marks, this.axes, layout.font.family);
    if (!behind) return;
    this.#catchingUp = setTimeout(() => {
      this.#frame = null;
      this.draw(figure, width, height);
    }, CATCH_UP_MS);
  }

  #react(wanted) {
    this.#drawn = wanted;
    const [traces, layout] = JSON.parse(wanted); // Plotly writes into what it is given
    // `uirevision` alone loses the camera.
    if (layout.scene && this.#scene) layout.scene.camera = this.#scene.getCamera();
    if (layout.scene) this.node.tabIndex = 0;
    return Plotly.react(this.#graph, traces, layout, { ...CONFIG, staticPlot: !layout.scene });
  }

  /** Return what is on screen, as SVG elements. */
  async snapshot() {
    while (this.node.classList.contains("rx-behind")) await new Promise(requestAnimationFrame);
    const { width, height } = this.#graph._fullLayout;
    const url = await Plotly.toImage(this.#graph, { format: "svg", width, height });
    const markup = decodeURIComponent(url.slice(url.indexOf(",") + 1));
    const drawn = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
    return [drawn, ...this.#painter.node.cloneNode(true).children];
  }

  close() {
    clearTimeout(this.#catchingUp);
    // A page has few WebGL contexts, and the browser frees an abandoned one only much later.
    const context = this.#scene?.glplot?.gl;
    Plotly.purge(this.#graph);
    context?.getExtension("WEBGL_lose_context")?.loseContext();
  }

  #turn(around, upward) {
    const camera = this.#scene.getCamera();
    const { x, y, z } = camera.eye;
    const distance = Math.hypot(x, y, z);
    const azimuth = Math.atan2(y, x) + around * TURN_ANGLE;
    const elevation = Math.max(-1.5, Math.min(1.5, Math.asin(z / distance) + upward * TURN_ANGLE));
    const flat = distance * Math.cos(elevation);
    const eye = { x: flat * Math.cos(azimuth), y: flat * Math.sin(azimuth), z: distance * Math.sin(elevation) };
    Plotly.relayout(this.#graph, { "scene.camera": { ...camera, eye } });
  }
}
