// The notebook's host: requests go to the kernel, and the settings follow in both directions.
/** @import { PageInfo } from "../frame.d.ts" */
/** @import { Transport, Values } from "../host.d.ts" */
import { el } from "../dom.js";
import { pictureOf } from "../sharing/export.js";
import { Stage } from "../stage/stage.js";

const REST_MS = 400;

/**
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(event: string, listener: (message: any) => void) => void} on
 * @property {(event: string, listener: (message: any) => void) => void} off
 * @property {(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]) => void} send
 */

/** @param {{model: Model, el: HTMLElement}} context */
export function render({ model, el: parent }) {
  const view = Math.random().toString(36).slice(2); // one widget can be shown several times
  /** @type {PageInfo} */
  const page = JSON.parse(model.get("_info"));
  /** @type {Map<number, (body: string) => void>} */
  const waiting = new Map();
  /** @type {Map<string, string>} it belongs to this output, and not to the notebook's server */
  const work = new Map();
  let [asked, resting] = [0, 0];

  /** @param {string} kind @param {unknown} body @param {ArrayBuffer[]} [buffers] @returns {Promise<string>} */
  const call = (kind, body, buffers) =>
    new Promise((done) => {
      waiting.set(++asked, done);
      model.send({ kind, view, id: asked, body: JSON.stringify(body) }, undefined, buffers);
    });
  const answered = (/** @type {{view: string, id: number, body: string}} */ message) => {
    if (message.view !== view) return;
    waiting.get(message.id)?.(message.body);
    waiting.delete(message.id);
  };
  /** @type {Transport} */
  const transport = {
    local: true, // a kernel that is busy with a cell answers later
    ask: async (request) => JSON.parse(await call("ask", request)),
    results: async (request) => new Blob([await call("results", request)], { type: "text/csv" }),
    read: async (file, options) => JSON.parse(await call("read", options, [await file.arrayBuffer()])),
    qrCode: () => Promise.reject(new Error("a notebook has no address")),
    close() {},
  };

  async function sendPicture() {
    if (!stage.frame) return;
    const svg = await pictureOf("svg", stage.frame, page.title, stage.values, stage.look);
    model.send({ kind: "picture", view, body: await svg.text() });
  }

  /** @param {Values} values */
  function remember(values) {
    if (stage.idle) model.send({ kind: "settings", view, body: values, work: stage.channel.work });
    else stage.channel.settled().then(() => remember(stage.values));
    clearTimeout(resting);
    resting = setTimeout(sendPicture, REST_MS);
  }

  const assigned = () => model.get("_texts").by !== view && stage.send({ reset: model.get("_texts").texts });
  model.on("msg:custom", answered);
  model.on("change:_texts", assigned);
  const stage = new Stage(parent, page, {
    transport,
    store: { recall: () => model.get("_texts").texts, remember },
    storage: () => ({ getItem: (key) => work.get(key) ?? null, setItem: (key, text) => void work.set(key, text) }),
    inbox: { add() {}, drain() {} },
    place: {
      query: "",
      shared: "",
      embedded: "",
      invitation: "",
      go() {},
      show() {},
      route: () => "#",
      published: () => "",
      current: () => new URL("about:blank"),
      dropAnchor() {},
    },
    bare: true,
  });
  stage.node.classList.add("rx-notebook");
  stage.node.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the arrow keys
  stage.setTheme(document.body.dataset.jpThemeLight === "false" || document.body.classList.contains("vscode-dark"));
  parent.append(el("style", {}, `.${model.get("_still")} { display: none; }`));

  return () => {
    model.off("msg:custom", answered);
    model.off("change:_texts", assigned);
    stage.close();
    clearTimeout(resting);
  };
}
