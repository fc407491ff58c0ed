// The phone's line to its class. A message is sent again until the server has answered it.
/** @import { Phone, Reply } from "../frame.d.ts" */

import { RequestSocket } from "./request-socket.js";

const RETRY_MS = 1000;
const PING_MS = 20000;
const PATIENCE_MS = 8000; // a phone that slept may hold a socket that is dead, and not know

/**
 * @typedef {object} Listener
 * @property {(phone: Phone) => void} told
 * @property {(reason: string, final: boolean) => void} refused
 * @property {(up: boolean) => void} connected
 */

export class Line {
  /** @type {WebSocket | RequestSocket | null} */
  #socket = null;
  /** @type {object[]} */
  #outbox = [];
  #greeted = false;
  #over = false;
  #byRequest = false;
  #timer = 0;

  /** @param {string} url @param {string} token @param {Listener} listener */
  constructor(url, token, listener) {
    this.url = url;
    this.token = token;
    this.listener = listener;
    this.#connect();
  }

  /** The last message with this field that has yet to be answered. @param {string} field */
  pending(field) {
    return this.#outbox.findLast((message) => field in message);
  }

  /** @param {object} message */
  send(message) {
    this.#outbox.push(message);
    if (!this.#greeted) return;
    this.#socket?.send(JSON.stringify(message));
    if (this.#outbox.length === 1) this.#expect();
  }

  /** Make sure of the line, as when the phone wakes. */
  check() {
    if (this.#over) return;
    if (!this.#socket) this.#connect();
    else if (!this.#outbox.length) this.send({ ping: 1 });
  }

  #connect() {
    const socket = (this.#socket = this.#byRequest ? new RequestSocket(this.url) : new WebSocket(this.url));
    socket.onopen = () => socket.send(JSON.stringify({ token: this.token }));
    socket.onmessage = (/** @type {{data: string}} */ { data }) =>
      socket === this.#socket && this.#hear(JSON.parse(data));
    socket.onclose = () => socket === this.#socket && this.#drop();
    this.#expect();
  }

  /** @param {() => void} action @param {number} ms */
  #after(action, ms) {
    clearTimeout(this.#timer);
    if (!this.#over) this.#timer = setTimeout(action, ms);
  }

  #expect() {
    if (this.#greeted && !this.#outbox.length) this.#after(() => this.check(), PING_MS);
    else this.#after(() => this.#drop(), PATIENCE_MS);
  }

  /** A hall's phones must not all come back in the same instant. */
  #drop() {
    const socket = this.#socket;
    if (!this.#greeted) this.#byRequest = !this.#byRequest; // that way in is shut, so try the other
    this.#socket = null;
    this.#greeted = false;
    socket?.close();
    if (!this.#over) this.listener.connected(false);
    this.#after(() => this.check(), RETRY_MS * (0.5 + Math.random()));
  }

  /** @param {Reply} reply */
  #hear({ phone, answers, refused }) {
    this.#over = !phone;
    if (answers && this.#greeted) this.#outbox.shift();
    else if (answers) {
      this.#greeted = true;
      this.listener.connected(true);
      for (const message of this.#outbox) this.#socket?.send(JSON.stringify(message));
    }
    this.#expect();
    if (phone) this.listener.told(phone);
    if (refused) this.listener.refused(refused, this.#over);
  }
}
