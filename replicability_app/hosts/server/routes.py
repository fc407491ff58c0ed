"""The routes behind the stage, the embeds and the phones."""

import asyncio
import io
import json
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO

import segno
from anyio import CapacityLimiter, to_thread
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import (
    FileResponse,
    HTMLResponse,
    JSONResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute

from replicability_app.data.tables import MAX_BYTES, effort
from replicability_app.data.uploads import read_upload
from replicability_app.engine.request import MAX_REQUEST_BYTES, read_request
from replicability_app.hosts.catalog import all_pages, route_of
from replicability_app.hosts.server import assets, lanes, live, phones, sockets
from replicability_app.hosts.server.classroom import Classroom
from replicability_app.hosts.server.embed import embed_page
from replicability_app.hosts.server.frames import results, uses_room
from replicability_app.hosts.server.network import sharing
from replicability_app.hosts.server.origins import OriginGuard, OriginRule
from replicability_app.hosts.server.turns import Seat, Turns
from replicability_app.teaching.rooms.database import Database, usual_path

MAX_QR_BYTES = 1500

# Files are read one at a time, and small ones never queue behind a large one.
_QUICK_LANE, _SLOW_LANE = CapacityLimiter(1), CapacityLimiter(1)
_QUICK_BYTES = 1_000_000


def routes(base: str, accepts_origin: OriginRule) -> list[BaseRoute]:
    """Return the stage's routes, under the server's base URL path."""
    root = f"/{base.strip('/')}".rstrip("/")
    turns, classroom = Turns(lanes.helpers), None
    if origin := sharing()["classroom"]:
        classroom = Classroom(Database(usual_path()), f"{origin}{root}/join")
        turns.hire()
        sockets.make_room()
    inner = [
        Route(f"/static/{assets.PLOTLY}", _plotly),
        Route("/static/{path:path}", assets.module),
        WebSocketRoute("/live/{scene}", partial(live.serve, turns, classroom)),
        WebSocketRoute("/phone/{code}", partial(phones.serve, classroom)),
        Route("/phone/{code}", partial(phones.by_request, classroom), methods=["POST"]),
        Route("/qr", _qr_code, methods=["POST"]),
        Route("/read", _read, methods=["POST"]),
        Route("/results/{scene}", partial(_results, turns, classroom), methods=["POST"]),
    ]
    all_pages()  # import now, not on the first visitor's time
    guard = Middleware(OriginGuard, accepts_origin)
    return [
        Mount(f"{root}/stage", routes=inner, middleware=[guard]),
        Route(f"{root}/embed/{{route}}", _embed),
        Route(f"{root}/join", partial(phones.page, classroom)),
        Route(f"{root}/join/{{code:path}}", partial(phones.page, classroom)),
    ]


def _plotly(_: Request) -> Response:
    return FileResponse(assets.plotly_script(), media_type="text/javascript")


def _embed(request: Request) -> Response:
    names = {route_of(name): name for name in all_pages()}
    if (name := names.get(request.path_params["route"])) is None:
        raise HTTPException(404, f"there is no such page; these are: {', '.join(names)}")
    return HTMLResponse(embed_page(name))


@asynccontextmanager
async def _body(request: Request, limit: int) -> AsyncIterator[IO[bytes]]:
    """Receive a request, and refuse it as soon as it shows to be too long. A large one waits in
    a nameless temporary file, so that many at once cannot fill the memory."""
    refusal = HTTPException(413, f"the limit is {limit // 10**6} MB")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise refusal
    with SpooledTemporaryFile(MAX_REQUEST_BYTES) as body:
        try:
            async for chunk in request.stream():
                body.write(chunk)
                if body.tell() > limit:
                    raise refusal
        except ClientDisconnect:
            raise HTTPException(400, "the request broke off") from None
        body.seek(0)
        yield body


async def _read(request: Request) -> Response:
    """Turn an uploaded file into counts. They go back to the browser, and nothing stays here."""
    options = dict(request.query_params)
    async with AsyncExitStack() as stack:
        body = await stack.enter_async_context(_body(request, MAX_BYTES))
        if await run_in_threadpool(effort, body) <= _QUICK_BYTES:
            return JSONResponse(
                await to_thread.run_sync(read_upload, body, options, limiter=_QUICK_LANE)
            )
        return StreamingResponse(
            _long_read(body, options, stack.pop_all()),
            headers={"X-Accel-Buffering": "no"},
            media_type="text/event-stream",
        )


async def _long_read(
    body: IO[bytes], options: dict[str, str], cleanup: AsyncExitStack
) -> AsyncIterator[str]:
    """Yield events: the share that has been read, a few times a second, and then the result."""
    shares = [0.0]
    job = asyncio.ensure_future(
        to_thread.run_sync(read_upload, body, options, shares.append, limiter=_SLOW_LANE)
    )
    async with cleanup:  # if the visitor leaves, closing the file ends the read
        try:
            while not job.done():
                yield f"data: {json.dumps({'progress': shares[-1]})}\n\n"
                await asyncio.wait([job], timeout=0.25)
            yield f"data: {json.dumps(job.result())}\n\n"
        finally:
            job.cancel()


async def _qr_code(request: Request) -> Response:
    async with _body(request, MAX_REQUEST_BYTES) as body:
        link = body.read()
    if len(link) > MAX_QR_BYTES:
        raise HTTPException(413, "the link is too long for a QR code")
    picture = io.BytesIO()
    code = await run_in_threadpool(segno.make_qr, link, error="l", mask=0)
    code.save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


async def _results(turns: Turns, classroom: Classroom | None, request: Request) -> Response:
    if (page := all_pages().get(request.path_params["scene"])) is None:
        raise HTTPException(404, "there is no such scene")
    try:
        async with _body(request, MAX_REQUEST_BYTES) as body:
            asked = read_request(body.read())
        room = classroom.snapshot(asked.key, most_rounds=None) if classroom and uses_room(page) else None
    except ValueError as error:
        raise HTTPException(400, str(error)) from None
    content, _ = await turns.take(
        Seat(), partial(results, page.name, asked, room, sockets.student_at(request, classroom))
    )
    return Response(content, media_type="text/csv")
