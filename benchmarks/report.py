"""Timing, and the table that every benchmark prints."""

import statistics
import timeit
from collections.abc import Callable, Mapping, Sequence

RUNS = 3


def medians(run: Callable[[], Mapping[str, float]]) -> dict[str, float]:
    """Return the median of each figure over a few runs."""
    runs = [run() for _ in range(RUNS)]
    return {name: statistics.median(each[name] for each in runs) for name in runs[0]}


def percentile_95(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=20)[-1]


def best_times(*functions: Callable[[], object], repeat: int = 9, number: int = 1) -> list[float]:
    """Time the functions in turns, so that a slow spell of the machine hits them alike."""
    rounds = [[timeit.timeit(f, number=number) / number for f in functions] for _ in range(repeat)]
    return [min(times) for times in zip(*rounds, strict=True)]


class Report:
    def __init__(self) -> None:
        self.missed = 0

    def at_most(self, what: str, ratio: float, target: float, detail: str = "") -> None:
        self._row(what, ratio, f"≤ {target:g}", ratio <= target, detail)

    def at_least(self, what: str, ratio: float, target: float, detail: str = "") -> None:
        self._row(what, ratio, f"≥ {target:g}", ratio >= target, detail)

    def note(self, what: str, ratio: float, detail: str = "") -> None:
        print(f"{what:<58}{ratio:8.2f}{'':18}{detail}", flush=True)

    def _row(self, what: str, ratio: float, target: str, met: bool, detail: str) -> None:
        self.missed += not met
        print(
            f"{what:<58}{ratio:8.2f}  {target:<8}{'ok' if met else 'MISSED':<8}{detail}", flush=True
        )
