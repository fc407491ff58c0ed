"""What the stage's socket and the phones' have in common."""

import asyncio
import sys
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

from starlette.requests import HTTPConnection
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from replicability_app.hosts.server.classroom import Classroom
from replicability_app.teaching.rooms.snapshot import Student

_OPEN_FILES = 10_240  # the most that macOS grants


def make_room() -> None:
    """Allow a hall's connections. macOS allows a process 256 at first, and Linux often 1,024."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
        with suppress(OSError, ValueError):
            if 0 <= now < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else "unknown"


def other_machine(connection: HTTPConnection) -> str:
    """Return a visitor's address, or nothing if it is the one at which they reached the server."""
    address, server = address_of(connection), connection.scope.get("server")
    return "" if server and server[0] == address else address


def is_open(socket: WebSocket) -> bool:
    return socket.application_state == socket.client_state == WebSocketState.CONNECTED


async def texts(socket: WebSocket) -> AsyncIterator[str]:
    while is_open(socket) and (message := await socket.receive())["type"] == "websocket.receive":
        yield message.get("text") or ""


@asynccontextmanager
async def beside(telling: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Let `telling` send too, while the block serves a socket. A visitor may leave at any time."""
    task = asyncio.create_task(telling)
    try:
        with suppress(WebSocketDisconnect):
            yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError, WebSocketDisconnect):
            await task


def student_at(connection: HTTPConnection, classroom: Classroom | None) -> Student | None:
    """Anyone at another machine is a student, since anyone can start a class."""
    if not other_machine(connection):
        return None
    return classroom.student() if classroom else Student()
