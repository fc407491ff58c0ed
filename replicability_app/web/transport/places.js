// The address bar and the storage of a browser window, for the hosts that own one.
/** @import { Place, Store } from "../host.d.ts" */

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

/** Lasts as long as the tab. @param {string} name @returns {Store} */
export const tabStore = (name) => ({
  recall() {
    try {
      return JSON.parse(sessionStorage.getItem(`replicability:${name}`) ?? "null");
    } catch {
      return null;
    }
  },
  remember(values) {
    try {
      sessionStorage.setItem(`replicability:${name}`, JSON.stringify(values));
    } catch {
      // Storage is off or full. The address still holds the settings.
    }
  },
});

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
