"""The work budget: each page's costliest settings, against a typical frame."""

import random
import statistics
import sys
import time
from functools import partial
from typing import Any

from benchmarks.report import Report, best_times
from replicability_app import json_text
from replicability_app.data import labs
from replicability_app.data.tables.counts import Coin, Counts
from replicability_app.engine import settings as kinds
from replicability_app.engine.page import Page
from replicability_app.engine.request import Request
from replicability_app.engine.response import respond
from replicability_app.hosts.catalog import all_pages
from replicability_app.scenes.your_data.scene import YourDataScene

BUDGET = 50
TRIES = 150


def extremes(setting: kinds.Setting[Any]) -> list[str]:
    match setting:
        case kinds.Auto():
            return [setting.word, *extremes(setting.inner)]
        case kinds.Number():
            middle = type(setting.low)((max(setting.low, setting.step) * setting.high) ** 0.5)
            near = [3] if setting.name == "d" else []
            values = [setting.low, setting.high, setting.high, setting.default, middle, *near]
            return list(map(setting.format, values))
        case kinds.Choice():
            return list(setting.options)
        case kinds.Switch():
            return ["0", "1"]
        case kinds.Point():
            return list(setting.words)
    if setting.name == "board":  # every square unlike its neighbors, and no color spanning
        letters = (
            chr(65 + 6 * (2 * (i > 12) + (j > 12)) + (i + 2 * j) % 6)
            for i in range(25)
            for j in range(25)
        )
        return ["".join(letters)]
    return [setting.format(setting.default)]


def crowd(count: int) -> tuple[labs.Lab, ...]:
    """As many coins as the page takes, among `count` labs."""
    rng = random.Random(0)
    coins = range(labs.MAX_ENTRIES // max(count, 1))
    return tuple(
        labs.Lab(str(lab), Counts.of([Coin(f"c{i}", rng.randrange(99), 99) for i in coins]))
        for lab in range(count)
    )


def frame(kind: Page, request: Request) -> bytes:
    return json_text.write(respond(kind, request))


def cold_time(kind: Page, values: dict[str, str]) -> float:
    """Time one frame with the scenes' caches emptied."""
    for name, module in list(sys.modules.items()):
        if name.startswith("replicability_"):
            for member in vars(module).values():
                if hasattr(member, "cache_clear") and member.cache_parameters()["maxsize"]:
                    member.cache_clear()
    start = time.perf_counter()
    frame(kind, Request(values, [], work={"labs": values.get("labs", "")}))
    return time.perf_counter() - start


def worst_corner(kind: Page, rng: random.Random) -> tuple[float, dict[str, str]]:
    """Try random corners, then climb from the worst by changing one setting at a time."""
    options = {name: extremes(setting) for name, setting in kind.settings.items()}
    if isinstance(kind.scene, YourDataScene):
        options["labs"] = [labs.written(crowd(count)) for count in (0, 3, labs.MAX_LABS)]
    options.pop("visit", None)  # a first request has none, and gets the whole article
    corners = [{name: rng.choice(texts) for name, texts in options.items()} for _ in range(TRIES)]
    worst = max(corners, key=partial(cold_time, kind))
    for name, texts in options.items():
        worst = max(({**worst, name: text} for text in set(texts)), key=partial(cold_time, kind))
    return min(cold_time(kind, worst) for _ in range(3)), worst


def main(only: list[str]) -> int:
    report, rng, scenes = Report(), random.Random(0), all_pages()
    typical = statistics.median(
        best_times(*(partial(frame, kind, Request({}, [])) for kind in scenes.values()))
    )
    print(f"The median page takes {typical * 1e3:.1f} ms at its defaults.")
    for name in only or scenes:
        elapsed, corner = worst_corner(scenes[name], rng)
        link = "&".join(f"{key}={value[:12]}" for key, value in corner.items())
        detail = f"{elapsed * 1e3:.0f} ms at {link}"
        report.at_most(f"worst corner of {name} / that median", elapsed / typical, BUDGET, detail)
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
