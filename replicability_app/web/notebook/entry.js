// A notebook widget's one script. Python puts the stage's modules in front of it, as `SOURCES`.
// Each becomes a blob, whose imports name the other blobs.
/* global SOURCES */

/** @type {Map<string, string>} */
const blobs = new Map();

/** @param {string} path @param {string} from @returns {string} */
function blobOf(path, from) {
  const address = new URL(path, from);
  const known = blobs.get(address.href);
  if (known) return known;
  // @ts-expect-error Python declares it.
  const source = /** @type {string} */ (SOURCES[address.pathname.slice(1)])
    .replace(/^((?:import .*|\}) from )"(\.[^"]+)";$/gm, (_, start, to) => `${start}"${blobOf(to, address.href)}";`)
    .replace(/\bimport\(/g, `globalThis.importStageModule("${address}", `)
    .replaceAll("import.meta.url", `"${address}"`);
  const blob = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  blobs.set(address.href, blob);
  return blob;
}

const load = (/** @type {string} */ from, /** @type {string} */ path) => import(blobOf(path, from));
Reflect.set(globalThis, "importStageModule", Reflect.get(globalThis, "importStageModule") ?? load);

export default {
  /** @param {unknown} context */
  async render(context) {
    return (await Reflect.get(globalThis, "importStageModule")("file:///", "notebook/host.js")).render(context);
  },
};
