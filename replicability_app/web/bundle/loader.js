// Loads our modules where there is no server: in a notebook, and in a site that is one file.
// `hosts/bundle.py` puts this in front of each one's entry, which calls it.

/**
 * Each script becomes a blob, whose imports name the other blobs.
 * @param {Record<string, string>} files by path: a script's text, or any other file's `data:` address
 * @returns {(path: string) => Promise<any>} imports a module
 */
export function loaderOf(files) {
  const finder = `findFile${Math.random().toString(36).slice(2)}`; // a page may hold several loaders
  /** @type {Map<string, string>} */
  const blobs = new Map();

  /** @param {string} from a module's path @param {string} to relative to it @returns {string} */
  function addressOf(from, to) {
    if (to.startsWith("blob:")) return to;
    const path = decodeURI(new URL(to, `file:///${from}`).pathname.slice(1));
    if (!path.endsWith(".js") || !(path in files)) return files[path] ?? "data:,";
    if (!blobs.has(path)) {
      const source = files[path]
        .replace(
          /^((?:import .*|\}) from )"(\.[^"]+)";$/gm,
          (_, start, other) => `${start}"${addressOf(path, other)}";`,
        )
        .replace(/\bimport\(/g, `((to) => import(${finder}("${path}", to)))(`)
        .replace(/\bimport\.meta\.resolve\(/g, `${finder}("${path}", `);
      blobs.set(path, URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    }
    return /** @type {string} */ (blobs.get(path));
  }

  Reflect.set(globalThis, finder, addressOf);
  return (path) => import(addressOf("", path));
}
