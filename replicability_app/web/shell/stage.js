// The stage: controls send changes to Python, and each answer is drawn on the next screen frame.
/** @import { Button, Frame, Page, Play } from "../frame.d.ts" */
/** @import { Change, Controller, Host, Values } from "../host.d.ts" */
import { listenToClicker } from "../controls/clicker.js";
import { FormView } from "../controls/form.js";
import { GLIDE, Player } from "../controls/player.js";
import { commitTyping } from "../controls/settings.js";
import { el, keepingFocus, setAttributes } from "../dom.js";
import { Look } from "../render/look.js";
import { Address } from "../transport/address.js";
import { Channel, profile } from "../transport/channel.js";
import { Actions } from "./actions.js";
import { Board } from "./board.js";
import { Carrying } from "./carrying.js";
import { cutDown, yieldKeys } from "./excerpt.js";
import { Lectern } from "./lectern.js";
import { LessonBar } from "./lesson.js";
import { Notices } from "./notices.js";
import { Presenter } from "./presenter.js";
import { Side } from "./side.js";
import { Tools } from "./tools.js";
import { Words } from "./words.js";

const AWAY = "The server is not answering. Your settings are kept, and the page is trying again.";
const REST_MS = 600; // a slider that no pointer holds is let go of after this
const IDLE_MS = 150; // slow work waits until nothing has changed for this long
const OPENING_MS = 900; // the first picture stands this long before it moves

/** @implements {Controller} */
export class Stage {
  #notices = new Notices();
  #closing = new AbortController();
  #screen = el("div", { class: "rx-screen", tabindex: -1 });
  #presenter = new Presenter(this.#screen, () => this.#presented());
  #player = new Player(this, () => this.#redraw());
  #actions;
  #address;
  #carrying;
  #channel;
  #board;
  #side;
  #tools;
  #lesson;
  #lectern;
  #form;
  #words;
  #look;
  /** @type {Frame | null} */
  #frame = null;
  /** @type {Values | null} */
  #drawn = null;
  #pictures = 0;
  #request = 0;
  #opening = 0;
  #resting = 0;
  #working = 0;
  /** @type {Values | null} what to set when the held slider is let go of */
  #release = null;
  #pressed = false;
  /** @type {Change | null} what follows the motion of the scene's step, until it is sent */
  #sequel = null;

