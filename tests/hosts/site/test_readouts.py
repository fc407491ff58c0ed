import json

import pytest

from tests.engine.test_stored_links import RELEASED

# A frame leaves out the readouts that a question hides, so this asks the scenes themselves.
_READOUTS = """
import json, sys
from urllib.parse import parse_qsl
sys.path.insert(0, "/packages")
from replicability_app.engine.links import resolve
from replicability_app.hosts.catalog import all_pages

def readouts(link):
    name, _, query = link.partition("?")
    scene, notices = resolve(all_pages()[name], dict(parse_qsl(query)), ())
    assert not notices, (link, notices)
    return {readout.name: readout.value for readout in scene.view().readouts}

json.dumps({link: readouts(link) for link in json.loads(links)})
"""
_RUN = """async ([root, code, links]) => {
  const build = JSON.parse(document.getElementById("build").textContent);
  const [engine, assets] = [root + build.pyodide, root + build.assets];
  const { loadPyodide } = await import(`${engine}pyodide.js`);
  const { default: createPyodideModule } = await import(`${engine}pyodide.asm.js`);
  const stdLibURL = `${assets}library.zip`;
  const python = await loadPyodide({ indexURL: engine, stdLibURL, createPyodideModule });
  const packages = await (await fetch(`${assets}packages.zip`)).arrayBuffer();
  python.unpackArchive(packages, "zip", { extractDir: "/packages" });
  python.globals.set("links", links);
  return python.runPython(code);
}"""


def test_every_frozen_link_gives_the_apps_exact_readouts(new_visitor, site):
    page = new_visitor().page
    page.route("**/site/main.js", lambda route: route.abort())
    page.goto(f"{site}/")
    shown = json.loads(page.evaluate(_RUN, [f"{site}/", _READOUTS, json.dumps(list(RELEASED))]))
    for link, frozen in RELEASED.items():
        assert {name: shown[link][name] for name in frozen} == {
            name: pytest.approx(value, rel=1e-6, abs=0) if isinstance(value, float) else value
            for name, value in frozen.items()
        }, link
