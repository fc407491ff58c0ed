"""What a worker runs: pickled jobs come in, and their results go out. It ends with its input."""

import faulthandler
import gc
import logging
import os
import pickle
import signal
import sys
import time
from contextlib import suppress
from typing import Any, Literal

MAX_MEMORY_BYTES = 1_000_000_000
_NICENESS = 10
_BELOW_NORMAL = 0x4000


def _send(kind: Literal["ready", "progress", "done", "refused", "full"], value: Any = None) -> None:
    assert sys.__stdout__
    sys.__stdout__.buffer.write(pickle.dumps((kind, value)))
    sys.__stdout__.buffer.flush()


def report_progress(share: float) -> None:
    """A job may call this."""
    _send("progress", share)


def _give_way() -> None:
    """Let the teacher's frames and browser, and the server itself, have the cores first."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _BELOW_NORMAL)
    else:
        os.nice(_NICENESS)


def _cap_memory() -> None:
    """Only Linux holds a process to this. Windows has no such limit, and macOS refuses it."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # there is a lower one already
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _load(warm: bool) -> None:
    """Import what jobs need, so that their deadline need not cover it."""
    from replicability_app.engine.request import Request
    from replicability_app.engine.response import respond
    from replicability_app.hosts.catalog import all_pages

    for page in all_pages().values() if warm else ():  # a first frame loads more
        respond(page, Request({}, [{"set": {}}]))
    gc.freeze()  # or each full collection would go through all that is loaded


def _end_after(seconds: float) -> None:
    """Have the system end this process, whatever Python is then stuck in. 0 calls that off."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)
    elif seconds:  # this takes a thread for each job
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


def _serve() -> None:
    while True:
        job, seconds = pickle.load(sys.stdin.buffer)
        _end_after(seconds)
        start = time.perf_counter()
        try:
            _send("done", (job(), time.perf_counter() - start))
        except MemoryError:
            return _send("full")
        except ValueError as error:
            _send("refused", str(error))
        except Exception:
            logging.getLogger(__name__).exception("a job failed")
            _send("refused", "it met a fault in this app")
        _end_after(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    sys.stdout = sys.stderr
    if "--humble" in sys.argv:
        _give_way()
    _cap_memory()
    _load(warm="--warm" in sys.argv)
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        _send("ready")
        _serve()
    os._exit(0)  # a flush to the closed pipe would complain


if __name__ == "__main__":
    main()
