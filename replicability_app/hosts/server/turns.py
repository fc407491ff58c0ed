"""Whose frame is computed next."""

import asyncio
import itertools
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from queue import PriorityQueue

# A frame expected to take t seconds lets cheaper ones pass for this many times t.
_PATIENCE = 3

Job = tuple[float, int, Callable[[], bytes], Future[tuple[bytes, float]]]


class Turns:
    """Runs jobs one at a time, cheap ones first but none forever last.

    Scenes make many short numpy calls. On several threads they spend most of their time handing
    the interpreter's lock to each other, and a class then waits for seconds.
    """

    def __init__(self) -> None:
        self._jobs: PriorityQueue[Job] = PriorityQueue()
        self._arrivals = itertools.count()
        self._worker = threading.Thread(target=self._work, name="scenes", daemon=True)

    async def take(self, job: Callable[[], bytes], expected: float) -> tuple[bytes, float]:
        """Return the job's result, and the seconds that it took."""
        if self._worker.ident is None:
            self._worker.start()
        future: Future[tuple[bytes, float]] = Future()
        self._jobs.put((time.monotonic() + _PATIENCE * expected, next(self._arrivals), job, future))
        return await asyncio.wrap_future(future)

    def _work(self) -> None:
        while True:
            self._run(*self._jobs.get()[2:])

    @staticmethod
    def _run(job: Callable[[], bytes], future: Future[tuple[bytes, float]]) -> None:
        if future.set_running_or_notify_cancel():
            start = time.perf_counter()
            try:
                future.set_result((job(), time.perf_counter() - start))
            except Exception as error:
                future.set_exception(error)
