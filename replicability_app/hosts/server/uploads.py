"""Turning an uploaded file into counts. They go back to the browser, and nothing stays here.

The file waits on disk, so that many at once cannot fill the memory. Only workers look into it.
"""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from replicability_app.data.tables import MAX_BYTES, effort
from replicability_app.data.uploads import read_upload
from replicability_app.hosts.server.bodies import receive
from replicability_app.hosts.server.turns import Turns
from replicability_app.hosts.server.worker_process import report_progress
from replicability_app.hosts.server.workers import DEADLINE_SECONDS

_QUICK_BYTES = 1_000_000  # such a file never queues behind a larger one
_SECONDS_PER_BYTE = 2e-6  # added to the deadline: time to try several readings on a slow machine


async def read(turns: Turns, request: Request) -> Response:
    with ExitStack() as cleanup:
        path = Path(cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)), "upload")
        with path.open("wb") as file:
            await receive(request, file, MAX_BYTES)
        job = partial(_counts, path, dict(request.query_params))
        try:
            size = await turns.read(partial(_effort, path))
            if size <= _QUICK_BYTES:
                return JSONResponse(await turns.read(job))
        except ValueError as error:
            return JSONResponse({"error": str(error)})
        return StreamingResponse(
            _events(turns, job, size, cleanup.pop_all()),
            headers={"X-Accel-Buffering": "no"},
            media_type="text/event-stream",
        )


async def _events(
    turns: Turns, job: "partial[dict[str, Any]]", size: int, cleanup: ExitStack
) -> AsyncIterator[str]:
    """Yield the share that has been read, a few times a second, and then the result."""
    shares, seconds = [0.0], DEADLINE_SECONDS + size * _SECONDS_PER_BYTE
    reading = asyncio.ensure_future(turns.read_at_length(job, seconds, shares.append))
    with cleanup:
        try:
            while not reading.done():
                yield f"data: {json.dumps({'progress': shares[-1]})}\n\n"
                await asyncio.wait([reading], timeout=0.25)
            yield f"data: {json.dumps(reading.result())}\n\n"
        except ValueError as error:
            yield f"data: {json.dumps({'error': str(error)})}\n\n"
        finally:
            reading.cancel()  # if the visitor has left, that ends the worker


def _effort(path: Path) -> int:
    with path.open("rb") as file:
        return effort(file)


def _counts(path: Path, options: dict[str, str]) -> dict[str, Any]:
    with path.open("rb") as file:
        return read_upload(file, options, report_progress)
