// The static site's host. Pages change in place, so that Python starts once a visit.
import { Stage } from "../stage/stage.js";
import { excerptOf, followSystemTheme } from "../stage/plain.js";
import { browserInbox, browserStore, frameStore, windowPlace } from "../transport/places.js";
import { Python } from "./python.js";
import { Status } from "./status.js";

/** @type {{root: string, assets: string, pyodide: string, bytes: number, pages: string[], name: string, embedded: boolean}} */
const build = JSON.parse(document.getElementById("build")?.textContent ?? "");
const root = new URL(build.root, location.href).href;
const scope = new URL(root).pathname.slice(1); // two courses may share one origin
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const status = new Status();
const python = new Python(
  { pyodide: root + build.pyodide, assets: root + build.assets, bytes: build.bytes },
  (state) => {
    status.show(state);
    // Only now, or keeping the rest of the site would slow the start.
    if (state.live) navigator.serviceWorker?.register(`${root}offline.js`).catch(() => {});
  },
);
/** @type {Stage | null} */
let stage = null;
let turn = 0;

/** @param {string} route */
const addressOf = (route) =>
  route.replace(/^[^?]*/, (name) => root + (build.embedded ? `embed/${name || "start"}/` : name && `${name}/`));

/** @param {string} address */
function pageAt(address) {
  const name =
    address.startsWith(root) && (address.slice(root.length).split(/[/?#]/)[0].replace("index.html", "") || "home");
  return build.pages.find((page) => page === name);
}

/** @param {string} name */
async function show(name) {
  const [mine, opened] = [++turn, { pathname: location.pathname, search: location.search }];
  const { page, frame } = await (await fetch(`${root}${build.assets}pages/${name}.json`)).json();
  if (mine !== turn) return;
  stage?.close();
  main.replaceChildren();
  main.style.setProperty("--still", `url("${root}${build.assets}pages/${name}.svg")`);
  document.title = page.title;
  for (const link of document.querySelectorAll("nav a"))
    link.toggleAttribute("data-current", pageAt(/** @type {HTMLAnchorElement} */ (link).href) === name);
  const excerpt = build.embedded ? excerptOf(opened.search) : undefined;
  stage = new Stage(main, page, {
    transport: python.transport(name, frame),
    store: build.embedded && !page.persistent ? frameStore() : browserStore(name, page.persistent, scope),
    inbox: browserInbox(scope),
    scope,
    storeOf: (other) => browserStore(other, false, scope),
    carried: build.embedded ? undefined : browserStore("carried", false, scope),
    place: { ...windowPlace(opened, name, { published: root }, addressOf), go: (route) => go(addressOf(route)) },
    keys: excerpt ? undefined : window,
    excerpt,
  });
  followSystemTheme(stage);
}

/** @param {string} address */
function go(address) {
  const name = !build.embedded && pageAt(address);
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
    build.embedded ||
    !pageAt(link.href)
  )
    return;
  event.preventDefault();
  go(link.href);
});
addEventListener("popstate", ({ state }) => {
  const name = (!build.embedded && pageAt(location.href)) || build.name;
  // A lecture follows its own anchors and jumps.
  if (name !== stage?.page.scene || !(location.hash || state?.trail)) show(name);
});

document.body.classList.add("rx-running");
document.body.append(status.node);
await show(build.name);
// An embed that is off the screen, as on another slide, costs nothing yet.
new IntersectionObserver((seen) => seen.some(({ isIntersecting }) => isIntersecting) && python.start()).observe(main);
