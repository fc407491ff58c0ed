// A site that is one file. Its pages are at `#/ROUTE?SETTINGS`.
/** @import { Site } from "./kinds.d.ts" */

/** Python's files are the end of the document, which may still be on its way. */
async function pythonFiles() {
  if (document.readyState === "loading") await new Promise((done) => addEventListener("DOMContentLoaded", done));
  const blocks = [...document.querySelectorAll("script[data-file]")];
  const files = Object.fromEntries(blocks.map((block) => [block.getAttribute("data-file"), block.textContent]));
  for (const block of blocks) block.remove();
  return files;
}

/** @param {Record<string, string>} files the stage's, as its loader has them @returns {Site} */
export function oneFile(files) {
  /** @type {{pages: string[], name: string}} */
  const { pages, name } = JSON.parse(document.getElementById("build")?.textContent ?? "");
  const embedded = location.hash.startsWith("#/embed/");
  if (embedded) document.querySelector("nav")?.remove();
  document.body.classList.toggle("rx-site", !embedded);
  const frontRoute = name === "home" ? "start" : name;
  const read = () => {
    const { hash } = location; // one that names no page is an anchor on the front page
    return new URL(`file:///${hash.startsWith("#/") ? hash.slice(2) || frontRoute : frontRoute + hash}`);
  };
  return {
    root: `${location.href.split("#")[0]}#/`,
    bar: { read, holding: (path) => `#${path}` },
    pages,
    front: name,
    embedded,
    runtime: {
      // From a file, Chromium refuses a module worker that is a blob.
      worker: `data:text/javascript,${encodeURIComponent(files["workers/python.js"])}`,
      start: async () => ({ pyodide: "file:///", assets: "file:///", files: await pythonFiles() }),
    },
  };
}
