"""The library against the bare numpy that it cannot beat."""

import math
import tracemalloc
from functools import partial

import numpy as np

from benchmarks.report import Report, best_times
from replicability_core import CertificateRounding, ListRounding, coins, sperner


def rounding(report: Report, d: int) -> None:
    points = np.random.default_rng(0).random((10**6, d))
    ours = partial(ListRounding(d, epsilon=0.1).round, points)
    time, bare = best_times(ours, lambda: np.round(points / 0.1) * 0.1)
    report.at_most(
        f"round, 10^6 points, d = {d} / np.round", time / bare, 3, f"{time * 1e3:.0f} ms"
    )
    tracemalloc.start()
    ours()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    report.at_most(f"round, d = {d}: peak extra memory / input", peak / points.nbytes, 3)


def simulation(report: Report, d: int, runs: int) -> None:
    algorithm, rng = ListRounding(d, epsilon=0.1), np.random.default_rng(0)
    bias = coins.hardest_bias(algorithm)
    run = partial(coins.simulate, algorithm, bias, runs=runs, rng=rng)
    few, many, bare = best_times(
        partial(run, tosses=10**3),
        partial(run, tosses=10**12),
        lambda: rng.binomial(10**3, bias, size=(runs, d)),
        number=max(1, 200_000 // (runs * d)),
    )
    name = f"simulate, {runs:,} runs, d = {d}"
    report.at_most(f"{name} / rng.binomial", few / bare, 3, f"{few * 1e3:.2f} ms")
    report.at_most(f"{name}: 10^12 tosses / 10^3", many / few, 1)


def growth(report: Report) -> None:
    small, large = (ListRounding(d, epsilon=0.1) for d in (250, 1000))
    calls = {
        "hardest_bias": [partial(coins.hardest_bias, r) for r in (small, large)],
        "candidates": [partial(r.candidates, coins.hardest_bias(r)) for r in (small, large)],
    }
    for name, pair in calls.items():
        before, after = best_times(*pair, repeat=5)
        what = f"{name}: exponent of d, from 250 to 1,000"
        report.at_most(what, math.log(after / before, 4), 2.2, f"{after * 1e3:.0f} ms at 1,000")


def certificates(report: Report) -> None:
    point = np.random.default_rng(0).random(1000)
    short, long = (
        CertificateRounding(1000, epsilon=0.1, delta=d, certificate=0) for d in (0.99, 0.001)
    )
    before, after = best_times(
        *(partial(r.bad_certificates, point) for r in (short, long)), number=50
    )
    report.at_most("bad_certificates, d = 1,000: 20 bits / 10 bits", after / before, 2)


def witness(report: Report, d: int, size: int) -> None:
    wavy = sperner.example_coloring("wavy", d, size=size, rng=0)
    noise = np.random.default_rng(0).integers(4, size=wavy.shape)
    for kind, coloring in {
        "wavy": wavy,
        "speckled": 4 * wavy + noise,
        "far apart": wavy << 40,
    }.items():
        time, bare = best_times(
            partial(sperner.find_witness, coloring), partial(np.unique, coloring)
        )
        what = f"find_witness, {size}^{d}, {kind} / np.unique"
        report.at_most(what, time / bare, 5, f"{time * 1e3:.1f} ms")


def main() -> int:
    report = Report()
    for d in (3, 10):
        rounding(report, d)
    for d, runs in [(3, 100_000), (10, 1000)]:
        simulation(report, d, runs)
    growth(report)
    certificates(report)
    witness(report, 2, 512)
    witness(report, 3, 64)
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main())
