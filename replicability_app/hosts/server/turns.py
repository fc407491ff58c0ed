"""Whose frame is computed next, and where.

The teacher has the server's own thread. Everyone else shares the helpers by fair
queuing: each gets an equal share of their time, however costly the frames and however eager the
browser.
"""

import asyncio
import bisect
import itertools
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from replicability_app.hosts.server.lanes import Lane

T = TypeVar("T")

CROWD = 4  # more than this many of one standing are not the teacher
_RECENT_SECONDS = 2
_DRAGGING_SECONDS = 0.3  # for so long after the teacher's request, a core is left free


@dataclass(eq=False)
class Seat:
    """One visitor's place in the queue."""

    standing: int = 0  # the highest that has asked lately is taken for the teacher; 0 never is
    lane: Lane | None = None  # that computed its last frame
    settled: bool = False  # slow work is kept in that lane, so it stays there
    finish: float = 0  # when its last frame ended, on the clock of fair shares


@dataclass(order=True)
class _Turn:
    behind: bool
    start: float
    arrival: int
    seat: Seat = field(compare=False)
    job: Callable[[], Any] = field(compare=False)
    result: asyncio.Future[Any] = field(compare=False)


class Turns:
    def __init__(self, start_helpers: Callable[[], Sequence[Lane]]) -> None:
        self._own, self._start_helpers = Lane(), start_helpers
        self._helpers: Sequence[Lane] = []
        self._busy: set[Lane] = set()
        self._waiting: list[_Turn] = []
        self._recent: dict[Seat, float] = {}
        self._arrivals = itertools.count()
        self._clock = 0.0  # the time that a seat would have had, had it always been asking
        self._dragging_until = 0.0

    def hire(self) -> None:
        """Start the helpers. A queue does so by itself, and one user needs none."""
        self._helpers = self._helpers or self._start_helpers()

    async def take(self, seat: Seat, job: Callable[[], T]) -> tuple[T, float]:
        """Return the job's result, and the seconds that it took."""
        if in_front := self._is_teacher(seat):
            self._dragging_until = time.monotonic() + _DRAGGING_SECONDS
        result: asyncio.Future[tuple[T, float]] = asyncio.get_running_loop().create_future()
        start = max(self._clock, seat.finish)
        bisect.insort(
            self._waiting, _Turn(not in_front, start, next(self._arrivals), seat, job, result)
        )
        if len(self._waiting) > CROWD:
            self.hire()
        self._dispatch()
        return await result

    def _is_teacher(self, seat: Seat) -> bool:
        """Behind a proxy all may seem to be on this machine, and anyone can start a class."""
        if not seat.standing:
            return False
        now = time.monotonic()
        self._recent = {s: at for s, at in self._recent.items() if now - at < _RECENT_SECONDS}
        self._recent[seat] = now
        standings = [other.standing for other in self._recent]
        return seat.standing == max(standings) and standings.count(seat.standing) <= CROWD

    def _dispatch(self) -> None:
        shared = [helper for helper in self._helpers if helper.ready] or [self._own]
        spared = len(shared) > 1 and time.monotonic() < self._dragging_until
        for turn in list(self._waiting):
            free = [lane for lane in shared if lane not in self._busy]
            if not turn.behind:
                free = [] if self._own in self._busy else [self._own]
            elif len(free) <= spared:
                return
            elif turn.seat.settled and turn.seat.lane in shared:
                free = [lane for lane in free if lane is turn.seat.lane]
            if free:
                self._waiting.remove(turn)
                self._begin(turn, free[0])

    def _begin(self, turn: _Turn, lane: Lane) -> None:
        if turn.result.cancelled():
            return
        self._busy.add(lane)
        turn.seat.lane = lane
        if turn.behind:
            self._clock = max(self._clock, turn.start)
        running = asyncio.wrap_future(lane.submit(turn.job))
        running.add_done_callback(partial(self._end, turn, lane))

    def _end(self, turn: _Turn, lane: Lane, ended: asyncio.Future[tuple[Any, float]]) -> None:
        self._busy.remove(lane)
        error = ended.exception()
        if not error and turn.behind:
            seconds, asking = ended.result()[1], 1 + len(self._waiting) + len(self._busy)
            turn.seat.finish = turn.start + seconds
            self._clock += seconds / asking
        self._dispatch()
        if turn.result.cancelled():
            return
        if error:
            turn.result.set_exception(error)
        else:
            turn.result.set_result(ended.result())
