"""The three shifts of space: their setting, and the build that makes them an axis at a time."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache

from replicability_app.engine.settings import Point, Widget, format_number
from replicability_core import ShiftedPartition

GRID = (0.0, 0.0, 0.0)
SECLUDED = (2 / 3, 1 / 3, 1 / 3)
ROWS, LAYERS = 1, 2  # how far the build is when each has been slid


def written(value: float) -> str:
    """Write a short decimal as one, and a simple fraction as one."""
    simple = Fraction(value).limit_denominator(10**4)
    return str(simple) if round(value, 6) != value == float(simple) else format_number(value)


@lru_cache(maxsize=256)
def safe_radius(shifts: tuple[float, ...]) -> float:
    return ShiftedPartition(shifts).safe_radius


def built(shifts: Sequence[float], progress: float) -> tuple[float, ...]:
    """Slide the rows, then the layers. Each slide eases in and out, so the build rests between."""

    def share(time: float) -> Fraction:
        time = min(max(time, 0), 1)
        return Fraction(round(100 * time * time * (3 - 2 * time)), 100)

    shares = share(progress), share(progress - ROWS), share(progress - ROWS)
    return tuple(
        float(Fraction(written(shift)) * part) for shift, part in zip(shifts, shares, strict=True)
    )


class Shifts(Point):
    """Its sliders move in sixtieths, so that they reach thirds as well as quarters."""

    STEPS = 60

    def __init__(self, *, kept: bool = False) -> None:
        help = "Rows slide along x₁, and layers along x₁ and x₂. Fractions such as 3/4 work too."
        super().__init__("Shifts", 0, 1, {"default": "Default"}, help=help, kept=kept)

    def parse(self, text: str) -> tuple[float, ...] | str:
        wanted = "“default” or three numbers from 0 to 1, such as 1/2, 0, 0.25"
        try:
            value = super().parse(text)
        except ValueError:
            raise ValueError(wanted) from None
        if isinstance(value, str):
            return value
        if len(value) != len(GRID):
            raise ValueError(wanted)
        return tuple(map(self._snapped, value))

    def _snapped(self, shift: float) -> float:
        """A slider sends ten decimals of its step."""
        step = round(shift * self.STEPS) / self.STEPS
        return step if abs(shift - step) < 1e-10 else shift

    def format(self, value: tuple[float, ...] | str) -> str:
        return value if isinstance(value, str) else ",".join(map(written, value))

    @cached_property
    def widget(self) -> Widget:
        parts = ["Rows, a₁₂", "Layers, a₁₃", "Layers, a₂₃"]
        return replace(super().widget, step=1 / self.STEPS, parts=parts)
