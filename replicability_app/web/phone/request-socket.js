// What a phone needs of a WebSocket, made of plain HTTP requests. Some phones and networks allow no other.

const NEWS_MS = 1500;

export class RequestSocket {
  onopen = () => {};
  onclose = () => {};
  /** @type {(event: {data: string}) => unknown} */
  onmessage = () => {};
  #token = "";
  #queue = Promise.resolve();
  #timer = 0;
  #closed = false;

  /** @param {string} url */
  constructor(url) {
    this.url = url.replace(/^ws/, "http");
    setTimeout(() => this.onopen());
  }

  /** @param {string} text */
  send(text) {
    const { token, ...message } = JSON.parse(text);
    this.#token ||= token;
    this.#post(token ? { ping: 1 } : message, true);
  }

  /** One at a time, so that replies keep their order. @param {object} message @param {boolean} awaited */
  #post(message, awaited) {
    const exchange = async () => {
      clearTimeout(this.#timer);
      if (this.#closed) return;
      const response = await fetch(this.url, { method: "POST", body: JSON.stringify({ token: this.#token, message }) });
      const reply = await response.json();
      this.onmessage({ data: JSON.stringify({ ...reply, answers: awaited && reply.answers }) });
      if (reply.phone) this.#timer = setTimeout(() => this.#post({ ping: 1 }, false), NEWS_MS);
    };
    this.#queue = this.#queue.then(exchange).catch(() => this.onclose());
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#timer);
  }
}
