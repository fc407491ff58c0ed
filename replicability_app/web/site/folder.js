// A site that is a folder on a static host.
import { PLAIN_BAR } from "../transport/places.js";
import { runSite } from "./site.js";

/** @type {{root: string, assets: string, pyodide: string, bytes: number, pages: string[], embedded: boolean}} */
const build = JSON.parse(document.getElementById("build")?.textContent ?? "");
const root = new URL(build.root, location.href).href;

await runSite({
  root,
  bar: PLAIN_BAR,
  pages: build.pages,
  front: "home",
  embedded: build.embedded,
  runtime: {
    worker: import.meta.resolve("../workers/python.js"),
    start: async () => ({ pyodide: root + build.pyodide, assets: root + build.assets, bytes: build.bytes }),
  },
  // Only now, or keeping the rest of the site would slow the start.
  onLive: () => navigator.serviceWorker?.register(`${root}offline.js`).catch(() => {}),
});
