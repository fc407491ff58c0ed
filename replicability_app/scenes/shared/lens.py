"""Windows on the unit cube, with a handle that drags a point inside them."""

import numpy as np

from replicability_app import text
from replicability_app.drawing.marks import Floats
from replicability_app.engine.settings import Point, format_number
from replicability_app.engine.view import Handle


def lens_setting(low: float = 0) -> Point:
    """Where the magnifier looks. A drag inside it pins it, or it would run from the pointer."""
    return Point("Magnifier", low, 1, {"follow": "Follow"}, framing=True)


def window(
    truth: Floats, reach: float, lens: tuple[float, ...] | str, axes: int = 2
) -> tuple[Floats, Floats]:
    """Return the magnifier's corners: around its pinned center while that shows the truth."""
    center = truth
    if not isinstance(lens, str) and len(lens) == len(truth):
        center = np.array(lens) if np.abs(truth - lens).max() <= reach else truth
    extent = np.where(np.arange(len(truth)) < axes, reach, 0)
    return center - extent, center + extent


def widened(
    low: Floats, high: Floats, shape: tuple[float, float] = (2.1, 1.35)
) -> tuple[Floats, Floats]:
    """Return a square window with enough around it to fill a wide panel, or a tall one."""
    spare = np.zeros(len(low))
    if len(low) > 1:
        spare[:2] = (high - low)[:2] * (np.array(shape) - 1) / 2
    return low - spare, high + spare


def whole(truth: Floats) -> tuple[Floats, Floats]:
    """Return the corners of the unit interval or square, or of its slice through the truth."""
    low, high = truth.copy(), truth.copy()
    low[:2], high[:2] = 0, 1
    return low, high


def handle(
    setting: str, label: str, truth: Floats, low: Floats, high: Floats, *, pin: bool
) -> Handle:
    inset, axes = (high - low) / 50 * pin, np.flatnonzero(high > low).tolist()
    center = ",".join(format_number(round(x, 12)) for x in np.clip((low + high) / 2, 0, 1))
    return Handle(
        setting,
        label,
        truth.tolist(),
        np.clip(low + inset, 0, 1)[axes].tolist(),
        np.clip(high - inset, 0, 1)[axes].tolist(),
        text.decimals_for(high[0] - low[0]),
        axes=axes,
        also={"lens": center if pin else "follow"},
    )
