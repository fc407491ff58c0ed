"""The stage's socket: questions come in, and frames go out in the same order."""

import asyncio
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial

from starlette.websockets import WebSocket

from replicability_app.engine.question import Question, read_question
from replicability_app.engine.room import Room
from replicability_app.engine.scene import Scene
from replicability_app.hosts.catalog import all_pages
from replicability_app.hosts.server import sockets
from replicability_app.hosts.server.classroom import Classroom
from replicability_app.hosts.server.frames import Computed, compute
from replicability_app.hosts.server.turns import Seat, Turns
from replicability_app.rooms.database import digest


async def serve(turns: Turns, classroom: Classroom | None, socket: WebSocket) -> None:
    if (kind := all_pages().get(socket.path_params["scene"])) is None:
        await socket.close()
        return
    await socket.accept()
    await _Line(socket, kind, turns, classroom).run()


class _Line:
    def __init__(
        self, socket: WebSocket, kind: type[Scene], turns: Turns, classroom: Classroom | None
    ) -> None:
        self._socket, self._kind, self._turns, self._classroom = socket, kind, turns, classroom
        self._seat, self._warned = Seat(), False
        self._changed, self._asked = asyncio.Event(), asyncio.Event()

    async def run(self) -> None:
        async with sockets.beside(self._tell_of_changes()):
            with ExitStack() as listening:
                async for text in sockets.texts(self._socket):
                    try:
                        question = read_question(text)
                    except ValueError as error:
                        await self._socket.send_json({"refused": str(error)})
                        continue
                    if self._classroom and self._kind.attends:
                        listening.close()
                        bell = self._classroom.bells.listening(self._changed, digest(question.key))
                        listening.enter_context(bell)
                    computed, cost = await self._answer(question)
                    frame = computed.frame.decode()
                    await self._socket.send_text(f'{{"ms":{cost * 1e3:.2f},"frame":{frame}}}')

    async def _tell_of_changes(self) -> None:
        """Say once that the last frame is outdated. The browser asks when it is ready for more."""
        while True:
            await self._changed.wait()
            self._asked.clear()
            await self._socket.send_text('{"changed":true}')
            await self._asked.wait()

    async def _answer(self, question: Question) -> tuple[Computed, float]:
        self._seat.standing = self._standing(question.key)
        if not (self._classroom and self._kind.attends and question.key):
            return await self._compute(question)
        try:
            room = self._snapshot(self._classroom, question.key)
        except ValueError as error:  # say it once, or it would cover every step of a lecture
            notices = [] if self._warned else [f"No class can run: {error}."]
            self._warned = True
            return await self._compute(question, None, None, notices)
        computed, cost = await self._compute(question, room)
        address = sockets.other_machine(self._socket)
        # The orders change the room, and the scene in the changed room may have another cue.
        for _ in range(2 * question.leads):
            try:
                if not self._classroom.direct(question.key, computed.orders, computed.cue, address):
                    break
                after = self._snapshot(self._classroom, question.key)
            except ValueError as error:
                kept = [c for c in question.changes if not (computed.orders and "act" in c)]
                refusal = [f"Nothing changed: {error}."]
                return await self._compute(replace(question, changes=kept), room, None, refusal)
            computed, cost = await self._compute(question, room, after)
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
        return classroom.snapshot(key)

    async def _compute(
        self,
        question: Question,
        room: Room | None = None,
        after: Room | None = None,
        notices: Sequence[str] = (),
    ) -> tuple[Computed, float]:
        job = partial(compute, self._kind, question, room, after, notices)
        computed, cost = await self._turns.take(self._seat, job)
        self._seat.settled |= computed.unfinished
        return computed, cost
