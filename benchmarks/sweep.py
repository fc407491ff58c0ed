"""Sweeps, and the slices of slow work, against a typical frame."""

import statistics
import time
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from benchmarks.corners import BUDGET, frame
from benchmarks.report import Report, best_times
from replicability_app.engine.request import Request
from replicability_app.engine.response import respond
from replicability_app.hosts.catalog import all_pages
from replicability_core import costs

SIDES = {
    "d": np.arange(1, 101),
    "epsilon": np.geomspace(0.01, 0.5, 100),
    "delta": np.geomspace(0.001, 0.5, 100),
}
HELD = {"d": 5, "epsilon": 0.1, "delta": 0.05}
SLOW = {
    "search, d = 5": {},
    "search, d = 6": {"d": "6"},
    "exact risk, d ≤ 20": {"color": "risk", "d": "20", "solve": "tosses"},
    "exact risk, d = 50": {"color": "risk", "d": "50", "axes": "epsilon,tosses"},
}


def sweeps(report: Report, typical: float) -> None:
    for held, value in HELD.items():
        given: dict[str, Any] = {**SIDES, held: value}
        sweep = partial(costs.sweep, **given)
        calls = [
            partial(sweep, method=method, bound=bound)
            for method in costs.compare(1, epsilon=0.1, delta=0.1)
            for bound in ("hoeffding", "sharp")
        ]
        worst = max(best_times(*calls))
        what = f"100 × 100 at one {held}, worst method / typical frame"
        report.at_most(what, worst / typical, 5, f"{worst * 1e3:.1f} ms")


def too_large() -> None:
    with suppress(ValueError):
        costs.sweep(d=range(1, 100_001), epsilon=SIDES["epsilon"], delta=SIDES["delta"])


def slices(report: Report, typical: float) -> None:
    for name, values in SLOW.items():
        times, unfinished = [], True
        while unfinished:
            start = time.thread_time()
            unfinished = respond(all_pages()["plan"], Request(values, [])).progress is not None
            times.append(time.thread_time() - start)
        detail = f"{max(times) * 1e3:.0f} ms; {sum(times):.1f} s in all"
        report.at_most(
            f"{name}: longest slice / typical frame", max(times) / typical, BUDGET, detail
        )


def main() -> int:
    report = Report()
    pages = (partial(frame, kind, Request({}, [{"set": {}}])) for kind in all_pages().values())
    typical = statistics.median(best_times(*pages))
    print(f"The median page takes {typical * 1e3:.1f} ms at its defaults.")
    sweeps(report, typical)
    report.at_most("refusing 10^9 rows / typical frame", best_times(too_large)[0] / typical, 1)
    slices(report, typical)
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main())
