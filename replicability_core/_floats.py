"""Where floating point meets a wall: the one floor that everything uses.

People type decimals that lie exactly on walls (0.6 with cells of 0.2, though 0.6 / 0.2 < 3
in floats), and so do head counts k/n. They must land where exact arithmetic puts them.
"""

from fractions import Fraction
from functools import lru_cache

import numpy as np

from replicability_core._arrays import Floats

# Up to here cell indices are exact in floats, and the slack is below 1/64 of a fine cell.
MAX_INDEX = 2**44

_EXPONENT_BITS = np.int64(0x7FF0_0000_0000_0000)


def slack(values: Floats | float) -> Floats:
    """Return 4·ulp(max(1, |v|)). Masking the exponent is much faster than `np.spacing`."""
    bits = np.asarray(values, dtype=np.float64).view(np.int64) & _EXPONENT_BITS
    result: Floats = np.maximum(bits.view(np.float64), 1.0)
    result *= 2.0**-50
    return result


def floor(values: Floats | float, magnitude: Floats | float | None = None) -> Floats:
    """Round down, but snap up to an integer that is within the slack.

    A difference carries the error of its operands, so pass their `magnitude`.
    """
    result = slack(values if magnitude is None else magnitude)
    result += values
    return np.floor(result)


def floor_many(values: Floats, largest: float) -> Floats:
    """Return `floor` of an array in which no magnitude passes `largest`, in fewer passes.

    The slack of `largest` snaps all that their own would. The few that it moves are done again.
    """
    result = values + slack(largest)
    np.floor(result, out=result)
    if (snapped := result > values).any():
        result[snapped] = floor(values[snapped])
    return result


def ceil(values: Floats | float, magnitude: Floats | float | None = None) -> Floats:
    return -floor(-values, magnitude)


def ball(centers: Floats, radius: float) -> tuple[Floats, Floats]:
    """Return the first and last unit cell that each closed interval meets.

    Flooring the two ends separately can gain or lose a cell, so the width decides.
    """
    magnitude, (fewest, most) = np.abs(centers) + radius, _steps_across(radius)
    first = floor(centers - radius, magnitude)
    last = floor(centers + radius, magnitude)
    return first, np.minimum(np.maximum(last, first + fewest), first + most)


@lru_cache(maxsize=256)
def _steps_across(radius: float) -> tuple[float, float]:
    return float(floor(2 * radius)), float(ceil(2 * radius))


@lru_cache(maxsize=256)
def as_typed(value: float) -> Fraction:
    """Return the short decimal or simple fraction that gave this float, if there is one."""
    if float(short := f"{value:.12g}") == value:
        return Fraction(short)
    simple = Fraction(value).limit_denominator(10**6)
    return simple if float(simple) == value else Fraction(value)
