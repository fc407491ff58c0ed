// The address bar and the storage of a browser window, for the hosts that own one.
/** @import { AddressBar, Inbox, Place, Sharing, Store } from "../host.d.ts" */

/** @type {AddressBar} */
export const PLAIN_BAR = { read: () => location, holding: (path) => path };

/** The address of a route, with its query, on a static site. @param {string} root @param {string} route */
export function onSite(root, route) {
  const isOneFile = root.endsWith("#/");
  const pathOf = (/** @type {string} */ name) => {
    if (["", "home"].includes(name)) return isOneFile ? "start" : "";
    return isOneFile ? name : `${name}/`;
  };
  return root + route.replace(/^[^?]*/, pathOf);
}

/**
 * @param {Pick<Location, "pathname" | "search">} opened
 * @param {string} name of the page
 * @param {Sharing & {root?: string}} sharing with the app's own path
 * @param {Place["route"]} route
 * @returns {Place}
 */
export const windowPlace = ({ pathname, search }, name, { classroom, published, root }, route, bar = PLAIN_BAR) => ({
  query: search,
  shared: published ? onSite(published, name) : (classroom || location.origin) + pathname,
  embedded: `${published || (classroom || location.origin) + root}embed/${name === "home" ? "start" : name}${published ? "/" : ""}`,
  published: (to) => (to && published?.startsWith("http") ? onSite(published, to) : ""),
  invitation: !root
    ? ""
    : published
      ? `This opens the site at ${published}`
      : classroom
        ? `${classroom} is open to anyone on this network.`
        : "",
  route,
  go: (to) => location.assign(route(to)),
  current: bar.read,
  show(query) {
    const now = bar.read();
    // Otherwise another page has taken over.
    if (now.pathname === pathname)
      history.replaceState(history.state, "", bar.holding(`${pathname}?${query}${now.hash}`));
  },
  dropAnchor: () => history.replaceState(history.state, "", bar.holding(pathname + bar.read().search)),
});

/** @param {string} key @param {() => Storage} storage which may throw, if storage is off */
function stored(key, storage) {
  try {
    return JSON.parse(storage().getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Lasts as long as the tab, or if `persistent` as the browser's profile. Sites that share an origin each give their path as a `scope`. @param {string} name @returns {Store} */
export function browserStore(name, persistent = false, scope = "") {
  const [key, storage] = [`replicability:${scope}${name}`, () => (persistent ? localStorage : sessionStorage)];
  return {
    // Before a site had a scope, it stored under the bare name.
    recall: () => stored(key, storage) ?? stored(`replicability:${name}`, storage),
    remember(values) {
      try {
        storage().setItem(key, JSON.stringify(values));
      } catch {
        // Storage is off or full. The address still holds the settings.
      }
    },
    watch: (onChange, signal) =>
      addEventListener("storage", (event) => persistent && event.key === key && onChange(stored(key, storage) ?? {}), {
        signal,
      }),
  };
}

/** @returns {Inbox} */
export function browserInbox(scope = "") {
  const place = `replicability:${scope}inbox`;
  const waiting = () => stored(place, () => localStorage) ?? [];

  return {
    add: (item) => localStorage.setItem(place, JSON.stringify([...waiting(), item])),
    drain(take, signal) {
      let turn = Promise.resolve();
      const empty = async () => {
        const items = waiting();
        if (items.length && (await take(items)))
          localStorage.setItem(place, JSON.stringify(waiting().slice(items.length)));
      };
      const queue = () => (turn = turn.then(empty));
      const serve = () => {
        addEventListener("storage", ({ key }) => key === place && queue(), { signal });
        queue();
        return new Promise((closed) => signal.addEventListener("abort", closed));
      };
      // One editor at a time, or each would add the same item. Plain HTTP has no locks.
      if (navigator.locks) navigator.locks.request(place, () => signal.aborted || serve());
      else serve();
    },
  };
}

/** Lasts through reloads, and belongs to one frame: a tab's frames share their other storage. @returns {Store} */
export const frameStore = () => ({
  recall: () => history.state?.values ?? null,
  remember(values) {
    try {
      history.replaceState({ ...history.state, values }, "");
    } catch {
      // Refused as too large or too frequent. The address still holds the settings.
    }
  },
});
