// The stage: controls send changes to Python, and each response is drawn on the next screen frame.
// Features that only some pages have are mounted on it as parts: see `part.d.ts`.

/** @import { Button, Frame, PageInfo, Play } from "../frame.d.ts" */
/** @import { Change, Controller, Host, StageRequest, Values } from "../host.d.ts" */
/** @import { Slot } from "./part.d.ts" */
import { pickFile, sendFile } from "../controls/files.js";
import { pressOnce } from "../controls/press-once.js";
import { GLIDE, Player } from "../controls/player.js";
import { commitTyping } from "../controls/settings.js";
import { el, keepingFocus, setAttributes } from "../dom.js";
import { Look } from "../render/look.js";
import { save } from "../sharing/export.js";
import { Tools } from "../sharing/tools.js";
import { Address } from "../transport/address.js";
import { Channel, profile } from "../transport/channel.js";
import { withUnseen } from "../transport/repeats.js";
import { Board } from "./board.js";
import { cutDown, yieldKeys } from "./excerpt.js";
import { Keeper } from "./keeper.js";
import { Notices } from "./notices.js";
import { Parts } from "./parts.js";
import { Presenter } from "./presenter.js";
import { Side } from "./side.js";
import { Slots } from "./slots.js";
import { followOtherTabs } from "./tabs.js";
import { Words } from "./words.js";

const AWAY = "The server is not answering. Your settings are kept, and the page is trying again.";
const REST_MS = 600; // a slider that no pointer holds is let go of after this
const IDLE_MS = 150; // slow work waits until nothing has changed for this long

