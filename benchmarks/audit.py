"""`coins.audit`: whether it finds d+1 outputs, with how many runs, and at what cost."""

import itertools
import time

import numpy as np

from benchmarks.challengers import CHALLENGERS, Function, Points
from benchmarks.report import Report, medians
from replicability_core import coins

TOSSES = (10**3, 10**5, 10**7)


def audited(algorithm: Function, d: int, tosses: int, seed: int) -> tuple[coins.Audit, list[int]]:
    """Return the result, and the size of each batch of runs."""
    batches: list[int] = []

    def counting(frequencies: Points) -> Points:
        batches.append(len(frequencies))
        return algorithm(frequencies)

    return coins.audit(counting, d, tosses=tosses, delta=0.05, rng=seed), batches


def overhead() -> dict[str, float]:
    algorithm, rng, start = CHALLENGERS["bricks"](6), np.random.default_rng(0), time.process_time()
    found, batches = audited(algorithm, 6, 10**7, 0)
    between = time.process_time()
    for runs in batches:
        algorithm(rng.binomial(10**7, found.bias, (runs, 6)) / 10**7)
    return {"ratio": (between - start) / (time.process_time() - between), "s": between - start}


def main() -> int:
    report = Report()
    for d in range(1, 9):
        failed, most = [], 0
        names = [name for name in CHALLENGERS if name != "voronoi" or d <= 4]
        cases = list(itertools.product(names, TOSSES))
        for seed, (name, tosses) in enumerate(cases):
            found, batches = audited(CHALLENGERS[name](d), d, tosses, seed)
            most = max(most, sum(batches))
            corner = np.ceil(0.95 * 2**d) - 2**d // 64  # fresh runs blur the last few
            if found.list_size < (corner if name == "grid" else d + 1):
                failed.append(f"{name} at {tosses:,}: {found.list_size}")
        report.at_most(
            f"d = {d}: failures in {len(cases)} cases", len(failed), 0, "; ".join(failed)
        )
        if d == 6:
            report.at_most("d = 6: the most runs, in millions", most / 1e6, 1)
    seen = medians(overhead)
    report.at_most("d = 6: time / the bare draws and calls", seen["ratio"], 3, f"{seen['s']:.1f} s")
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main())
