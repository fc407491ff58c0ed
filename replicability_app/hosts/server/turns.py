"""Whose job is done next, and by which worker.

The teacher has a worker of their own. Everyone else shares the helpers by fair queuing: each gets
an equal share of their time, however costly the frames and however eager the browser. Files, and
lectures that visitors bring, go to workers apart, so that no picture waits for them.
"""

import asyncio
import bisect
import hashlib
import itertools
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from replicability_app.hosts.server.track_record import TrackRecord
from replicability_app.hosts.server.workers import DEADLINE_SECONDS, Worker

T = TypeVar("T")

PROCESSES_VARIABLE = "REPLICABILITY_PROCESSES"
MAX_HELPERS = 8
CROWD = 4  # more than this many of one standing are not the teacher
_RECENT_SECONDS = 2
_DRAGGING_SECONDS = 0.3  # for so long after the teacher's request, a core is left free
_LEADS_A_CLASS_HERE = 3  # the highest standing


def most_processes() -> int:
    """Return how many workers there may be: by default three, and a helper for each core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    text = os.environ.get(PROCESSES_VARIABLE, str(3 + min(cores or 1, MAX_HELPERS)))
    if not (text.isdecimal() and 0 < int(text) <= 64):
        raise ValueError(f"{PROCESSES_VARIABLE} must be a number from 1 to 64, not “{text:.20}”")
    return int(text)


@dataclass(eq=False)
class Seat:
    """One visitor's place in the queue."""

    standing: int = 0  # the highest that has asked lately is taken for the teacher; 0 never is
    worker: Worker | None = None  # that computed its last frame
    settled: bool = False  # slow work is kept in that worker, so it stays there
    finish: float = 0  # when its last frame ended, on the clock of fair shares


@dataclass(order=True)
class _Turn:
    behind: bool
    start: float
    arrival: int
    seat: Seat = field(compare=False)
    job: Callable[[], Any] = field(compare=False)
    result: asyncio.Future[Any] = field(compare=False)
    worker: Worker | None = field(compare=False)  # or any helper
    seconds: float = field(compare=False)
    on_progress: Callable[[float], None] = field(compare=False)


class Turns:
    def __init__(self) -> None:
        """With few processes, one worker has several of these tasks."""
        count = most_processes()
        self._own = Worker(humble=False)
        self._reader = Worker(humble=True) if count > 1 else self._own
        self._long_reader = Worker(humble=True) if count > 3 else self._reader
        self._helpers = [Worker(humble=True) for _ in range(max(count - 3, count == 3))]
        self._hired = False
        self._busy: set[Worker] = set()
        self._waiting: list[_Turn] = []
        self._recent: dict[Seat, float] = {}
        self._record = TrackRecord()
        self._being_read: dict[bytes, asyncio.Event] = {}  # by a lecture's hash
        self._arrivals = itertools.count()
        self._clock = 0.0  # the time that a seat would have had, had it always been asking
        self._dragging_until = 0.0
        self._own.start()

    def hire(self) -> None:
        """Start the helpers. A queue does so by itself, and one user needs none."""
        for helper in () if self._hired else self._helpers:
            helper.start(warm=True)
        self._hired = True

    async def take(
        self, seat: Seat, job: Callable[[], T], lectures: Sequence[str] = ()
    ) -> tuple[T, float]:
        """Return the job's result, and the seconds that it took. ValueError says why there is
        none. `lectures` are the visitor's own texts, which the job reads."""
        if in_front := self._is_teacher(seat):
            self._dragging_until = time.monotonic() + _DRAGGING_SECONDS
        own = self._own if in_front else None
        if not lectures:
            return await self._queue(seat, job, own, in_front)
        key = hashlib.sha256(repr(lectures).encode()).digest()
        while not in_front and (first := self._being_read.get(key)):
            await first.wait()  # a hall opens one link at once, and it need be tried only once
        self._record.require_not_stopped(key)
        worker, read = own, asyncio.Event()
        if not (self._record.is_quick(key) or (in_front and seat.standing == _LEADS_A_CLASS_HERE)):
            spare = in_front and self._reader in self._busy and self._long_reader not in self._busy
            worker = self._long_reader if spare else self._reader
            self._being_read.setdefault(key, read)
        try:
            result, seconds = await self._queue(seat, job, worker, in_front)
        except ValueError as error:
            self._record.note_stopped(key, str(error))
            raise
        else:
            self._record.note(key, seconds)
        finally:
            if self._being_read.get(key) is read:
                del self._being_read[key]
            read.set()
        return result, seconds

    async def read(self, job: Callable[[], T]) -> T:
        return (await self._queue(Seat(), job, self._reader))[0]

    async def read_at_length(
        self, job: Callable[[], T], seconds: float, on_progress: Callable[[float], None]
    ) -> T:
        return (await self._queue(Seat(), job, self._long_reader, False, seconds, on_progress))[0]

    async def _queue(
        self,
        seat: Seat,
        job: Callable[[], T],
        worker: Worker | None,
        in_front: bool = False,
        seconds: float = DEADLINE_SECONDS,
        on_progress: Callable[[float], None] = lambda share: None,
    ) -> tuple[T, float]:
        result: asyncio.Future[tuple[T, float]] = asyncio.get_running_loop().create_future()
        place = (not in_front, max(self._clock, seat.finish), next(self._arrivals))
        bisect.insort(self._waiting, _Turn(*place, seat, job, result, worker, seconds, on_progress))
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
        free = [worker for worker in shared if worker not in self._busy]
        for turn in list(self._waiting):
            worker = turn.worker
            if not worker and len(free) > spared:
                worker = turn.seat.worker if turn.seat.settled else None
                worker = worker if worker in shared else free[0]
            if worker and worker not in self._busy:
                self._waiting.remove(turn)
                self._begin(turn, worker)
                free = [each for each in free if each not in self._busy]

    def _begin(self, turn: _Turn, worker: Worker) -> None:
        if turn.result.cancelled():
            return
        self._busy.add(worker)
        turn.seat.worker = worker
        if not turn.worker:
            self._clock = max(self._clock, turn.start)
        running = asyncio.wrap_future(worker.submit(turn.job, turn.seconds, turn.on_progress))
        running.add_done_callback(partial(self._end, turn, worker, time.monotonic()))
        if turn.seconds > DEADLINE_SECONDS:  # nobody should wait long for what is no longer wanted
            turn.result.add_done_callback(lambda _: None if running.done() else worker.stop())

    def _end(
        self, turn: _Turn, worker: Worker, began: float, ended: asyncio.Future[tuple[Any, float]]
    ) -> None:
        self._busy.remove(worker)
        error = ended.exception()
        if turn.behind:
            seconds = time.monotonic() - began if error else ended.result()[1]
            turn.seat.finish = turn.start + seconds
            if not turn.worker:
                self._clock += seconds / (1 + len(self._waiting) + len(self._busy))
        self._dispatch()
        if turn.result.cancelled():
            return
        if error:
            turn.result.set_exception(error)
        else:
            turn.result.set_result(ended.result())
