// Python in a worker, as a transport. One worker serves every page of a visit.
/** @import { Frame } from "../frame.d.ts" */
/** @import { Runtime } from "./kinds.d.ts" */
/** @import { Transport } from "../host.d.ts" */

/** @typedef {{loaded?: number, live?: boolean, failed?: string}} State */
/** @typedef {{resolve: (text: string) => void, reject: (error: Error) => void, onProgress?: (share: number) => void}} Call */

/** Whether a request asks for nothing that the opening frame lacks. @param {Parameters<Transport["ask"]>[0]} request @param {Frame} opening */
function opens({ changes, values: { also, ...settings }, work }, opening) {
  const drawn = (/** @type {string} */ name) => opening.panels.some((panel) => panel.name === name);
  const made = opening.work && work?.[opening.work.name] !== undefined;
  return !made && !changes.length && !Object.keys(settings).length && (!also || also.split(",").every(drawn));
}

export class Python {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, Call>} */
  #calls = new Map();
  /** @type {object[]} */
  #early = [];
  #count = 0;
  #started = false;
  #live = false;

  /** @param {Runtime} runtime @param {(state: State) => void} onState */
  constructor(runtime, onState) {
    this.runtime = runtime;
    this.onState = onState;
  }

  async start() {
    if (this.#started) return;
    this.#started = true;
    if (typeof WebAssembly !== "object") return this.onState({ failed: "this browser has WebAssembly turned off" });
    this.onState({ loaded: 0 });
    const start = await this.runtime.start();
    const worker = (this.#worker = new Worker(this.runtime.worker, { type: "module" }));
    worker.onerror = ({ message }) => this.onState({ failed: message || "its worker did not load" });
    worker.onmessage = ({ data }) => {
      const call = this.#calls.get(data.id);
      this.#live ||= Boolean(data.live);
      if (!call) return this.onState(data);
      if ("share" in data) return call.onProgress?.(data.share);
      this.#calls.delete(data.id);
      if ("error" in data) call.reject(new Error(data.error));
      else call.resolve(data.text);
    };
    for (const message of [{ start }, ...this.#early.splice(0)]) worker.postMessage(message);
  }

  /** @param {object} request @param {Call["onProgress"]} [onProgress] @returns {Promise<string>} */
  #call(request, onProgress) {
    const message = { ...request, id: ++this.#count };
    if (this.#worker) this.#worker.postMessage(message);
    else this.#early.push(message);
    return new Promise((resolve, reject) => this.#calls.set(message.id, { resolve, reject, onProgress }));
  }

  /** @param {string} scene @param {Frame} opening Python's answer to an empty request, from the build @returns {Transport} */
  transport(scene, opening) {
    return {
      local: true,
      starting: () => !this.#live,
      ask: async (request) =>
        opens(request, opening)
          ? { frame: { ...opening, values: { ...opening.values, ...request.values } } }
          : JSON.parse(await this.#call({ call: "ask", scene, body: JSON.stringify(request) })),
      results: async (request) =>
        new Blob([await this.#call({ call: "results", scene, body: JSON.stringify(request) })], { type: "text/csv" }),
      read: async (file, options, onProgress) =>
        JSON.parse(await this.#call({ file, body: JSON.stringify(options) }, onProgress)),
      qrCode: () => Promise.reject(new Error("that needs the app's own server")),
      close() {},
    };
  }
}
