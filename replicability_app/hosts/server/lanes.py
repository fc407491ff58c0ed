"""Where frames are computed: on a thread of the server, or in helper processes.

Scenes make many short numpy calls. Two threads would spend their time handing each other the
interpreter's lock, so a second core takes a second process.
"""

import logging
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypeVar, cast

T = TypeVar("T")

MAX_HELPERS = 8

_log = logging.getLogger(__name__)
_BROKEN = (OSError, EOFError, pickle.UnpicklingError)


def timed(job: Callable[[], T]) -> tuple[T, float]:
    start = time.perf_counter()
    return job(), time.perf_counter() - start


class Lane:
    """Runs jobs one at a time, and times them."""

    def __init__(self) -> None:
        self.ready = True
        self._thread = ThreadPoolExecutor(1, "scenes")

    def submit(self, job: Callable[[], T]) -> Future[tuple[T, float]]:
        return self._thread.submit(self._run, job)

    def _run(self, job: Callable[[], T]) -> tuple[T, float]:
        return timed(job)


class Helper(Lane):
    """A process of low priority, which `helper.py` runs. Its jobs must pickle.

    `multiprocessing` would import Streamlit in it, and leave it behind if the server were killed.
    """

    def __init__(self) -> None:
        super().__init__()
        self.ready = False
        self.process: subprocess.Popen[bytes] | None = None
        self._thread.submit(self._start)

    def _start(self, tries: int = 3) -> None:
        paths = [str(Path(__file__).parents[3]), *sys.path]
        settings = {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": os.pathsep.join(filter(None, paths))}
        try:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.helper"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **settings},
            )
            self.ready = self._receive()
        except _BROKEN as error:
            self.close()
            if tries > 1:
                return self._start(tries - 1)
            _log.warning("A helper process did not start, so frames have one core less: %s", error)

    def _receive(self) -> Any:
        assert self.process
        return pickle.load(cast("IO[bytes]", self.process.stdout))

    def _run(self, job: Callable[[], T]) -> tuple[T, float]:
        assert self.process and self.process.stdin
        try:
            self.process.stdin.write(pickle.dumps(job))
            self.process.stdin.flush()
            result = self._receive()
        except _BROKEN:
            self.close()
            with suppress(RuntimeError):  # the server is ending too
                self._thread.submit(self._start)
            return timed(job)
        if isinstance(result, Exception):
            raise result
        return cast("tuple[T, float]", result)

    def close(self) -> None:
        self.ready = False
        if self.process:
            with suppress(OSError), self.process:
                self.process.kill()


def helpers() -> list[Lane]:
    """Start one for each core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return [Helper() for _ in range(min(cores or 1, MAX_HELPERS))]
