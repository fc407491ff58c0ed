"""The processes that do all of a visitor's work, each job within a deadline and a cap on memory.

One that passes either is replaced, and its job is never tried again. `worker_process.py` is the
other end. `multiprocessing` would import Streamlit there, and leave it behind if the server were
killed.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from replicability_app.hosts.server.worker_process import MAX_MEMORY_BYTES
from replicability_app.text import counted

T = TypeVar("T")

DEADLINE_SECONDS = 8
_BROKEN = (OSError, EOFError, pickle.UnpicklingError)
_SETTINGS = {
    "OPENBLAS_NUM_THREADS": "1",
    "ARROW_DEFAULT_MEMORY_POOL": "system",  # its own reserves more than the cap
}


class Worker:
    """Runs jobs, which must pickle, one at a time. Its process starts with the first."""

    def __init__(self, *, humble: bool) -> None:
        """A `humble` one has a low priority."""
        self.ready = False
        self.process: subprocess.Popen[bytes] | None = None
        self._flags = ["--humble"] * humble
        self._thread = ThreadPoolExecutor(1, "worker")

    def start(self, *, warm: bool = False) -> None:
        """A `warm` one draws every page before its first job."""
        self._flags += ["--warm"] * warm
        with suppress(RuntimeError):  # the server is ending
            self._thread.submit(self._start)

    def submit(
        self, job: Callable[[], T], seconds: float, on_progress: Callable[[float], None]
    ) -> Future[tuple[T, float]]:
        """The result comes with its seconds. A ValueError has a sentence for the visitor."""
        return self._thread.submit(self._run, job, seconds, on_progress)

    def stop(self) -> None:
        if process := self.process:
            process.kill()

    def _start(self) -> None:
        if self.process and self.process.poll() is None:
            return
        self.close()
        paths = os.pathsep.join(filter(None, [str(Path(__file__).parents[3]), *sys.path]))
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker_process", *self._flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **_SETTINGS, "PYTHONPATH": paths},
        )
        self._receive()
        self.ready = True

    def _receive(self) -> tuple[str, Any]:
        assert self.process and self.process.stdout
        message: tuple[str, Any] = pickle.load(self.process.stdout)
        return message

    def _run(
        self, job: Callable[[], T], seconds: float, on_progress: Callable[[float], None]
    ) -> Any:
        try:
            self._start()
        except _BROKEN:
            raise ValueError("the server could not start a process for it") from None
        assert self.process and self.process.stdin
        start, kind = time.monotonic(), ""
        with suppress(*_BROKEN):
            self.process.stdin.write(pickle.dumps((job, seconds)))
            self.process.stdin.flush()
            while (message := self._receive())[0] == "progress":
                on_progress(message[1])
            kind = message[0]
        if kind == "done":
            return message[1]
        if kind == "refused":
            raise ValueError(message[1])
        late = time.monotonic() - start >= seconds
        self.close()
        self.start()
        if late:
            limit = counted(round(seconds), "second")
            raise ValueError(f"it took more than {limit}, and was stopped")
        limit = f"more memory than the limit of {MAX_MEMORY_BYTES // 10**9} GB"
        raise ValueError(f"it needed {limit}" if kind else f"it broke off, and may need {limit}")

    def close(self) -> None:
        self.ready, process, self.process = False, self.process, None
        if process:
            with suppress(OSError), process:
                process.kill()
