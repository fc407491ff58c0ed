// The address bar and the storage of a browser window, for the hosts that own one.
/** @import { Inbox, Place, Store } from "../host.d.ts" */

/**
 * @param {Pick<Location, "pathname" | "search">} opened
 * @param {string} classroom a lecturer's own tab may be at an address that only that machine can open
 * @param {Place["route"]} route
 * @returns {Place}
 */
export const windowPlace = ({ pathname, search }, classroom, route) => ({
  query: search,
  shared: (classroom || location.origin) + pathname,
  route,
  show(query) {
    // Otherwise another page has taken over.
    if (location.pathname === pathname) history.replaceState(history.state, "", `${pathname}?${query}${location.hash}`);
  },
});

/** @param {string} key @param {() => Storage} storage which may throw, if storage is off */
function stored(key, storage) {
  try {
    return JSON.parse(storage().getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Lasts as long as the tab, or if `lasting` as the browser's profile. @param {string} name @returns {Store} */
export function browserStore(name, lasting = false) {
  const [key, storage] = [`replicability:${name}`, () => (lasting ? localStorage : sessionStorage)];
  return {
    recall: () => stored(key, storage),
    remember(values) {
      try {
        storage().setItem(key, JSON.stringify(values));
      } catch {
        // Storage is off or full. The address still holds the settings.
      }
    },
    watch: (onChange, signal) =>
      addEventListener("storage", (event) => lasting && event.key === key && onChange(stored(key, storage) ?? {}), { signal }),
  };
}

const INBOX = "replicability:inbox";
const waiting = () => stored(INBOX, () => localStorage) ?? [];

/** @type {Inbox} */
export const browserInbox = {
  add: (item) => localStorage.setItem(INBOX, JSON.stringify([...waiting(), item])),
  drain(take, signal) {
    let turn = Promise.resolve();
    const empty = async () => {
      const items = waiting();
      if (items.length && (await take(items))) localStorage.setItem(INBOX, JSON.stringify(waiting().slice(items.length)));
    };
    // Two editors must not both take an item. Plain HTTP has no locks.
    const queue = () => (turn = turn.then(() => navigator.locks?.request(INBOX, empty) ?? empty()));
    addEventListener("storage", ({ key }) => key === INBOX && queue(), { signal });
    queue();
  },
};

/** Lasts through reloads, and belongs to one frame: a tab's frames share their other storage. @returns {Store} */
export const frameStore = () => ({
  recall: () => history.state?.values ?? null,
  remember(values) {
    try {
      history.replaceState({ values }, "");
    } catch {
      // Refused as too large or too frequent. The address still holds the settings.
    }
  },
});
