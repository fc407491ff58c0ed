"""A phone's page, and its socket.

The phone first sends `{"token": …}`, a secret of its own making, and then the messages that
`rooms/attending.py` takes. Each gets one `Reply`, in order, once it is saved. Between replies come
`Reply`s that answer nothing, whenever the teacher has changed something.

A phone that cannot open a socket posts its token with each message instead, and asks for news.
"""

import asyncio
from dataclasses import dataclass

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import HTMLResponse, Response
from starlette.websockets import WebSocket

from replicability_app import json_text
from replicability_app.engine.request import is_secret
from replicability_app.hosts.server import assets, markup, sockets
from replicability_app.hosts.server.classroom import Classroom, TooManyWrongCodesError
from replicability_app.teaching.rooms import limits
from replicability_app.teaching.rooms.attending import Member
from replicability_app.teaching.rooms.phone import Phone
from replicability_app.teaching.rooms.rates import Recent

_GREETING_SECONDS = 15
_NO_CLASSROOM = "this server runs no classes, since it was started without --classroom"


@dataclass(frozen=True)
class Reply:
    phone: Phone | None  # with none, it is not in a class, and the socket closes
    answers: bool  # the oldest message that had no reply
    refused: str = ""


async def page(classroom: Classroom | None, request: Request) -> Response:
    """The page is the same whatever the status, since its socket has the last word."""
    code, status = request.path_params.get("code"), 200
    if classroom and code:
        try:
            classroom.find(code, sockets.address_of(request))
        except ValueError as error:
            status = 429 if isinstance(error, TooManyWrongCodesError) else 404
    static = f"{'' if code is None else '../' * (1 + code.count('/'))}stage/static/"
    return HTMLResponse(
        f"""{markup.opening("Join the class")}
<style>{assets.phone_style_sheet()}</style>
{markup.preloads(static, assets.phone_modules())}
<script type="module" src="{static}phone/main.js"></script>
</head>
<body class="rx rx-phone">
<main></main>
<noscript>This page needs JavaScript.</noscript>
</body>
</html>""",
        status,
    )


async def serve(classroom: Classroom | None, socket: WebSocket) -> None:
    await socket.accept()
    await _Line(socket, classroom).run()


async def by_request(classroom: Classroom | None, request: Request) -> Response:
    """Take `{"token": …, "message": …}`, and return its `Reply`."""
    try:
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > 2 * limits.MESSAGE_BYTES:
                raise ValueError(f"a message may have at most {limits.MESSAGE_BYTES:,} bytes")
        sent = json_text.read(body)
        classroom, member = _admitted(classroom, request, sent)
        if classroom.requests.full(sent["token"]):
            raise ValueError("this phone sent too many messages. Wait a little, and reload")
        classroom.requests.add(sent["token"], object())
        refused = ""
        try:
            classroom.take(member, sent.get("message"))
        except ValueError as error:
            refused = str(error)
        phone = classroom.phone(member)
        reply = Reply(phone, True, refused if phone else "this class has ended")
    except (ValueError, ClientDisconnect) as error:
        reply = Reply(None, False, str(error))
    return Response(json_text.write(reply), media_type="application/json")


def _admitted(
    classroom: Classroom | None, connection: HTTPConnection, greeting: object
) -> tuple[Classroom, Member]:
    if not is_secret(token := greeting.get("token") if isinstance(greeting, dict) else None):
        raise ValueError("a phone must first send its token, of 32 hexadecimal digits")
    if classroom is None:
        raise ValueError(_NO_CLASSROOM)
    code, address = connection.path_params["code"], sockets.address_of(connection)
    return classroom, classroom.join(classroom.find(code, address, token), token)


class _Line:
    def __init__(self, socket: WebSocket, classroom: Classroom | None) -> None:
        self._socket, self._classroom = socket, classroom
        self._messages = sockets.texts(socket)
        self._lately, self._count = Recent(limits.MESSAGES, limits.MESSAGE_SECONDS), 0
        self._changed = asyncio.Event()
        self._member: Member | None = None
        self._told: Phone | None = None

    async def run(self) -> None:
        async with sockets.beside(self._tell_of_changes()):
            try:
                classroom, member = await self._admit()
                with classroom.bells.listening(self._changed, member.room, member):
                    await self._tell(answers=True)
                    async for text in self._messages:
                        await self._take(classroom, member, self._read(text))
            except ValueError as error:
                await self._send(Reply(None, False, str(error)))

    async def _admit(self) -> tuple[Classroom, Member]:
        try:
            text = await asyncio.wait_for(anext(self._messages, ""), _GREETING_SECONDS)
        except TimeoutError:
            text = ""
        classroom, member = _admitted(self._classroom, self._socket, self._read(text))
        self._member = member
        if classroom.bells.listeners(member) >= (most := limits.CONNECTIONS_PER_PHONE):
            raise ValueError(f"this phone has the class open {most} times. Close its other tabs")
        return classroom, member

    def _read(self, text: str) -> object:
        if len(text.encode()) > limits.MESSAGE_BYTES:
            raise ValueError(f"a message may have at most {limits.MESSAGE_BYTES:,} bytes")
        if self._lately.full:
            raise ValueError(
                f"a phone may send {limits.MESSAGES} messages in {limits.MESSAGE_SECONDS} seconds"
            )
        self._count += 1
        self._lately.add(self._count)
        try:
            return json_text.read(text)
        except ValueError:
            return None

    async def _take(self, classroom: Classroom, member: Member, message: object) -> None:
        refused = ""
        try:
            classroom.take(member, message)
        except ValueError as error:
            refused = str(error)
        await self._tell(answers=True, refused=refused)

    async def _tell_of_changes(self) -> None:
        while await self._changed.wait():
            if self._changed.is_set():  # or a reply has told it since
                await self._tell(answers=False)

    async def _tell(self, *, answers: bool, refused: str = "") -> None:
        assert self._classroom and self._member
        self._changed.clear()
        try:
            phone = self._classroom.phone(self._member)
            refused = refused if phone else "this class has ended"
        except ValueError as error:
            phone, refused = self._told, str(error)
        if answers or phone != self._told:
            self._told = phone
            await self._send(Reply(phone, answers, refused))

    async def _send(self, reply: Reply) -> None:
        if sockets.is_open(self._socket):
            await self._socket.send_text(json_text.write(reply).decode())
        if reply.phone is None and sockets.is_open(self._socket):
            await self._socket.close()