/** @implements {Controller} */
export class Stage {
  notices = new Notices();
  screen = el("div", { class: "rx-screen", "data-region": "screen", tabindex: -1 });
  /** @type {Frame | null} */
  frame = null;
  #closing = new AbortController();
  signal = this.#closing.signal;
  #presenter = new Presenter(this.screen, () => this.#presented());
  player = new Player(this, () => (this.#complete(), this.#redraw()));
  #parts = new Parts(this);
  #slots = new Slots();
  #keeper;
  #board;
  #side;
  #words;
  #isEcho;
  /** @type {Values | null} */
  #drawn = null;
  #pictures = 0;
  #request = 0;
  #resting = 0;
  #working = 0;
  #tasks = 0;
  /** @type {Values | null} what to set when the held slider is let go of */
  #release = null;
  #pressed = false;

  /** @param {Element} parent @param {PageInfo} page @param {Host} host */
  constructor(parent, page, host) {
    this.page = page;
    this.host = host;
    /** The part of the page that the link named. */
    this.anchor = host.place.current().hash.slice(1);
    this.address = new Address(page, host.place, host.store, (behind) =>
      setAttributes(this.node, { "data-unsaved": behind }),
    );
    const ask = async (/** @type {StageRequest} */ request) => {
      const response = await host.transport.ask(request);
      await (response.frame && this.#parts.load(response.frame));
      return response;
    };
    // An extra panel is drawn only if it is asked for.
    const also = host.excerpt?.panels?.length && { also: host.excerpt.panels.join() };
    this.channel = new Channel(
      { ask, local: host.transport.local, starting: host.transport.starting },
      { ...this.address.initial(), ...also },
      {
        answered: (frame, changes) => this.#received(host.excerpt ? cutDown(frame, host.excerpt) : frame, changes),
        outdates: (frame, work) => this.#keeper.outdates(frame, work),
        brief: () => this.#brief,
        refused: (reason) => this.#refused(reason),
        connected: (up) => this.notices.show(up ? [] : [AWAY]),
      },
    );
    const press = (/** @type {Button} */ button) => this.press(button);
    this.tools = new Tools(page, host, () => this.#snapshot(), this.notices, this.#presenter.button, this.#slots);
    this.#words = new Words(
      host.bare || (host.excerpt && !host.excerpt.words) ? { ...page, sections: [], terms: [] } : page,
      host.place.route,
      (settings) => this.#try(settings),
      this.notices,
      this.#slots,
    );
    this.#board = new Board(this, press, this.#words, this.#slots);
    this.#side = new Side(this, press, this.#slots, this.tools.node);
    this.screen.append(this.notices.node, this.#slots.at("left"), this.#words.above, this.#board.node, this.#side.node);
    const hooks = { "data-stage": page.scene, "data-frame": 0, "data-busy": true };
    this.node = el(
      "div",
      { class: "rx rx-stage", ...hooks },
      this.screen,
      this.#presenter.node,
      this.#words.below,
      this.#slots.at("instead"),
    );
    this.node.classList.toggle("rx-excerpt", Boolean(host.excerpt));
    this.node.classList.toggle("rx-wordy", Boolean(host.excerpt?.words));
    if (host.excerpt) yieldKeys(this.node);
    parent.append(this.node);
    this.look = Look.of(this.screen);
    this.#keeper = new Keeper(this);
    this.#isEcho = followOtherTabs(this);
    this.#listen();
    if (this.address.presenting) this.#presenter.toggle();
    this.#keeper.open().finally(() => this.channel.send());
  }

  #listen() {
    const { signal } = this;
    pressOnce(this.node);
    for (const gesture of ["pointerdown", "keydown"]) {
      this.node.addEventListener(gesture, (event) => this.#touched(event), true);
    }
    for (const release of ["pointerup", "pointercancel"]) addEventListener(release, () => this.#released(), { signal });
    addEventListener("pagehide", () => this.#leave(), { signal });
    this.#side.details.addEventListener("toggle", () => this.#complete());
    this.#words.watch(() => this.#complete(), signal);
    document.fonts.addEventListener("loadingdone", () => this.#restyle(), { signal });
  }

  get values() {
    return this.channel.values;
  }

  get idle() {
    return !this.channel.busy;
  }

  get #busy() {
    return !this.idle || Boolean(this.#resting || this.#tasks);
  }

  /** Whether something is held or plays, while More is closed and the words below are out of view. */
  get #brief() {
    const moving = this.#pressed || Boolean(this.player.playing);
    return moving && !(this.#side.details.open || (this.#words.inView && !this.presenting) || this.host.excerpt);
  }

  /** Once a drag is over, ask for what its frames left out. */
  #complete() {
    if (this.frame?.brief && !this.#brief && this.idle) this.channel.send();
  }

  /** Count as busy until a part's own task is done. @param {Promise<unknown>} task */
  awaiting(task) {
    this.#tasks += 1;
    setAttributes(this.node, { "data-busy": true });
    task.finally(() => ((this.#tasks -= 1), this.#redraw()));
  }

  stopPresenting() {
    if (this.presenting) this.#presenter.toggle();
  }

  /** In Present, put away all that a pointer has called up. */
  rest() {
    if (!this.presenting) return;
    this.#presenter.node.focus(); // or the key would make the last button that was clicked show
    this.#presenter.rest();
  }

  get played() {
    return this.player.setting;
  }

  get presenting() {
    return this.#presenter.active;
  }

  /** Fill an element with rendered Markdown, whose links and terms then work. @param {HTMLElement} node @param {string} html */
  filled(node, html) {
    return this.#words.filled(node, html);
  }

  /** @param {Slot} slot @param {Node[]} nodes */
  place(slot, ...nodes) {
    this.#slots.at(slot).before(...nodes);
  }

  /** @param {Button} button @param {() => Button[]} [latest] the buttons that it stands among */
  async press(button, latest = () => this.frame?.buttons ?? []) {
    const [player, { name, change, play, download, opens, saves, goes }] = [this.player, button];
    if (this.#keeper.pressed(button) || this.#parts.pressed(button)) return;
    if (opens) return pickFile(opens[0], (file) => sendFile(this, button, file));
    const pausing = name === player.playing;
    if (player.playing === GLIDE) player.finish(); // no button would start it again
    player.stop();
    if (pausing) return;
    this.#commit();
    if (change) this.send(change);
    if (download) this.tools.downloadResults();
    if (!play && !saves && !goes) return;
    await this.channel.settled();
    // The response may have changed what there is to play or to save.
    const now = latest().find((each) => each.name === name) ?? button;
    if (now.saves) save(new Blob([now.saves[1]], { type: "text/markdown" }), now.saves[0]);
    if (now.goes) this.host.place.go(now.goes);
    if (now.play) player.start(name, now.play);
  }

  /** @param {Change} change */
  send(change) {
    setAttributes(this.node, { "data-busy": true });
    this.channel.send(change);
  }

  /** Send an action of which only the latest counts. @param {Change} change */
  sendLatest(change) {
    setAttributes(this.node, { "data-busy": true });
    this.channel.sendLatest(change);
  }

  /** @param {string} name @param {string} text */
  set(name, text) {
    const hold = this.frame?.hold;
    if (hold?.sliders.includes(name)) {
      this.#release = hold.release;
      clearTimeout(this.#resting);
      this.#resting = this.#pressed ? 0 : setTimeout(() => this.#letGo(), REST_MS);
      return this.send({ set: { [name]: text, ...hold.grab } });
    }
    if (!this.frame?.local.includes(name)) return this.send({ set: { [name]: text } });
    this.channel.setLocally(name, text);
    this.address.mirror(this.values, true);
    setAttributes(this.node, { "data-busy": true });
    this.#redraw();
  }

  /** @param {boolean} dark */
  setTheme(dark) {
    setAttributes(this.node, { "data-dark": dark });
    this.#restyle();
  }

  close() {
    this.#leave();
    this.player.stop();
    this.#closing.abort();
    clearTimeout(this.#working);
    cancelAnimationFrame(this.#request);
    this.channel.close();
    this.host.transport.close();
    this.#board.panels.close();
    this.node.remove();
  }

  #letGo() {
    clearTimeout(this.#resting);
    this.#resting = 0;
    if (this.#release) this.send({ set: this.#release });
    this.#release = null;
  }

  /** Finish what a hand has begun, before something happens that must come after it. */
  #commit() {
    commitTyping(this.node);
    this.#letGo();
  }

  #leave() {
    this.#commit();
    this.address.flush(this.channel.expected);
  }

  /** A hand on a control takes over from the clock. One that only turns a figure does not. @param {Event} event */
  #touched({ type, target }) {
    this.#pressed ||= type === "pointerdown";
    if (
      target instanceof Element &&
      target.closest(".rx-control, [data-gesture=paint]") &&
      !target.closest("[data-action]")
    )
      this.player.stop();
  }

  #released() {
    if (this.#pressed && this.frame) this.address.mirror(this.values, false);
    this.#pressed = false;
    this.#letGo();
    this.#complete();
    this.#redraw();
  }

  /** Send a change that is worth nothing later, such as a clicker's press. @param {Change} change */
  step(change) {
    this.player.finish();
    this.#commit(); // it belongs to the step that is being left
    this.channel.sendNow(change);
    setAttributes(this.node, { "data-busy": this.#busy });
  }

  /** @param {Values} settings */
  #try(settings) {
    this.player.stop();
    this.#commit();
    this.send({ reset: settings });
    this.screen.scrollIntoView({ block: "start" });
  }

  async #snapshot() {
    this.#commit();
    await this.channel.settled();
    if (this.frame?.brief) (this.channel.send(), await this.channel.settled());
    const { values, work, expected } = this.channel;
    return { frame: this.frame, values, work, link: this.address.link(expected), look: this.look };
  }

  #presented() {
    this.address.presenting = this.#presenter.active;
    if (this.frame) this.address.mirror(this.values, false);
    this.notices.raise();
    this.#restyle();
  }

  #restyle() {
    this.look = Look.of(this.screen);
    this.#redraw();
  }

  /** @param {Frame} frame @param {Change[]} changes */
  #received(frame, changes) {
    const polled = !changes.length && typeof this.frame?.progress === "number";
    this.frame = frame = frame.brief && this.frame ? withUnseen(frame, this.frame) : frame;
    this.address.touched ||= changes.length > 0;
    this.#redraw();
    clearTimeout(this.#working);
    if (frame.progress !== null) this.#working = setTimeout(() => this.channel.poll(), changes.length ? IDLE_MS : 0);
    if (frame.notices.length || changes.length) this.notices.show(frame.notices);
    this.#keeper.received(frame, changes); // before anything asks again, which must carry the new work
    this.#complete();
    this.#parts.received(frame, changes);
    this.tools.follow();
    if (!polled && !this.#isEcho(changes))
      this.address.mirror(this.values, this.#pressed || Boolean(this.player.playing));
  }

  /** @param {string} reason */
  #refused(reason) {
    const own = Object.entries(this.values).filter(([name]) => this.page.private.includes(name));
    const linkFailed = !this.frame && own.length < Object.keys(this.values).length;
    this.notices.show([`${linkFailed ? "This link could not be opened" : "The server refused that"}: ${reason}.`]);
    if (linkFailed) {
      this.channel.values = Object.fromEntries(own); // so the page opens as it would without the link
      this.channel.send();
    }
    this.#parts.refused(reason);
    setAttributes(this.node, { "data-busy": this.#busy });
    this.#redraw();
  }

  /** Close More, and scroll to the top. */
  startAfresh() {
    this.#side.details.open = false;
    if (!this.host.excerpt) this.screen.scrollIntoView({ block: "start" });
  }

  /** Play a motion whose end has just arrived, which must not be seen before its start. @param {Play} play @param {() => void} [onEnd] */
  glide(play, onEnd) {
    this.player.start(GLIDE, play, onEnd);
    if (this.idle) return;
    cancelAnimationFrame(this.#request);
    this.#request = 0;
  }

  #redraw() {
    if (!this.#closing.signal.aborted) this.#request ||= requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const [frame, start] = [this.frame, performance.now()];
    this.#request = 0;
    if (!frame) return;
    try {
      keepingFocus(this.screen, () => {
        setAttributes(this.screen, { "data-slide": !frame.panels.length });
        const shown = this.presenting ? this.#parts.projected(frame) : frame;
        this.#words.show(shown);
        this.#parts.draw(frame);
        this.#side.show(this.#keeper.withUndo(shown), this.player.playing);
        this.#board.show(shown, this.look);
      });
    } finally {
      profile("draw", start);
      if (this.values !== this.#drawn) this.#pictures += 1;
      this.#drawn = this.values;
      setAttributes(this.node, {
        "data-frame": this.#pictures,
        "data-busy": this.#busy,
        "data-playing": this.player.playing,
        "data-progress": frame.progress ?? "",
      });
    }
  }
}
