// The worker that runs Python for the static site. `site/python.js` talks to it.

/**
 * Where Python's files are. A site in one file sends the `files` themselves, gzipped and in base 64.
 * @typedef {{pyodide: string, assets: string, bytes?: number, files?: Record<string, string>}} Start
 */

/** Have every `fetch` look among these, and so ask no network. @param {Record<string, string>} files */
function fetchOnlyFrom(files) {
  const plain = self.fetch;
  postMessage({ loaded: 1 });
  self.fetch = async (address) => {
    const name = String(address).split("/").at(-1) ?? "";
    if (!files.end) throw new Error("this file has been cut short; get a new copy");
    const { body } = await plain(`data:;base64,${files[name]}`);
    return new Response(body?.pipeThrough(new DecompressionStream("gzip")), {
      headers: { "Content-Type": "application/wasm" },
    });
  };
}

/** Import a script that only `fetch` can reach. @param {string} address */
async function importFetched(address) {
  const source = (await (await fetch(address)).text()).replaceAll("import.meta.url", JSON.stringify(address));
  return import(`data:text/javascript,${encodeURIComponent(source)}`);
}

/** Count what arrives, whoever asked for it. @param {number} total */
function reportProgress(total) {
  const plain = self.fetch;
  let arrived = 0;
  /** @type {Promise<void>[]} */
  const counts = [];
  const count = async (/** @type {Response} */ response) => {
    const reader = response.clone().body?.getReader();
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      arrived += part.value.length;
      postMessage({ loaded: Math.min(arrived / total, 1) });
    }
  };
  self.fetch = async (...request) => {
    const coming = plain(...request);
    counts.push(coming.then(count));
    const response = await coming;
    if (!response.ok) {
      postMessage({ failed: `${response.url.split("/").at(-1)} is missing from the site` });
      return new Promise(() => {}); // Pyodide would catch an error, go on, and fail with a worse message
    }
    // Python blocks this thread once it has its library, so the counting must be over by then.
    if (response.url.endsWith("library.zip")) await Promise.all(counts);
    // A browser compiles only what is labelled as WebAssembly, and not every host labels it.
    const headers = { "Content-Type": "application/wasm" };
    return response.url.endsWith(".wasm") ? new Response(response.body, { headers }) : response;
  };
}

/** @param {Start} start */
async function load({ pyodide, assets, bytes = 0, files }) {
  if (files) fetchOnlyFrom(files);
  else reportProgress(bytes);
  const packages = fetch(`${assets}packages.zip`).then((response) => response.arrayBuffer());
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => (files ? importFetched(pyodide + name) : import(pyodide + name))),
  );
  const python = await loadPyodide({ indexURL: pyodide, stdLibURL: `${assets}library.zip`, createPyodideModule });
  python.unpackArchive(await packages, "zip", { extractDir: "/packages" });
  python.runPython("import sys; sys.path.insert(0, '/packages')");
  return { python, inside: python.pyimport("replicability_app.hosts.site.inside") };
}

/** @type {ReturnType<typeof load>} */
let running;

// Pyodide only logs some failures of its start, and would then wait forever.
addEventListener("unhandledrejection", ({ reason }) => postMessage({ failed: String(reason?.message ?? reason) }));

addEventListener("message", async ({ data: { start, id, call, scene, body, file } }) => {
  if (start) {
    const { warn, error } = console;
    const failed = (/** @type {unknown[]} */ ...said) =>
      /fail/i.test(String(said[0])) && postMessage({ failed: said.join(" ") });
    Object.assign(console, { warn: failed, error: failed });
    running = load(start);
    await running;
    Object.assign(console, { warn, error });
    return postMessage({ live: true });
  }
  const { python, inside } = await running;
  try {
    const progress = (/** @type {number} */ share) => postMessage({ id, share });
    const text = file
      ? inside.read(python.toPy(new Uint8Array(await file.arrayBuffer())), body, progress)
      : inside[call](scene, body);
    postMessage({ id, text });
  } catch (error) {
    postMessage({ id, error: String(error).trim().split("\n").at(-1) });
  }
});

export {};
