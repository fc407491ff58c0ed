"""Updates a second during a held drag, as a share of the browser's own frame rate."""

import math
import sys
import time
from typing import Any

from playwright.sync_api import Page

from benchmarks import harness
from benchmarks.report import Report

SECONDS = 4
TARGET = 0.4
HANDLE = "handle"
FLAT = {
    "": ["epsilon", HANDLE],
    "partition": ["shift", HANDLE],
    "list-rounding": ["epsilon", "delta", HANDLE],
    "one-coin": ["bias", "tosses"],
    "sperner": ["radius", HANDLE],
    "lower-bound": ["delta", HANDLE],
    "lower-bound?part=merge": ["gap"],
    "certificates": ["epsilon", "delta"],
    "costs": ["epsilon", "d"],
    "thresholds": ["nu", HANDLE],
    "queries": ["offset"],
    "your-data": ["epsilon"],
    "lecture?step=6": ["epsilon"],
}
SOLID = {"sperner?d=3": ["apart"], "partition?d=3": ["apart"], "list-rounding?d=3": ["delta"]}

_FRAME_RATE = """async () => {
  const start = performance.now();
  for (let i = 0; i < 60; i++) await new Promise(requestAnimationFrame);
  return 60000 / (performance.now() - start);
}"""
# On every screen frame: has the picture been replaced, and is any figure empty?
_WATCH = """() => {
  const stage = document.querySelector("[data-stage]");
  const marks = stage ? ".rx-paint path, canvas, image" : ".trace path";
  const figures = () => [...document.querySelectorAll(stage ? ".rx-plot" : ".stPlotlyChart")];
  const drawing = (figure) => figure.querySelector(".cartesianlayer")?.innerHTML;
  const version = () => stage?.dataset.frame ?? figures().map(drawing).join();
  const expected = figures().length;
  const seen = (window.seen = { updates: 0, blank: 0 });
  let last = version();
  window.profilingStage = true;
  (function look() {
    const blank = figures().filter((figure) => figure.querySelector(marks)).length < expected;
    const now = version();
    if (blank) seen.blank++;
    else if (now !== last) seen.updates++, (last = now);
    requestAnimationFrame(look);
  })();
}"""
_SEEN = """() => {
  const median = (values) => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;
  const calls = performance.getEntriesByName("stage-trip");
  return {
    ...seen,
    trip: median(calls.map((e) => e.duration)),
    python: median(calls.map((e) => e.detail)),
    draw: median(performance.getEntriesByName("stage-draw").map((e) => e.duration)),
  };
}"""


def held_drag(page: Page, control: str) -> dict[str, Any]:
    """Sweep a slider over its middle four fifths, or a handle in a circle, never letting go."""
    selector = "[data-handle]" if control == HANDLE else f"input[type=range][name={control}]"
    box = page.locator(selector).last.bounding_box()
    if box is None:
        raise RuntimeError(f"{selector} is not on screen")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(_WATCH)
    start, step = time.monotonic(), 0
    while time.monotonic() - start < SECONDS:
        step += 1
        if control == HANDLE:
            page.mouse.move(x + 45 * math.sin(step / 8), y + 45 * math.cos(step / 8))
        else:
            page.mouse.move(x + 0.4 * box["width"] * (abs(step % 100 - 50) / 25 - 1), y)
    seen: dict[str, Any] = page.evaluate(_SEEN)
    seen["rate"] = seen["updates"] / (time.monotonic() - start)
    page.mouse.up()
    return seen


def on_the_stage(report: Report, page: Page, pages: dict[str, list[str]], rate: float) -> None:
    with harness.server() as server:
        for path, controls in pages.items():
            for control in controls:
                page.goto(f"{server.url}/{path}")
                harness.settle(page)
                seen = held_drag(page, control)
                page.evaluate("addEventListener('pagehide', () => sessionStorage.clear())")
                what = f"/{path}, {control}"
                detail = (
                    f"{seen['rate']:.0f}/s, {seen['blank']} blank; Python {seen['python']:.1f} ms, "
                    f"round trip {seen['trip']:.1f} ms, drawing {seen['draw']:.1f} ms"
                )
                if path in SOLID:
                    report.note(what, seen["rate"] / rate, detail)
                else:
                    report.at_least(what, seen["rate"] / rate, TARGET, detail)
                report.missed += bool(seen["blank"])


def through_plotly_chart(report: Report, page: Page, paths: list[str], rate: float) -> None:
    script = "benchmarks/plotly_chart_app.py"
    command = [sys.executable, "-m", "streamlit", "run", script, "--server.headless=true"]
    with harness.server([*command, "--server.port"]) as server:
        for path in paths:
            control = FLAT[path][0]
            page.goto(f"{server.url}/?scene={path or 'home'}&setting={control}")
            page.wait_for_selector(".stPlotlyChart .trace path", state="attached")
            page.wait_for_timeout(2000)
            seen = held_drag(page, control)
            detail = f"{seen['rate']:.1f}/s, {seen['blank']} blank"
            report.note(f"/{path}, {control}, through st.plotly_chart", seen["rate"] / rate, detail)


def main(only: list[str]) -> int:
    """Measure every page, or those whose paths are given."""
    report = Report()
    pages = {path: c for path, c in (FLAT | SOLID).items() if not only or path in only}
    with harness.chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        rate = page.evaluate(_FRAME_RATE)
        print(f"The idle browser draws {rate:.0f} frames a second.")
        on_the_stage(report, page, pages, rate)
        if not only:
            through_plotly_chart(report, page, [path for path in FLAT if "?" not in path], rate)
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
