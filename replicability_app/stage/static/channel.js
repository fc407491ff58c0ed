// The line to Python: one question in flight, and the latest change wins.

const RETRY_MS = 1000;
const PATIENCE_MS = 20000;
const MAX_CHANGES = 64;

export const route = (path) => new URL(`../${path}`, import.meta.url);

/** Record a span for the drag benchmark. Otherwise the entries would only pile up. */
export function profile(name, start, detail) {
  if (window.profilingStage) performance.measure(`stage-${name}`, { start, detail });
}

const sameNames = (a, b) => String(Object.keys(a)) === String(Object.keys(b));

export class Channel {
  /** `listener` has look(), answered(frame, changes), refused(reason) and connected(up). */
  constructor(scene, values, listener) {
    Object.assign(this, { scene, values, listener, queue: [], wanted: false, asking: false });
  }

  get busy() {
    return this.asking || this.wanted;
  }

  /** Queue a change, or with none ask again for the scene as it stands. */
  send(change) {
    const last = this.queue.at(-1);
    if (change?.set && last?.set && sameNames(change.set, last.set)) this.queue.pop();
    if (change) this.queue.push(change);
    this.wanted = true;
    this.#pump();
  }

  /** Fetch the scene's results as CSV. */
  results() {
    return fetch(route(`results/${this.scene}`), { method: "POST", body: this.#question([]) });
  }

  close() {
    this.closed = true;
    this.socket?.close();
  }

  #question(changes) {
    return JSON.stringify({ values: this.values, changes, ...this.listener.look() });
  }

  async #pump() {
    if (this.asking) return;
    this.asking = true;
    while (this.wanted && !this.closed) {
      const changes = this.queue.splice(0, MAX_CHANGES);
      this.wanted = this.queue.length > 0;
      const outcome = await this.#ask(changes);
      if (this.closed) return;
      this.listener.connected(Boolean(outcome));
      if (!outcome) {
        this.queue.unshift(...changes);
        this.wanted = true;
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      } else if (outcome.frame) {
        this.values = outcome.frame.values;
        this.listener.answered(outcome.frame, changes);
      } else {
        this.listener.refused(outcome.refused);
      }
    }
    this.asking = false;
  }

  /** Return {frame} or {refused}, or null if the server is away. */
  #ask(changes) {
    return new Promise((resolve) => {
      if (!(this.socket?.readyState <= WebSocket.OPEN)) {
        this.socket = new WebSocket(String(route(`live/${this.scene}`)).replace(/^http/, "ws"));
      }
      const { socket } = this;
      const start = performance.now();
      const timer = setTimeout(() => (socket.close(), resolve(null)), PATIENCE_MS);
      socket.onclose = () => (clearTimeout(timer), resolve(null));
      socket.onmessage = ({ data }) => {
        clearTimeout(timer);
        const outcome = JSON.parse(data);
        profile("trip", start, outcome.ms);
        resolve(outcome);
      };
      socket.onopen = () => socket.send(this.#question(changes));
      if (socket.readyState === WebSocket.OPEN) socket.onopen();
    });
  }
}