  /** @param {Element} parent @param {Page} page @param {Host} host */
  constructor(parent, page, host) {
    this.page = page;
    this.host = host;
    this.#address = new Address(page, host.place, host.store);
    this.#carrying = new Carrying(host.carried, this.#address.linked);
    this.#channel = new Channel(host.transport, this.#address.initial(), {
      answered: (frame, changes) => this.#answered(host.excerpt ? cutDown(frame, host.excerpt) : frame, changes),
      refused: (reason) => (this.#notices.show([`The server refused that: ${reason}.`]), this.#redraw()),
      connected: (up) => this.#notices.show(up ? [] : [AWAY]),
    });
    this.#actions = new Actions(this, host, this.#player, this.#notices, {
      commit: () => this.#commit(),
      settled: () => this.#channel.settled(),
      store: () => this.#address.flush(),
      download: () => this.#tools.download("csv"),
    });
    const press = (/** @type {Button} */ button) => this.#actions.press(button);
    this.#tools = new Tools(page, host, () => this.#snapshot(), this.#notices, this.#presenter.button);
    const step = (/** @type {Change} */ change) => this.#step(change);
    this.#lectern = new Lectern(this, host.transport, this.#notices, step, () => this.#channel.send());
    this.#lesson = new LessonBar(step, press, this.#lectern.tools);
    this.#form = new FormView(this, press);
    this.#words = new Words(page, host.place.route, (settings) => this.#try(settings), this.#notices, this.#lesson.options.node, this.#lesson.stops.node);
    this.#board = new Board(this, press, this.#words, host.transport);
    this.#side = new Side(this, host.transport, press, this.#lesson, this.#tools.node);
    this.#screen.append(this.#notices.node, this.#form.node, this.#words.above, this.#board.node, this.#side.node);
    const hooks = { "data-stage": page.scene, "data-frame": 0, "data-busy": true };
    this.node = el("div", { class: "rx rx-stage", ...hooks }, this.#screen, this.#presenter.node, this.#words.below);
    this.node.classList.toggle("rx-excerpt", Boolean(host.excerpt));
    if (host.excerpt) yieldKeys(this.node);
    parent.append(this.node);
    this.#look = Look.of(this.#screen);
    this.#listen();
    if (this.#address.presenting) this.#presenter.toggle();
    this.#channel.send();
  }

  #listen() {
    const { signal } = this.#closing;
    for (const gesture of ["pointerdown", "keydown"]) {
      this.node.addEventListener(gesture, (event) => this.#touched(event), true);
    }
    for (const release of ["pointerup", "pointercancel"]) addEventListener(release, () => this.#released(), { signal });
    addEventListener("pagehide", () => this.#leave(), { signal });
    document.fonts.addEventListener("loadingdone", () => this.#restyle(), { signal });
    const state = () => ({ active: Boolean(this.#frame?.lesson?.back ?? this.#frame?.moves), presenting: this.#presenter.active });
    listenToClicker(this.host.keys ?? this.node, state, (move) => this.#lectern.move(move), signal);
    this.#actions.listen(this.node, this.page.made, signal);
    this.host.transport.onChange = () => (this.#frame?.invitation || this.#frame?.moves) && this.#channel.refresh();
    addEventListener("focus", () => this.#frame?.invitation && this.#channel.refresh(true), { signal });
  }

  get values() {
    return this.#channel.values;
  }

  get idle() {
    return !this.#channel.busy;
  }

  get played() {
    return this.#player.setting;
  }

  /** @param {Change} change */
  send(change) {
    setAttributes(this.node, { "data-busy": true });
    this.#channel.send(change);
  }

  /** @param {string} name @param {string} text */
  set(name, text) {
    const hold = this.#frame?.hold;
    if (hold?.sliders.includes(name)) {
      this.#release = hold.release;
      clearTimeout(this.#resting);
      this.#resting = this.#pressed ? 0 : setTimeout(() => this.#letGo(), REST_MS);
      return this.send({ set: { [name]: text, ...hold.grab } });
    }
    if (!this.#frame?.local.includes(name)) return this.send({ set: { [name]: text } });
    this.#channel.setLocally(name, text);
    this.#address.mirror(this.values, true);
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
    this.#player.stop();
    this.#closing.abort();
    clearTimeout(this.#opening);
    clearTimeout(this.#working);
    cancelAnimationFrame(this.#request);
    this.#channel.close();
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
    this.#lectern.close();
    this.#commit();
    this.#address.flush(this.#channel.expected);
  }

  /** A hand on a control takes over from the clock. One that only turns a figure does not. @param {Event} event */
  #touched({ type, target }) {
    this.#actions.history.checkpoint(this.values);
    this.#pressed ||= type === "pointerdown";
    clearTimeout(this.#opening);
    if (target instanceof Element && target.closest(".rx-control, [data-gesture=paint]")) this.#player.stop();
  }

  #released() {
    if (this.#pressed && this.#frame) this.#address.mirror(this.values, false);
    this.#pressed = false;
    this.#letGo();
    this.#redraw();
  }

  /** @param {Change} change */
  #step(change) {
    this.#player.finish();
    this.#commit(); // it belongs to the step that is being left
    this.#channel.sendNow(change);
    setAttributes(this.node, { "data-busy": !this.idle });
  }

  /** @param {Values} settings */
  #try(settings) {
    this.#player.stop();
    this.#commit();
    this.send({ reset: settings });
    this.#screen.scrollIntoView({ block: "start" });
  }

  async #snapshot() {
    this.#commit();
    await this.#channel.settled();
    return { frame: this.#frame, values: this.values, link: this.#address.link(this.#channel.expected), look: this.#look };
  }

  #presented() {
    this.#address.presenting = this.#presenter.active;
    if (this.#frame) this.#address.mirror(this.values, false);
    this.#notices.raise();
    this.#restyle();
  }

  #restyle() {
    this.#look = Look.of(this.#screen);
    this.#redraw();
  }

  /** @param {Frame} frame @param {Change[]} changes */
  #answered(frame, changes) {
    const opening = !this.#frame && this.#address.firstVisit && frame.buttons.find((button) => button.name === frame.opening);
    if (opening) this.#opening = setTimeout(() => this.#actions.press(opening), OPENING_MS);
    const before = this.#frame;
    this.#frame = frame;
    this.#redraw();
    this.#lectern.answered(frame);
    clearTimeout(this.#working);
    if (frame.progress !== null) this.#working = setTimeout(() => this.#channel.poll(), changes.length ? IDLE_MS : 0);
    this.#carrying.answered(frame, changes.length > 0);
    if (before) this.#moved(before, frame);
    this.#followMoves(before?.moves ?? null, frame.moves, changes.length > 0);
    this.#actions.answered(frame, this.#closing.signal);
    if (frame.notices.length || changes.length || (frame.lesson?.watched && before?.notices.length)) this.#notices.show(frame.notices);
    const polled = !changes.length && typeof before?.progress === "number";
    if (!polled && !this.#actions.echoes(changes)) this.#address.mirror(this.values, this.#pressed || Boolean(this.#player.playing));
  }

  /** @param {Frame} before @param {Frame} now */
  #moved({ lesson: from }, { lesson: to }) {
    if (!from || !to?.back || (from.step === to.step && from.revealed === to.revealed)) return;
    this.#tools.followStep();
    if (from.step === to.step) return to.play && this.#glide(to.play);
    this.#side.details.open = false;
    if (!this.host.excerpt) this.#screen.scrollIntoView({ block: "start" });
  }

  /**
   * Play a step as it begins. The class is waiting for its sequel, so that also comes when a button cuts
   * the motion short, or the page opens in the middle of it.
   * @param {Frame["moves"]} before @param {Frame["moves"]} now @param {boolean} changed
   */
  #followMoves(before, now, changed) {
    if (before?.moment !== now?.moment) {
      this.#sequel = now?.then ?? null;
      if (now?.play && (before || now.then)) this.#glide(now.play);
    } else if (changed && this.idle && !this.#player.playing) {
      this.#sendSequel();
    }
  }

  #sendSequel() {
    if (this.#sequel) this.send(this.#sequel);
    this.#sequel = null;
  }

  /** The answer came with the motion's end, which must not be seen before its start. @param {Play} play */
  #glide(play) {
    this.#player.start(GLIDE, play, () => this.#sendSequel());
    if (this.idle) return;
    cancelAnimationFrame(this.#request);
    this.#request = 0;
  }

  #redraw() {
    if (!this.#closing.signal.aborted) this.#request ||= requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const [frame, start] = [this.#frame, performance.now()];
    this.#request = 0;
    if (!frame) return;
    try {
      keepingFocus(this.#screen, () => {
        setAttributes(this.#screen, { "data-slide": !frame.panels.length, "data-form": Boolean(frame.form), "data-steps": Boolean(frame.lesson?.back) });
        this.#tools.show(frame);
        this.#words.show(frame);
        this.#lesson.show(frame);
        this.#form.show(frame.form);
        this.#side.show(frame, this.#player.playing, this.#pressed);
        this.#side.offers.show([...this.#carrying.offer(frame), ...frame.tools]);
        this.#board.show(frame, this.#look);
      });
    } finally {
      profile("draw", start);
      if (this.values !== this.#drawn) this.#pictures += 1;
      this.#drawn = this.values;
      setAttributes(this.node, { "data-frame": this.#pictures, "data-busy": !this.idle || Boolean(this.#resting), "data-playing": this.#player.playing, "data-progress": frame.progress ?? "" });
    }
  }
}
