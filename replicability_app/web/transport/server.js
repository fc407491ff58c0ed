// Python on a server: requests over a WebSocket, and files over HTTP.
/** @import { StageResponse, StageRequest, Read, Sharing, Transport, Values } from "../host.d.ts" */
import { secretOf } from "../secret.js";

const PATIENCE_MS = 20000;

/** @implements {Transport} */
export class ServerTransport {
  /** @type {{socket: WebSocket, open: Promise<unknown>, waiting: ((answer: StageResponse | null) => void)[]} | null} */
  #line = null;

  onChange = () => {};

  /** @param {string} scene @param {Sharing} sharing */
  constructor(scene, { classroom }) {
    this.scene = scene;
    this.key = classroom ? secretOf("teacher") : undefined;
  }

  /** The key is what a class answers to. It goes to the server, and nowhere else. @param {StageRequest} request */
  #signed(request) {
    return JSON.stringify({ ...request, key: this.key });
  }

  /** @param {string} path */
  #url(path) {
    return new URL(`../../${path}`, import.meta.url).href;
  }

  #connect() {
    const socket = new WebSocket(this.#url(`live/${this.scene}`).replace(/^http/, "ws"));
    /** @type {((answer: StageResponse | null) => void)[]} */
    const waiting = [];
    socket.onmessage = ({ data }) => {
      const answer = JSON.parse(data);
      if (answer.changed) this.onChange();
      else waiting.shift()?.(answer);
    };
    socket.onclose = () => {
      if (!waiting.length) this.onChange();
      waiting.splice(0).forEach((settle) => settle(null));
    };
    return { socket, waiting, open: new Promise((opened) => (socket.onopen = opened)) };
  }

  /** @param {StageRequest} request @returns {Promise<StageResponse>} */
  ask(request) {
    if (!this.#line || this.#line.socket.readyState > WebSocket.OPEN) this.#line = this.#connect();
    const { socket, open, waiting } = this.#line;
    open.then(() => socket.send(this.#signed(request)));
    return new Promise((resolve, reject) => {
      const settle = (/** @type {StageResponse | null} */ answer) => {
        clearTimeout(timer);
        if (answer) return resolve(answer);
        socket.close();
        reject(new Error("the server is not answering"));
      };
      const timer = setTimeout(() => settle(null), PATIENCE_MS);
      waiting.push(settle);
    });
  }

  /** @param {string} path @param {BodyInit} body */
  async #post(path, body) {
    const response = await fetch(this.#url(path), { method: "POST", body }).catch(() => null);
    if (!response) throw new Error("the server is not answering");
    if (response.ok) return response;
    const plain = response.headers.get("content-type")?.startsWith("text/plain");
    throw new Error(plain ? await response.text() : `the server refused it (${response.status})`);
  }

  /** @param {StageRequest} request */
  async results(request) {
    return (await this.#post(`results/${this.scene}`, this.#signed(request))).blob();
  }

  /** @param {Blob} file @param {Values} options @param {(share: number) => void} [onProgress] @returns {Promise<Read>} */
  async read(file, options, onProgress) {
    const response = await this.#post(`read?${new URLSearchParams(options)}`, file);
    if (!response.body || !response.headers.get("content-type")?.startsWith("text/event-stream"))
      return response.json();
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const events = (unfinished + part.value).split("\n\n");
      unfinished = events.pop() ?? "";
      for (const event of events) {
        const data = JSON.parse(event.slice("data: ".length));
        if (!("progress" in data)) return data;
        onProgress?.(data.progress);
      }
    }
    throw new Error("the server is not answering");
  }

  /** @param {string} link */
  async qrCode(link) {
    return (await this.#post("qr", link)).blob();
  }

  close() {
    this.#line?.socket.close();
  }
}
