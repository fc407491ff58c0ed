"""The widget in a real JupyterLab, and the lower bound's attack on a painted board."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest
from playwright.sync_api import expect

from benchmarks import harness
from tests.web.browser.visitor import middle

CELLS = [
    'from replicability_app import widget\nw = widget("list-rounding", d=2, epsilon=0.2); w',
    'other = widget("partition"); other',
    'print("seen", w.settings["d"], w.readouts["list-size"], other.settings["d"])\n'
    'w.settings = {"d": 3}',
]


@pytest.fixture
def lab(tmp_path):
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(book, tmp_path / "a.ipynb")
    port = harness.unused_port()
    homes = ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR")
    own = {name: str(tmp_path / name) for name in homes} | {"PYTHONPATH": str(harness.ROOT)}
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *(f"--port={port}", "--IdentityProvider.token=test", "--LabApp.expose_app_in_browser=True"),
        *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | own) as process:
        for _ in range(300):
            with (
                suppress(OSError),
                build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/api"),
            ):
                break
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/lab/tree/a.ipynb?token=test"
        process.terminate()


def test_a_drag_reaches_python_and_the_saved_file(browser, lab, tmp_path):
    with browser.new_context(viewport={"width": 1400, "height": 1800}) as context:
        page = context.new_page()
        page.set_default_timeout(90_000)
        page.goto(lab)
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
        )

        def run(command, times=1):
            for _ in range(times):
                page.evaluate("(name) => jupyterapp.commands.execute(name).then(() => 0)", command)

        run("notebook:run-cell-and-select-next", 2)
        first, second = (page.locator(f"[data-stage={n}]") for n in ("list-rounding", "partition"))
        size, slider = first.locator("[data-readout=list-size]"), first.locator("[name=d]")
        expect(size).to_have_attribute("data-value", "3")
        expect(second.locator("[data-plot]")).to_be_visible()
        page.mouse.move(*middle(slider, 0.2))
        page.mouse.down()
        page.mouse.move(*middle(slider, 0.6), steps=6)
        expect(size).not_to_have_attribute("data-value", "3")
        page.mouse.up()
        expect(first).to_have_attribute("data-busy", "false")
        page.wait_for_timeout(500)
        d = int(slider.input_value())
        page.locator(".jp-CodeCell .jp-InputPrompt").nth(2).click()
        run("notebook:run-cell")
        expect(page.get_by_text(f"seen {d} {d + 1} 2")).to_be_attached()
        expect(size).to_have_attribute("data-value", "4")

        still = page.locator("[class^=rx-still] img").first
        page.wait_for_function(
            "(img) => /list of 4/.test(document.querySelector(img)?.alt)",
            arg="[class^=rx-still] img",
        )
        expect(still).to_be_hidden()
        run("docmanager:save")
    saved = json.loads((tmp_path / "a.ipynb").read_text("utf-8"))["cells"][0]["outputs"]
    assert "data:image/svg+xml;base64" in "".join(saved[1]["data"]["text/html"])


@pytest.mark.in_app
def test_the_board_that_was_painted_can_be_attacked(visitor):
    visitor.open("sperner?brush=L")
    visitor.drag(visitor.point_in("board", 0.4, 0.4), visitor.point_in("board", 0.6, 0.5))
    board = visitor.settings["board"]
    visitor.open("lower-bound?part=beat&rival=board")
    expect(visitor.page.locator("[data-region=verdict]")).to_contain_text(
        "needs a list of at least"
    )
    assert visitor.settings["board"] == board
