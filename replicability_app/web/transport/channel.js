// The scene's settings, and the changes to them that Python has yet to answer.
/** @import { Frame } from "../frame.d.ts" */
/** @import { StageResponse, Change, Transport, Values } from "../host.d.ts" */
/** @import { Marks } from "./repeats.js" */
import { restoreMarks } from "./repeats.js";

const RETRY_MS = 1000;
const SLOW_MS = 4000; // an answer this late counts as an outage
const QUICK_MS = 300; // a server that takes longer is busy with others, and gains nothing from a second request
const MAX_CHANGES = 64;
/** @type {Change[]} */
const POLL = [];

/**
 * @typedef {object} Listener
 * @property {(frame: Frame, changes: Change[]) => void} answered
 * @property {(frame: Frame, work: Values) => boolean} [outdates] whether the work that was sent has changed under it
 * @property {() => boolean} [brief] whether a drag needs only what is on the screen
 * @property {(reason: string) => void} refused
 * @property {(up: boolean) => void} connected
 */

/** Whether a later change makes an earlier one pointless, as in a drag. @param {Change} [later] @param {Change} [earlier] */
const supersedes = (later, earlier) =>
  Boolean(later?.set && earlier?.set) &&
  String(Object.keys(later?.set ?? {})) === String(Object.keys(earlier?.set ?? {}));

export class Channel {
  /** @type {Change[]} */
  #queue = [];
  /** @type {Change[][]} the changes of each request in flight */
  #flying = [];
  /** @type {WeakSet<Change>} */
  #fleeting = new WeakSet();
  /** @type {(() => void)[]} */
  #waiting = [];
  /** @type {Marks} */
  #marks = new Map();
  #wanted = false;
  #outdated = false;
  #byUser = true;
  #quick = true;
  #resting = false;
  #away = false;
  #closed = false;
  /** @type {Values} what the visitor has made, by name. It goes with every request, and is stored elsewhere. */
  work = {};
  /** @type {Values} the same, as it was in the request that was answered last */
  answeredWork = {};
  /** Whether a request holds only one gesture, so that each can be undone by itself. */
  byGesture = false;

  /** @param {Pick<Transport, "ask" | "local" | "starting">} transport @param {Values} values @param {Listener} listener */
  constructor(transport, values, listener) {
    this.transport = transport;
    this.values = values;
    this.listener = listener;
  }

  get busy() {
    return this.#wanted || this.#flying.some((changes) => changes !== POLL);
  }

