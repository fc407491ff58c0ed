"""The routes behind the stage, the embeds and the phones."""

import io
from contextlib import suppress
from functools import partial

import segno
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import (
    FileResponse,
    HTMLResponse,
    Response,
)
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute

from replicability_app.engine.request import read_request
from replicability_app.hosts.catalog import all_pages, route_of
from replicability_app.hosts.server import assets, live, phones, sockets, uploads
from replicability_app.hosts.server.bodies import body_of
from replicability_app.hosts.server.classroom import Classroom
from replicability_app.hosts.server.embed import embed_page
from replicability_app.hosts.server.frames import knowing_the_lecture, results, uses_room
from replicability_app.hosts.server.network import sharing
from replicability_app.hosts.server.origins import OriginGuard, OriginRule
from replicability_app.hosts.server.turns import Seat, Turns
from replicability_app.teaching.lectures.page import carried_texts
from replicability_app.teaching.lectures.shelf import served_image
from replicability_app.teaching.rooms.database import Database, usual_path

MAX_QR_BYTES = 1500


def routes(base: str, accepts_origin: OriginRule) -> list[BaseRoute]:
    """Return the stage's routes, under the server's base URL path."""
    root = f"/{base.strip('/')}".rstrip("/")
    turns, classroom = Turns(), None
    if origin := sharing()["classroom"]:
        classroom = Classroom(Database(usual_path()), f"{origin}{root}/join")
        turns.hire()
        sockets.make_room()
    inner = [
        Route(f"/static/{assets.PLOTLY}", _plotly),
        Route(f"/static/{assets.IMAGES}{{name:path}}", partial(_image, turns, classroom)),
        Route("/static/{path:path}", assets.module),
        WebSocketRoute("/live/{scene}", partial(live.serve, turns, classroom)),
        WebSocketRoute("/phone/{code}", partial(phones.serve, classroom)),
        Route("/phone/{code}", partial(phones.by_request, classroom), methods=["POST"]),
        Route("/qr", _qr_code, methods=["POST"]),
        Route("/read", partial(uploads.read, turns), methods=["POST"]),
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


async def _image(turns: Turns, classroom: Classroom | None, request: Request) -> Response:
    """Only what the visitor's own deck shows is there."""
    job = partial(served_image, request.path_params["name"], sockets.student_at(request, classroom))
    with suppress(ValueError):
        if path := (await turns.take(Seat(), knowing_the_lecture(all_pages()["lecture"], job)))[0]:
            return FileResponse(path, headers={"Content-Security-Policy": "sandbox"})
    raise HTTPException(404)


async def _qr_code(request: Request) -> Response:
    link = await body_of(request)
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
        asked, room = read_request(await body_of(request)), None
        if classroom and uses_room(page):
            room = classroom.snapshot(asked.key, most_rounds=None)
        job = partial(results, page.name, asked, room, sockets.student_at(request, classroom))
        content, _ = await turns.take(Seat(), knowing_the_lecture(page, job), carried_texts(asked))
    except ValueError as error:
        raise HTTPException(400, str(error)) from None
    return Response(content, media_type="text/csv")
