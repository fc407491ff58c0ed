// The script of a site in one file. The stage's files stand before it in the document, and Python's after it.
import { loaderOf } from "./loader.js";

const packed = await fetch(`data:;base64,${document.getElementById("files")?.textContent}`);
/** @type {Record<string, string>} */
const files = await new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).json();
const load = loaderOf(files);
const [{ runSite }, { oneFile }] = await Promise.all([load("site/site.js"), load("site/one-file.js")]);
await runSite(oneFile(files));
