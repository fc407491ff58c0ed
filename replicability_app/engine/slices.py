"""Slow work in slices, so that other visitors' frames get their turns."""

import time
from collections.abc import Iterator
from typing import Generic, TypeVar

from replicability_app.engine.view import SlowWork

SLICE_SECONDS = 0.025  # no step begins after this

T = TypeVar("T")


class Job(Generic[T]):
    """Takes short steps, each of which gives its progress and the result so far.

    A scene keeps its jobs in a bounded cache, by the settings that they depend on. Losing one
    only costs time.
    """

    def __init__(self, steps: Iterator[tuple[float, T]], start: T) -> None:
        self._steps, self._progress, self._done = steps, 0.0, False
        self.result = start

    @property
    def work(self) -> SlowWork | None:
        return None if self._done else SlowWork(self._progress, self._advance)

    def _advance(self) -> None:
        deadline = time.perf_counter() + SLICE_SECONDS
        for step in self._steps:
            self._progress, self.result = step
            if time.perf_counter() > deadline:
                return
        self._done = True
