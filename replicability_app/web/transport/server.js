// Python on a server: questions over a WebSocket, and files over HTTP.
/** @import { Answer, Question, Transport, Values } from "../host.d.ts" */

const PATIENCE_MS = 20000;

/** @implements {Transport} */
export class ServerTransport {
  /** @type {{socket: WebSocket, open: Promise<unknown>, waiting: ((answer: Answer | null) => void)[]} | null} */
  #line = null;

  /** @param {string} scene */
  constructor(scene) {
    this.scene = scene;
  }

  /** @param {string} path */
  #url(path) {
    return new URL(`../../${path}`, import.meta.url).href;
  }

  #connect() {
    const socket = new WebSocket(this.#url(`live/${this.scene}`).replace(/^http/, "ws"));
    /** @type {((answer: Answer | null) => void)[]} */
    const waiting = [];
    socket.onmessage = ({ data }) => waiting.shift()?.(JSON.parse(data));
    socket.onclose = () => waiting.splice(0).forEach((settle) => settle(null));
    return { socket, waiting, open: new Promise((opened) => (socket.onopen = opened)) };
  }

  /** @param {Question} question @returns {Promise<Answer>} */
  ask(question) {
    if (!this.#line || this.#line.socket.readyState > WebSocket.OPEN) this.#line = this.#connect();
    const { socket, open, waiting } = this.#line;
    open.then(() => socket.send(JSON.stringify(question)));
    return new Promise((resolve, reject) => {
      const settle = (/** @type {Answer | null} */ answer) => {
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

  /** @param {Question} question */
  async results(question) {
    return (await this.#post(`results/${this.scene}`, JSON.stringify(question))).blob();
  }

  /** @param {Blob} file @param {Values} options */
  async read(file, options) {
    return (await this.#post(`read?${new URLSearchParams(options)}`, file)).json();
  }

  /** @param {string} link */
  async qrCode(link) {
    return (await this.#post("qr", link)).blob();
  }

  close() {
    this.#line?.socket.close();
  }
}
