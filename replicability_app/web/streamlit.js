// The Streamlit host. All that it assumes of Streamlit's front end comes from `internals.py`.
/** @import { PageInfo } from "./frame.d.ts" */
/** @import { Sharing } from "./host.d.ts" */
import { Stage } from "./stage/stage.js";
import { browserInbox, browserStore, windowPlace } from "./transport/places.js";
import { ServerTransport } from "./transport/server.js";

/**
 * @typedef {object} Data
 * @property {PageInfo} page
 * @property {Sharing} sharing
 * @property {string[]} modules
 * @property {string[]} routes
 * @property {{scripts: string, themeKey: string, menuLink: string, closeMenu: string, closeOutage: string}} frontEnd
 */

/** @param {Element} node */
function isDark(node) {
  const [red, green, blue] = (getComputedStyle(node).color.match(/[\d.]+/g) ?? []).map(Number);
  return red + green + blue > 384; // light text means a dark page
}

/** @param {string} selector */
const click = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector))?.click();

/** Streamlit stores the chosen theme for the route first opened. Give it to every route. @param {Data} data @param {string} root */
function shareTheme({ frontEnd, routes }, root) {
  const keyOf = (/** @type {string} */ path) => frontEnd.themeKey.replace("{path}", path);
  try {
    const chosen = localStorage.getItem(keyOf(new URL(performance.getEntriesByType("navigation")[0].name).pathname));
    if (!chosen) return;
    for (const path of [root, root.slice(0, -1) || root, ...routes.map((route) => root + route)])
      localStorage.setItem(keyOf(path), chosen);
  } catch {
    // Storage is off, so Streamlit remembers no theme either.
  }
}

/**
 * @param {HTMLElement} parent
 * @param {Data} data
 * @param {Pick<Location, "pathname" | "search">} opened
 * @param {string} root the app's own path, with its last slash
 */
export function mount(parent, data, opened, root) {
  const { page, sharing, frontEnd } = data;
  const stage = new Stage(parent, page, {
    transport: new ServerTransport(page.scene, sharing),
    store: browserStore(page.scene, page.persistent),
    inbox: browserInbox(),
    place: windowPlace(opened, page.scene, { ...sharing, root }, (name) => root + name),
    keys: window,
  });
  stage.node.classList.add("rx-streamlit");
  const closing = new AbortController();
  // A narrow window's menu would stay open over the page that was chosen from it. Hear the click
  // before it closes this stage, and act after it, since Streamlit closes the menu itself on some phones.
  const closeMenu = (/** @type {Event} */ { target }) => {
    if (!(target instanceof Element && target.closest(frontEnd.menuLink))) return;
    setTimeout(() => click(frontEnd.closeMenu));
  };
  addEventListener("click", closeMenu, { capture: true, signal: closing.signal });
  // The stage tells of an outage itself. Streamlit's dialog would block the page, and for longer.
  const dialogs = new MutationObserver(() => click(frontEnd.closeOutage));
  dialogs.observe(document.body, { childList: true });
  addEventListener("pagehide", () => shareTheme(data, root), closing);
  return {
    refresh() {
      stage.setTheme(isDark(parent));
      shareTheme(data, root);
    },
    close() {
      closing.abort();
      dialogs.disconnect();
      stage.close();
    },
  };
}
