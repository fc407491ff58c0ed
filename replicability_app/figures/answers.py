"""The distinct answers of many runs, each with the letter and color it has in every figure."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from replicability_app import text
from replicability_app.drawing.colors import ALERT, Color, series
from replicability_app.drawing.marks import Floats, Ints

OFF_LIST = "×"


@dataclass(frozen=True)
class Answers:
    """The first `listed` answers are on the list. Some of those may not have been seen."""

    points: Floats
    names: list[int]  # of the listed answers: an index into the alphabet and the palette
    of_run: Ints

    @property
    def listed(self) -> int:
        return len(self.names)

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.of_run, minlength=len(self.points))

    @property
    def seen(self) -> int:
        return int(np.count_nonzero(self.counts))

    @property
    def strays(self) -> int:
        """How many runs ended off the list."""
        return int(np.count_nonzero(self.of_run >= self.listed))

    @cached_property
    def letters(self) -> list[str]:
        letters = [text.letter(name) for name in self.names]
        return letters + [OFF_LIST] * (len(self.points) - self.listed)

    @cached_property
    def groups(self) -> list[tuple[Color, NDArray[np.bool_]]]:
        """Each color in use, with a mask of the answers that have it."""
        colors = [*map(series, self.names), *[ALERT] * (len(self.points) - self.listed)]
        places = {color: place for place, color in enumerate(dict.fromkeys(colors))}
        masks = np.equal.outer(range(len(places)), [places[color] for color in colors])
        return list(zip(places, masks, strict=True))


def distinct_rows(rows: Floats) -> tuple[Floats, Ints]:
    """Return the distinct rows in order of appearance, and which of them each row is."""
    whole = np.ascontiguousarray(rows + 0.0)
    keys = whole.view(f"V{whole.itemsize * whole.shape[1]}").ravel().tolist()
    places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    distinct = np.frombuffer(bytearray().join(places), whole.dtype).reshape(-1, whole.shape[1])
    return distinct, np.fromiter(map(places.__getitem__, keys), np.int64, len(keys))


def tally(
    outputs: Floats, listed: Floats | None = None, names: Sequence[int] | None = None
) -> Answers:
    """Sort runs by output. With no list given, every output seen counts, commonest first."""
    if listed is None:
        points, index = distinct_rows(outputs)
        order = np.argsort(-np.bincount(index), kind="stable")
        return Answers(points[order], list(range(len(points))), order.argsort()[index])
    if names is not None:
        listed = listed[np.argsort(names)]
    points, index = distinct_rows(np.concatenate([listed, outputs]))
    size = int(index[: len(listed)].max(initial=-1)) + 1
    return Answers(points, sorted(names or range(size)), index[len(listed) :])
