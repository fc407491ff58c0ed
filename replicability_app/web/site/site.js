// The static site's host. Pages change in place, so that Python starts once a visit.
/** @import { Site } from "./kinds.d.ts" */
import { Stage } from "../stage/stage.js";
import { excerptOf, followSystemTheme } from "../stage/plain.js";
import { browserInbox, browserStore, frameStore, onSite, windowPlace } from "../transport/places.js";
import { Python } from "./python.js";
import { Status } from "./status.js";

/** @param {Site} site */
export async function runSite({ root, bar, pages, front, embedded, runtime, onLive }) {
  const scope = new URL(root).pathname.slice(1); // two courses may share one origin
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const status = new Status();
  const python = new Python(runtime, (state) => (status.show(state), state.live && onLive?.()));
  /** @type {Stage | null} */
  let stage = null;
  let turn = 0;

  /** @param {string} route */
  const addressOf = (route) =>
    onSite(root, embedded ? route.replace(/^[^?]*/, (name) => `embed/${name || "start"}`) : route);

  /** @param {string} address */
  function pageAt(address) {
    const [route] = address
      .slice(root.length)
      .replace(/^embed\//, "")
      .split(/[/?#]/);
    const name = route === "start" ? "home" : route.replace("index.html", "") || front;
    return pages.find((page) => address.startsWith(root) && page === name);
  }

  /** @param {string} name */
  async function show(name) {
    const [mine, opened] = [++turn, { pathname: bar.read().pathname, search: bar.read().search }];
    const { page, frame } = await (await fetch(import.meta.resolve(`../pages/${name}.json`))).json();
    if (mine !== turn) return;
    stage?.close();
    main.replaceChildren();
    main.style.setProperty("--still", `url("${import.meta.resolve(`../pages/${name}.svg`)}")`);
    document.title = page.title;
    for (const link of document.querySelectorAll("nav a"))
      link.toggleAttribute("data-current", pageAt(/** @type {HTMLAnchorElement} */ (link).href) === name);
    const excerpt = embedded ? excerptOf(opened.search) : undefined;
    stage = new Stage(main, page, {
      transport: python.transport(name, frame),
      store: embedded && !page.persistent ? frameStore() : browserStore(name, page.persistent, scope),
      inbox: browserInbox(scope),
      scope,
      place: { ...windowPlace(opened, name, { published: root }, addressOf, bar), go: (route) => go(addressOf(route)) },
      keys: excerpt ? undefined : window,
      excerpt,
    });
    followSystemTheme(stage);
  }

  /** @param {string} address */
  function go(address) {
    const name = !embedded && pageAt(address);
    if (!name) return location.assign(address);
    stage?.close();
    stage = null;
    history.pushState(null, "", address);
    scrollTo(0, 0);
    show(name).catch(() => location.reload()); // the site may have been rebuilt
  }

  // The menu's addresses are relative to the page that was loaded.
  for (const link of document.querySelectorAll("nav a"))
    link.setAttribute("href", /** @type {HTMLAnchorElement} */ (link).href);
  addEventListener("click", (event) => {
    const target = event.target instanceof Element ? event.target : null;
    const link = target?.closest("a");
    for (const menu of document.querySelectorAll("nav details[open]"))
      if (link || !menu.contains(target)) menu.removeAttribute("open");
    if (
      !link ||
      link.target ||
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      event.shiftKey ||
      embedded ||
      !pageAt(link.href)
    )
      return;
    event.preventDefault();
    go(link.href);
  });
  addEventListener("popstate", ({ state }) => {
    const name = pageAt(location.href) ?? front;
    // A lecture follows its own anchors and jumps.
    if (name !== stage?.page.scene || !(bar.read().hash || state?.trail)) show(name);
  });

  document.body.classList.add("rx-running");
  document.body.append(status.node);
  await show(pageAt(location.href) ?? front);
  // An embed that is off the screen, as on another slide, costs nothing yet.
  new IntersectionObserver((seen) => seen.some(({ isIntersecting }) => isIntersecting) && python.start()).observe(main);
}
