"""Axes, and where their ticks go."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from replicability_app import text
from replicability_app.drawing.marks import Axis

Ticks: TypeAlias = Mapping[float, str] | None  # None chooses round numbers; {} shows none


def axis(limits: Sequence[float], title: str, ticks: Ticks) -> Axis:
    chosen = round_ticks(limits) if ticks is None else ticks
    places = [(float(at), label) for at, label in chosen.items()]
    return Axis(float(limits[0]), float(limits[1]), title, places)


def decades(low: float, high: float, most: int = 5) -> dict[float, str]:
    """Ticks for an axis that carries base-10 logarithms, which reach past any float."""
    steps = (1, 2, 3, 4, 5, 10, 20, 25, 50, 100, 200)
    step = next(s for s in steps if (high - low) / s <= most)
    powers = range(math.ceil(low / step - 1e-9) * step, math.floor(high + 1e-9) + 1, step)
    ticks: dict[float, str] = {
        p: f"{10**p:,}" if -2 <= p <= 3 else text.power(10, p) for p in powers
    }
    if len(ticks) < 3 and step == 1:  # two would hardly show that the axis is logarithmic
        values = (m * 10.0**p for p in range(-3, 4) for m in (2, 5))
        ticks |= {at: f"{v:,g}" for v in values if low <= (at := math.log10(v)) <= high + 1e-9}
    return dict(sorted(ticks.items()))


def share_ticks(limits: Sequence[float], span: float = 0) -> dict[float, str]:
    """Ticks for biases and other shares. A window may run past 0 and 1, but they do not."""
    return {at: label for at, label in round_ticks(limits, span).items() if 0 <= at <= 1 + 1e-9}


def round_ticks(limits: Sequence[float], span: float = 0) -> dict[float, str]:
    """There are about five in a `span`, which is by default the whole range."""
    low, high = sorted(limits)
    span = span or high - low
    unit = 10.0 ** math.floor(math.log10(span / 5))
    step = next(unit * m for m in (1, 2, 5, 10) if span / (unit * m) < 5.3)
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return {m * step: _tick_label(m * step) for m in multiples}


@lru_cache(maxsize=1024)
def _tick_label(at: float) -> str:
    return f"{at:.10f}".rstrip("0").rstrip(".").replace("-", "−")
