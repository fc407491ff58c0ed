"""A helper process: pickled jobs come in, and their results go out. It ends with its input."""

import gc
import os
import pickle
import signal
import sys
from contextlib import suppress

_NICENESS = 10
_BELOW_NORMAL = 0x4000


def _give_way() -> None:
    """Let the teacher's browser, and the server itself, have the cores first."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _BELOW_NORMAL)
    else:
        os.nice(_NICENESS)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    _give_way()
    jobs, results = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    # Only now, since importing is most of the start.
    from replicability_app.engine.request import Request
    from replicability_app.engine.response import respond
    from replicability_app.hosts.catalog import all_pages
    from replicability_app.hosts.server.lanes import timed

    for page in all_pages().values():  # a first frame loads more, and no student should wait
        respond(page, Request({}, [{"set": {}}]))
    gc.freeze()  # or each full collection would go through all that is loaded
    result: object = True
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            results.write(pickle.dumps(result))
            results.flush()
            job = pickle.load(jobs)
            try:
                result = timed(job)
            except Exception as error:
                result = RuntimeError(repr(error))
    os._exit(0)  # a flush to the closed pipe would complain


if __name__ == "__main__":
    main()
