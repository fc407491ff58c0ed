"""The stage's socket: requests come in, and frames go out in the same order."""

import asyncio
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial

from starlette.websockets import WebSocket

from replicability_app.engine.page import Page
from replicability_app.engine.request import Request, read_request
from replicability_app.hosts.catalog import all_pages
from replicability_app.hosts.server import sockets
from replicability_app.hosts.server.classroom import Classroom
from replicability_app.hosts.server.frames import Computed, compute, knowing_the_lecture, uses_room
from replicability_app.hosts.server.turns import Seat, Turns
from replicability_app.teaching.lectures.page import carried_texts
from replicability_app.teaching.rooms.database import digest
from replicability_app.teaching.rooms.snapshot import Room

_ROUNDS = {"lecture": 8}  # each of its steps shows its own


async def serve(turns: Turns, classroom: Classroom | None, socket: WebSocket) -> None:
    if (page := all_pages().get(socket.path_params["scene"])) is None:
        await socket.close()
        return
    await socket.accept()
    await _Line(socket, page, turns, classroom).run()


class _Line:
    def __init__(
        self, socket: WebSocket, page: Page, turns: Turns, classroom: Classroom | None
    ) -> None:
        self._socket, self._page, self._turns, self._classroom = socket, page, turns, classroom
        self._seat, self._warned = Seat(), False
        self._waited = False  # for phones that followed another tab
        self._changed, self._asked = asyncio.Event(), asyncio.Event()

    async def run(self) -> None:
        async with sockets.beside(self._tell_of_changes()):
            with ExitStack() as leaving, ExitStack() as listening:
                if self._classroom:
                    leaving.callback(self._classroom.release, self)
                async for text in sockets.texts(self._socket):
                    try:
                        request = read_request(text)
                        if self._classroom and uses_room(self._page):
                            listening.close()
                            bells, topic = self._classroom.bells, digest(request.key)
                            listening.enter_context(bells.listening(self._changed, topic))
                        computed, cost = await self._respond(request)
                    except ValueError as error:
                        await self._socket.send_json({"refused": str(error)})
                        continue
                    frame = computed.frame.decode()
                    await self._socket.send_text(f'{{"ms":{cost * 1e3:.2f},"frame":{frame}}}')

    async def _tell_of_changes(self) -> None:
        """Say once that the last frame is outdated. The browser asks when it is ready for more."""
        while True:
            await self._changed.wait()
            self._asked.clear()
            await self._socket.send_text('{"changed":true}')
            await self._asked.wait()

    async def _respond(self, request: Request) -> tuple[Computed, float]:
        self._seat.standing = self._standing(request.key)
        if not (self._classroom and uses_room(self._page) and request.key):
            return await self._compute(request)
        if not self._waited:
            self._classroom.resume(request.key, self)
        try:
            room = self._snapshot(self._classroom, request.key)
        except ValueError as error:  # say it once, or it would cover every step of a lecture
            notices = [] if self._warned else [f"No class can run: {error}."]
            self._warned = True
            return await self._compute(request, None, None, notices)
        computed, cost = await self._compute(request, room)
        address = sockets.other_machine(self._socket)
        # The phones stay with the tab that has them, until the teacher says otherwise.
        vacant = (
            room.invitation
            and self._waited
            and not self._classroom.follows_another(request.key, self)
        )
        self._waited = self._classroom.follows_another(request.key, self)
        leading = (request.by_user or vacant) and self._classroom.claim(
            request.key, self, insisting=bool(computed.commands)
        )
        # The commands change the room, and the page in the changed room may show phones more.
        for turn in range(2 if leading else 0):
            try:
                changed = self._classroom.direct(
                    request.key, computed.commands, computed.screen, address
                )
                if not (changed or (self._waited and not turn)):
                    break
                after = self._snapshot(self._classroom, request.key)
            except ValueError as error:
                kept = [c for c in request.changes if not (computed.commands and "act" in c)]
                refusal = [f"Nothing changed: {error}."]
                return await self._compute(replace(request, changes=kept), room, None, refusal)
            computed, cost = await self._compute(request, room, after)
        return computed, cost

    def _standing(self, key: str) -> int:
        """A browser on the server's own machine outranks one that only has a class."""
        here = "origin" in self._socket.headers and not sockets.other_machine(self._socket)
        with suppress(ValueError):
            return 2 * here + bool(key and self._classroom and self._classroom.teaches(key))
        return 2 * here

    def _snapshot(self, classroom: Classroom, key: str) -> Room:
        self._changed.clear()
        self._asked.set()
        room = classroom.snapshot(key, most_rounds=_ROUNDS.get(self._page.name, 1))
        elsewhere = classroom.follows_another(key, self)
        return replace(
            room, invitation=room.invitation and replace(room.invitation, elsewhere=elsewhere)
        )

    async def _compute(
        self,
        request: Request,
        room: Room | None = None,
        after: Room | None = None,
        notices: Sequence[str] = (),
    ) -> tuple[Computed, float]:
        job = partial(
            compute,
            self._page.name,
            request,
            room,
            after,
            notices,
            sockets.student_at(self._socket, self._classroom) if uses_room(self._page) else None,
        )
        computed, cost = await self._turns.take(
            self._seat, knowing_the_lecture(self._page, job), carried_texts(request)
        )
        self._seat.settled |= computed.unfinished
        return computed, cost