  /** The settings as they will be, as far as that can be told without Python. @returns {Values} */
  get expected() {
    return Object.assign({}, this.values, ...[...this.#flying.flat(), ...this.#queue].map((change) => change.set));
  }

  /** Queue a change, or with none ask for the scene as it stands. @param {Change} [change] */
  send(change) {
    if (supersedes(change, this.#queue.at(-1))) this.#queue.pop();
    if (change) this.#queue.push(change);
    this.#wanted = true;
    this.#pump();
  }

  /** Queue an action in the place of any of its name that is still waiting. @param {Change} change */
  sendLatest(change) {
    this.#queue = this.#queue.filter(({ act }) => act !== change.act);
    this.send(change);
  }

  /** Ask what a change would show, and leave the page and the class as they are. @param {Change} change @param {Values} [others] settings */
  async askAside(change, others) {
    const request = { values: { ...this.values, ...others }, changes: [change], work: this.work };
    const { frame, refused } = await this.transport.ask(request);
    if (!frame) throw new Error(refused);
    return frame;
  }

  /** Send a change that is worth nothing later, such as a clicker's press. An outage drops it. @param {Change} change */
  sendNow(change) {
    if (this.transport.starting?.()) return;
    if (this.#away) return this.#tell(() => this.listener.connected(false));
    const own = { ...change };
    this.#fleeting.add(own);
    this.send(own);
  }

  /** Ask for the scene again, if nothing else is being asked. Nobody waits for it, so the line is not busy. */
  poll() {
    if (this.#wanted || this.#flying.length || this.#closed) return;
    this.#flying.push(POLL);
    this.#ask(POLL);
  }

  /** The same, but if something is being asked, after that. @param {boolean} [byUser] a person has turned to this page */
  refresh(byUser = false) {
    this.#byUser ||= byUser;
    this.#outdated = true;
    this.poll();
  }

  /** @param {string} name of some work @param {string} text */
  carry(name, text) {
    this.work = { ...this.work, [name]: text };
  }

  /** Change a setting that Python need not hear of until the next request. @param {string} name @param {string} text */
  setLocally(name, text) {
    this.values = { ...this.values, [name]: text };
  }

  /** Wait for the answer to every change, or for an outage. @returns {Promise<void>} */
  settled() {
    return new Promise((done) => (this.busy && !this.#away ? this.#waiting.push(done) : done()));
  }

  close() {
    this.#closed = true;
  }

  #pump() {
    if (!this.#wanted || this.#resting || this.#closed) return;
    // In a drag, a second request sets off before the first is answered, and Python never idles.
    const [first, second] = this.#flying;
    const overtaking =
      (this.#quick || this.transport.local) &&
      first?.length === 1 &&
      this.#queue.length === 1 &&
      supersedes(this.#queue[0], first[0]);
    if (second || (first && !overtaking)) return;
    const gesture = this.#queue[0]?.gesture;
    const next = this.byGesture ? this.#queue.findIndex((each, i) => i && (!gesture || each.gesture !== gesture)) : -1;
    const changes = this.#queue.splice(0, Math.min(next < 0 ? Infinity : next, MAX_CHANGES));
    this.#wanted = this.#queue.length > 0;
    this.#flying.push(changes);
    this.#ask(changes);
  }

  /** @param {Change[]} changes */
  async #ask(changes) {
    const [values, work, start] = [this.values, this.work, performance.now()];
    const slow = this.transport.local ? 0 : setTimeout(() => this.#reach(false), SLOW_MS);
    const [byUser, marks] = [this.#byUser, this.#marks];
    const brief = changes.length > 0 && changes.every(({ set, gesture }) => set || gesture) && this.listener.brief?.();
    this.#outdated = false;
    const answer = await this.transport
      .ask({ values, changes, by_user: changes.length > 0 || byUser, work, brief, known: [...marks.keys()] })
      .catch(() => null);
    clearTimeout(slow);
    this.#quick = performance.now() - start < QUICK_MS;
    if (answer && byUser) this.#byUser = false;
    if (this.#closed) return;
    this.#flying.splice(this.#flying.indexOf(changes), 1);
    if (answer?.frame && this.listener.outdates?.(answer.frame, work)) {
      this.#queue.unshift(...changes);
      this.#wanted = true;
    } else if (answer) {
      profile("trip", start, answer.ms);
      this.#reach(true);
      this.answeredWork = work;
      if (answer.frame) this.#marks = restoreMarks(answer.frame, marks);
      this.#take(answer, values, changes);
    } else {
      this.#retry(changes);
    }
    this.#pump();
    if (!this.busy) this.#release();
    if (this.#outdated) this.poll();
  }

  /** @param {StageResponse} answer @param {Values} sent @param {Change[]} changes */
  #take({ frame, refused = "" }, sent, changes) {
    if (!frame) return this.#tell(() => this.listener.refused(refused));
    // What Python left alone is as the browser has it by now.
    const own = [
      ...frame.private.filter((name) => !(name in frame.values)),
      ...frame.local.filter((name) => frame.values[name] === sent[name]),
    ];
    this.values = {
      ...frame.values,
      ...Object.fromEntries(own.map((name) => [name, this.values[name] ?? sent[name]])),
    };
    this.#tell(() => this.listener.answered(frame, changes));
  }

  /** @param {Change[]} changes */
  #retry(changes) {
    if (!this.#flying.length) this.#queue.unshift(...changes); // or a later request has replaced them
    this.#wanted = this.#resting = true;
    this.#reach(false);
    setTimeout(() => {
      this.#resting = false;
      this.#pump();
    }, RETRY_MS);
  }

  /** @param {boolean} up */
  #reach(up) {
    if (!up) {
      this.#queue = this.#queue.filter((change) => !this.#fleeting.has(change));
      this.#release();
    }
    if (this.#away !== up || this.#closed) return;
    this.#away = !up;
    this.#tell(() => this.listener.connected(up));
  }

  #release() {
    this.#waiting.splice(0).forEach((done) => done());
  }

  /** A listener's fault is reported, and the line goes on. @param {() => void} call */
  #tell(call) {
    try {
      call();
    } catch (error) {
      reportError(error);
    }
  }
}

/** Record a span for the drag benchmark. Otherwise the entries would only pile up. @param {string} name @param {number} start @param {number} [detail] */
export function profile(name, start, detail) {
  if ("profilingStage" in globalThis) performance.measure(`stage-${name}`, { start, detail });
}
