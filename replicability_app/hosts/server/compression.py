"""Sending scripts, styles and pages small, and only when the browser lacks them."""

import gzip
import hashlib
import re
from collections import OrderedDict

from anyio import Lock, to_thread
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_TEXT = re.compile(r"text/(html|css|javascript)|application/(javascript|json)|image/svg\+xml")


class CompressOnce:
    """Middleware that gzips each distinct text once, whichever route sent it.

    Doing so for each of a class's browsers would take seconds. Copies are kept by content, so
    none goes stale, and the least recently used give way beyond `capacity` bytes. A text also
    gets an ETag, and unless its route says otherwise the browser asks whether it has changed.
    """

    def __init__(self, app: ASGIApp, capacity: int = 32 * 10**6) -> None:
        self._app = app
        self._room = capacity
        self._copies: OrderedDict[str, bytes] = OrderedDict()
        self._compressing = Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET":
            await self._app(scope, receive, send)
            return
        held: Message = {}
        chunks: list[bytes] = []

        async def collect(message: Message) -> None:
            if message["type"] == "http.response.start" and _is_whole_text(message):
                held.update(message)
            elif not held:
                await send(message)
            else:
                chunks.append(message.get("body", b""))
                if not message.get("more_body"):
                    await self._answer(Headers(scope=scope), held, b"".join(chunks), send)

        # Ask for plain bytes: a layer further in would compress anew for each request.
        headers = [pair for pair in scope["headers"] if pair[0] != b"accept-encoding"]
        await self._app({**scope, "headers": headers, "extensions": {}}, receive, collect)

    async def _answer(self, request: Headers, start: Message, body: bytes, send: Send) -> None:
        headers = MutableHeaders(scope=start)
        digest = hashlib.sha256(body).hexdigest()[:32]
        tag = headers.get("etag", f'"{digest}"').removeprefix("W/")
        headers["ETag"] = f"W/{tag}"  # weak, since both encodings share it
        headers.setdefault("Cache-Control", "no-cache")
        headers.add_vary_header("Accept-Encoding")
        if tag in re.findall(r'"[^"]*"', request.get("if-none-match", "")):
            start["status"], body = 304, b""
            del headers["Content-Length"]
        elif _takes_gzip(request) and len(copy := await self._gzip(digest, body)) < len(body):
            body = copy
            headers.update({"Content-Encoding": "gzip", "Content-Length": str(len(body))})
            del headers["Accept-Ranges"]
        await send(start)
        await send({"type": "http.response.body", "body": body})

    async def _gzip(self, digest: str, body: bytes) -> bytes:
        if digest not in self._copies:
            async with self._compressing:
                if digest not in self._copies:  # or another visitor's request has just made it
                    copy = await to_thread.run_sync(lambda: gzip.compress(body, 6, mtime=0))
                    self._keep(digest, copy)
                    return copy
                return self._copies[digest]
        self._copies.move_to_end(digest)
        return self._copies[digest]

    def _keep(self, digest: str, copy: bytes) -> None:
        self._copies[digest] = copy
        self._room -= len(copy)
        while self._room < 0:
            self._room += len(self._copies.popitem(last=False)[1])


def _is_whole_text(start: Message) -> bool:
    headers = Headers(raw=start.get("headers", []))
    return (
        start["status"] == 200
        and "content-length" in headers  # a stream must not be held back
        and "content-encoding" not in headers
        and bool(_TEXT.match(headers.get("content-type", "")))
    )


def _takes_gzip(request: Headers) -> bool:
    offers = request.get("accept-encoding", "").lower().replace(" ", "").split(",")
    return any(re.fullmatch(r"gzip(;q=[\d.]*[1-9][\d.]*)?", offer) for offer in offers)
