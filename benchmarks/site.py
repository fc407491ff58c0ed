"""The static site: what a visit downloads, how soon it is live, and how it drags."""

import gzip
import re
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import AbstractContextManager
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks import drag, harness
from benchmarks.report import Report
from replicability_app.hosts.site import runtime
from replicability_app.hosts.site.build import build
from replicability_app.hosts.site.one_file import MAX_BYTES

RUNS = 3
FIRST_PICTURE_KB, LIVE_MB = 300, 12
DRAGS = {"home": "epsilon", "partition": "shift", "list-rounding": "epsilon"}
STOCK = harness.ROOT / "replicability_app/teaching/lectures/built_in/lecture.md"
NO_WEBASSEMBLY = "delete window.WebAssembly"

_BARE_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
const python = await loadPyodide();
python.unpackArchive(await wheel, "wheel");
python.runPython("import numpy");
postMessage("live");
"""
_BARE_PAGE = """<body><script>
new Worker("worker.js", { type: "module" }).onmessage = () => {
  document.body.dataset.python = "live";
};
</script>"""


def static_host(folder: Path) -> AbstractContextManager[harness.Server]:
    return harness.server(
        [sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", str(folder)]
    )


def await_python(page: Page) -> None:
    page.wait_for_selector("[data-python=live]", state="attached", timeout=120_000)


def asked(host: harness.Server) -> list[str]:
    """List the path of every request so far."""
    return re.findall(r'"[A-Z]+ /([^ ?]*)\S* HTTP', host.log.read_text())


def compressed_size(folder: Path, paths: list[str]) -> int:
    files = {
        folder / path / "index.html" if path.endswith("/") else folder / path for path in paths
    }
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def _write_bare(folder: Path) -> None:
    shutil.copyfile(runtime.fetch(folder, print).numpy, folder / "numpy.whl")
    (folder / "worker.js").write_text(_BARE_WORKER)
    (folder / "index.html").write_text(_BARE_PAGE)


def _seconds_to_live(browser: Browser, url: str) -> float:
    with browser.new_context(service_workers="block") as context:
        page, start = context.new_page(), time.perf_counter()
        page.goto(url)
        await_python(page)
        return time.perf_counter() - start


def _sizes(report: Report, browser: Browser, host: harness.Server, folder: Path) -> None:
    with browser.new_context() as context:
        context.add_init_script(NO_WEBASSEMBLY)
        page = context.new_page()
        page.goto(f"{host.url}/course/")
        harness.settle(page)
    first = compressed_size(folder, asked(host))
    report.at_most("The first picture, in kB compressed", first / 1e3, FIRST_PICTURE_KB)
    _seconds_to_live(browser, f"{host.url}/course/")
    report.at_most("Live, in MB compressed", compressed_size(folder, asked(host)) / 1e6, LIVE_MB)


def _seconds_to_picture(browser: Browser, url: str) -> float:
    with browser.new_context(offline=True) as context:
        page, start = context.new_page(), time.perf_counter()
        page.goto(url, wait_until="commit")
        page.wait_for_selector("[data-stage]:not([data-frame='0']) [data-plot]")
        return time.perf_counter() - start


def _starts(report: Report, browser: Browser, url: str, file: Path) -> None:
    addresses = (f"{url}/course/", file.as_uri(), f"{url}/bare/")
    runs = [
        [
            *(_seconds_to_live(browser, each) for each in addresses),
            _seconds_to_picture(browser, file.as_uri()),
        ]
        for _ in range(RUNS)
    ]
    site, one, bare, picture = map(statistics.median, zip(*runs, strict=True))
    for name, seconds, most in (
        ("The start", site, 1.5),
        ("One file's start", one, 1.5),
        ("One file's first picture", picture, 0.3),
    ):
        detail = f"{seconds:.1f} s against {bare:.1f} s"
        report.at_most(f"{name}, against bare Pyodide with NumPy", seconds / bare, most, detail)


def _drags(report: Report, browser: Browser, url: str) -> None:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    idle = page.evaluate(drag._FRAME_RATE)
    page.goto(url)
    await_python(page)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    for name, control in DRAGS.items():
        route = "" if name == "home" else f"{name}/"
        page.locator(f'nav a[href="{url}{route}"]').dispatch_event("click")
        page.wait_for_selector(f"[data-stage={name}]")
        rates = []
        for _ in range(RUNS):
            harness.settle(page)
            drag.held_drag(page, control)
            rates.append(page.evaluate(drag._SEEN)["rate"])
            page.mouse.up()
        rate = statistics.median(rates)
        report.at_least(f"/{route}, {control}", rate / idle, 0.6, f"{rate:.0f}/s of {idle:.0f}")


def main() -> int:
    report = Report()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        build(folder / "course", None, lambda step: None)
        build(file := folder / "talk.html", STOCK, lambda step: None)
        _write_bare(folder / "bare")
        with harness.chromium() as browser, static_host(folder) as host:
            print(f"Sizes are with gzip. Times and rates are medians of {RUNS} runs:")
            _sizes(report, browser, host, folder)
            report.at_most("One file, in MB", file.stat().st_size / 1e6, MAX_BYTES / 1e6)
            _starts(report, browser, host.url, file)
            _drags(report, browser, f"{host.url}/course/")
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main())
