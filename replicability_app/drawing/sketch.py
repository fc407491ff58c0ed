"""Collecting marks: what a plane and a space have in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from replicability_app import text
from replicability_app.drawing.colors import CLEAR, INK, Color
from replicability_app.drawing.marks import (
    Axis,
    Boxes,
    Dash,
    Dots,
    Faces,
    Floats,
    Heat,
    Labels,
    Motion,
    Paths,
    Side,
    Symbol,
)

Own = TypeVar("Own", Heat, Faces)  # the kind of mark that only a plane, or only a space, has


def corners(low: ArrayLike, high: ArrayLike) -> Floats:
    """Pair the (..., d) lower and upper corners of boxes, in the order that their marks have."""
    lower, upper = np.asarray(low, np.float64), np.asarray(high, np.float64)
    return np.concatenate([lower, upper], axis=-1)


def _pixels(lengths: ArrayLike) -> Floats:
    if isinstance(lengths, float | int):
        return _one_length(lengths)
    return np.array(lengths, np.float64, ndmin=1).round(1)


@lru_cache(maxsize=256)
def _one_length(length: float) -> Floats:
    shared = _pixels([length])
    shared.flags.writeable = False
    return shared


class Sketch(Generic[Own]):
    def __init__(self, axes: Sequence[Axis]) -> None:
        self._marks: list[Paths | Boxes | Dots | Labels | Own] = []
        self._layer = ""
        # Far finer than a pixel, yet a third as long to send.
        self._decimals = text.decimals_for(min(abs(a.end - a.start) for a in axes)) + 2

    @contextmanager
    def layer(self, name: str) -> Iterator[None]:
        """Give an id to the marks drawn within."""
        outer, self._layer = self._layer, name
        yield
        self._layer = outer

    def _flat(self, points: ArrayLike) -> Floats:
        return np.asarray(points, np.float64).round(self._decimals).ravel()

    def _add(self, mark: Paths | Boxes | Dots | Labels | Own, motion: Motion | None) -> None:
        if not len(mark.points):
            return
        if motion and motion.to is not None:
            motion = replace(motion, to=self._flat(motion.to))
        if motion and motion.by is not None:
            motion = replace(motion, by=self._flat(motion.by))
        vars(mark).update(layer=self._layer, motion=motion)  # it is new, and copying it is slow
        self._marks.append(mark)

    def line(
        self,
        points: ArrayLike,
        color: Color = INK,
        width: float = 2,
        dash: Dash = "solid",
        *,
        motion: Motion | None = None,
    ) -> None:
        self.segments(np.asarray(points)[None], color, width, dash, motion=motion)

    def segments(
        self,
        paths: ArrayLike,
        color: Color = INK,
        width: float = 2,
        dash: Dash = "solid",
        *,
        copies: ArrayLike | None = None,
        motion: Motion | None = None,
    ) -> None:
        """Draw (m, vertices, d) separate lines."""
        lines = np.asarray(paths, np.float64)
        if lines.size:
            offsets = None if copies is None else self._flat(copies)
            self._add(
                Paths(self._flat(lines), CLEAR, color, width, dash, lines.shape[1], copies=offsets),
                motion,
            )

    def boxes(
        self,
        low: ArrayLike,
        high: ArrayLike,
        fill: Color = CLEAR,
        edge: Color = CLEAR,
        width: float = 1,
        dash: Dash = "solid",
        *,
        names: Sequence[str] = (),
        motion: Motion | None = None,
    ) -> None:
        """Draw boxes from their (m, d) or (d,) lower and upper corners."""
        self._add(Boxes(self._flat(corners(low, high)), fill, edge, width, dash, names), motion)

    def dots(
        self,
        points: ArrayLike,
        color: Color = INK,
        size: ArrayLike = 5,
        symbol: Symbol = "circle",
        edge: Color = CLEAR,
        width: float = 1.5,
        *,
        within: float = 0,
        motion: Motion | None = None,
    ) -> None:
        """A plus and a cross are strokes, which take the `edge` color."""
        sizes = _pixels(size)
        self._add(
            Dots(self._flat(points), color, edge, width, "solid", sizes, symbol, within), motion
        )

    def labels(
        self,
        points: ArrayLike,
        texts: Sequence[str],
        color: Color = INK,
        size: float = 15,
        side: Side = "center",
        bold: bool = False,
        *,
        gaps: ArrayLike = 0,
        within: float = 0,
        movable: bool = False,
        pivot: ArrayLike | None = None,
        motion: Motion | None = None,
    ) -> None:
        style = color, float(size), side, bold, _pixels(gaps), within
        about = None if pivot is None else self._flat(pivot)
        self._add(Labels(self._flat(points), list(texts), *style, movable, about), motion)
