// The part of a build that needs Node: `node prepare.mjs WORK`, as `build.py` lays that folder out.
// It runs `preparing.py` under Pyodide, and draws each opening frame with the site's own renderer.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const work = process.argv[2];
const from = (/** @type {string[]} */ ...path) => import(pathToFileURL(join(work, ...path)).href);

const { loadPyodide } = await from("pyodide", "pyodide.mjs");
const python = await loadPyodide({ indexURL: join(work, "pyodide") });
python.FS.mkdir("/work");
python.FS.mount(python.FS.filesystems.NODEFS, { root: work }, "/work");
python.runPython(`
import sys
sys.dont_write_bytecode = True
library = next(path for path in sys.path if path.endswith(".zip"))
sys.path.append("/work/packages")
from replicability_app.hosts.site.preparing import prepare
prepare("/work/packages", library, "/work/assets")
`);

const { stillOf } = await from("assets", "render", "still.js");
const tokens = readFileSync(join(work, "assets", "render", "tokens.css"), "utf8");

const pages = join(work, "assets", "pages");
for (const file of readdirSync(pages)) {
  const { frame } = JSON.parse(readFileSync(join(pages, file), "utf8"));
  writeFileSync(join(pages, file.replace(/json$/, "svg")), stillOf({ ...frame, readouts: [], verdict: "" }, tokens));
}
