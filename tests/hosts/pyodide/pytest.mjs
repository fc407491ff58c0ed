// Run pytest in Pyodide: node pytest.mjs PYODIDE PACKAGES PROJECT [pytest's arguments]

import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const [runtime, packages, project, ...options] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ env: { HYPOTHESIS_STORAGE_DIRECTORY: "/tmp/hypothesis" } });
pyodide.mountNodeFS("/packages", packages);
pyodide.mountNodeFS("/project", project);
pyodide.FS.chdir("/project");
pyodide.globals.set("options", pyodide.toPy(options));
try {
  process.exitCode = pyodide.runPython(`
import sys
sys.path.append("/packages")
sys.dont_write_bytecode = True
import pytest
int(pytest.main(options))
`);
} catch (error) {
  // Left to Node, the report would quote Pyodide's whole source, which is one line.
  console.error(error);
  process.exitCode = 1;
}
