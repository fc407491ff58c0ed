"""Keeping other sites' pages from using the stage through a visitor's browser."""

from collections.abc import Callable

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

# Takes the Origin and Host headers. A client that is no browser sends no Origin.
OriginRule = Callable[[str | None, str | None], bool]


class OriginGuard:
    """Answers 403 to a socket, or a request other than GET and HEAD, that the rule refuses."""

    def __init__(self, app: ASGIApp, accepts: OriginRule) -> None:
        self._app = app
        self._accepts = accepts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") in ("GET", "HEAD") or not self._foreign(scope):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose(1008)(scope, receive, send)
        else:
            reason = "this request comes from another site, or a proxy changed its Host header"
            await PlainTextResponse(reason, 403)(scope, receive, send)

    def _foreign(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        try:
            return not self._accepts(headers.get("origin"), headers.get("host"))
        except ValueError:  # not an address at all
            return True
