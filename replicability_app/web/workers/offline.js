// The service worker. The build puts `SITE` in front: this build's name, its files, and those to keep only once a page has asked for them.
/* global SITE */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FAMILY = `replicability ${worker.registration.scope} `; // other sites may share the origin
const CACHE = FAMILY + SITE.build;
const PATIENCE_MS = 4000;

/** A file with its version in its path may come from the browser's own cache. A page may not. @param {string} path */
const requestFor = (path) => new Request(path, { cache: path.endsWith("/") ? "no-cache" : "default" });

/** @param {Request} request */
async function fetchAndKeep(request) {
  const response = await fetch(request);
  if (response.ok) await (await caches.open(CACHE)).put(request.url, response.clone()).catch(() => {});
  return response;
}

/** A page may have fetched one before this worker was there. @param {string} path */
const keepIfFetched = (path) =>
  fetchAndKeep(new Request(path, { cache: "only-if-cached", mode: "same-origin" })).catch(() => {});

worker.addEventListener("install", (event) =>
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll(SITE.files.map(requestFor)))
      .then(() => Promise.all(SITE.later.map(keepIfFetched)))
      .then(() => worker.skipWaiting()),
  ),
);

worker.addEventListener("activate", (event) => {
  const outdated = (/** @type {string} */ name) => name.startsWith(FAMILY) && name !== CACHE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(outdated).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => worker.clients.claim()));
});

/** Pages come from the network while there is one, so that a rebuilt site shows at once. @param {Request} request */
async function answer(request) {
  const kept = await (
    await caches.open(CACHE)
  ).match(request.url.replace(/index\.html(?=\?|$)/, ""), { ignoreSearch: true });
  const [, path, query] = request.url.match(/^([^?]*)(.*)/) ?? [];
  if (!kept && request.mode === "navigate" && (await (await caches.open(CACHE)).match(`${path}/`)))
    return Response.redirect(`${path}/${query}`);
  if (!kept)
    return SITE.later.some((path) => request.url === worker.registration.scope + path)
      ? fetchAndKeep(request)
      : fetch(request);
  if (request.mode !== "navigate") return kept;
  const fresh = await fetch(request.url, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
    () => null,
  );
  return fresh?.ok && !fresh.redirected ? fresh : kept;
}

worker.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
