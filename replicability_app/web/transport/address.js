// Where settings last: in the address for links and reloads, in the store across page switches.
/** @import { PageInfo } from "../frame.d.ts" */
/** @import { Place, Store, Values } from "../host.d.ts" */

// Browsers refuse to rewrite the address at the rate of a drag, but allow a burst of single changes.
const MIRROR_MS = 350;
const BURST = 20;

/** @param {[string, string][]} pairs */
const queryOf = (pairs) => String(new URLSearchParams(pairs)).replaceAll("%2C", ",");

export class Address {
  /** Whether the visitor has changed anything. */
  touched = false;
  #due = 0;
  #timer = 0;
  /** @type {Values | null} */
  #values = null;
  /** @type {[string, string][]} parameters that belong to somebody else, such as Streamlit's `embed` */
  #foreign;

  /** @param {Pick<PageInfo, "linked" | "private" | "version" | "link_only" | "persistent">} page @param {Place} place @param {Store} store @param {(behind: boolean) => void} [onLag] hears whether the address is behind */
  constructor(page, place, store, onLag) {
    this.onLag = onLag;
    this.page = page;
    this.place = place;
    this.store = store;
    const opened = new URLSearchParams(place.query);
    this.presenting = opened.get("present") === "1";
    this.linked = page.linked.some((name) => opened.has(name));
    this.firstVisit = !this.linked && !store.recall();
    this.#foreign = [...opened].filter(([name]) => !["v", "present", ...page.private].includes(name));
  }

  /** A link defines the whole scene. Without one, the scene is as this tab left it. @returns {Values} */
  initial() {
    const stored = Object.entries(this.store.recall() ?? {});
    if (!this.linked) return Object.fromEntries(stored.filter(([name]) => !this.page.link_only.includes(name)));
    const isPrivate = (/** @type {[string, string]} */ [name]) => this.page.private.includes(name);
    const linked = [...new URLSearchParams(this.place.query)].filter((pair) => !isPrivate(pair));
    return Object.fromEntries([...linked, ...stored.filter(isPrivate)]);
  }

  /** Every setting goes in, so that a new default never changes an old link. @param {Values} values @returns {[string, string][]} */
  #pairs(values) {
    return [...Object.entries(values).filter(([name]) => !this.page.private.includes(name)), ["v", this.page.version]];
  }

  /** @param {Values} values */
  link(values) {
    return `${this.place.shared}?${queryOf(this.#pairs(values))}`;
  }

  /** @param {Values} values @param {boolean} dragging */
  mirror(values, dragging) {
    this.#values = values;
    this.#foreign = this.#foreign.filter(([name]) => !(name in values));
    const wait = this.#due - performance.now() - (dragging ? 0 : BURST * MIRROR_MS);
    if (wait <= 0) this.flush();
    else this.#timer ||= setTimeout(() => this.flush(), MIRROR_MS);
    this.onLag?.(Boolean(this.#timer));
  }

  /** Write at once. A page that is being left passes the values that it was still waiting for. */
  flush(values = this.#values) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.onLag?.(false);
    if (!values || !this.#values) return;
    this.#due = Math.max(this.#due, performance.now()) + MIRROR_MS;
    // Only looking at a link, as after the browser's Back, must not move the place that is remembered.
    if (this.touched || !(this.page.persistent && this.linked)) this.store.remember(values);
    /** @type {[string, string][]} */
    const presenting = this.presenting ? [["present", "1"]] : [];
    try {
      this.place.show(queryOf([...this.#pairs(values), ...presenting, ...this.#foreign]));
    } catch {
      this.mirror(values, true); // refused as too frequent
    }
  }
}
