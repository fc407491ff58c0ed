"""Every use of what Streamlit and its server do not promise. Check each before raising a bound."""

import asyncio
import socket
from contextlib import suppress
from typing import Any

from streamlit import config, net_util
from streamlit.web import cli
from streamlit.web.server.starlette import starlette_websocket
from uvicorn.protocols.http.auto import AutoHTTPProtocol
from uvicorn.protocols.websockets import websockets_sansio_impl
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

# What `web/streamlit.js` needs to know of the front end.
FRONT_END = {
    "scripts": "/static/js/",  # the address of these shows where the app is served
    "themeKey": "stActiveTheme-{path}-v2",  # in localStorage, by the path first opened
    "menuLink": "[data-testid=stSidebarNavLink]",
    "closeMenu": "[data-testid=stSidebarCollapseButton] button",
    "closeOutage": "body:has([data-testid=stApp]:not([data-test-connection-state=CONNECTED])) "
    "[data-testid=stDialog] [role=dialog] > button",
}


def run(script: str, options: dict[str, object]) -> None:
    """Do `streamlit run` in this process."""
    flags = [f"--{name}={value}" for name, value in options.items()]
    cli.main(["run", script, *flags], prog_name="streamlit", standalone_mode=False)


def owns_the_port() -> bool:
    """Say whether Streamlit listens itself. Under another ASGI server its address means nothing."""
    return config._server_mode == "starlette-app"


def accepts_origin(origin: str | None, host: str | None) -> bool:
    """Apply the rule of Streamlit's own socket, so the stage works wherever its page does."""
    return starlette_websocket._is_origin_allowed(origin, host)


def forbid_lookups() -> None:
    """Keep Streamlit from asking a public service for this machine's address. It would at start,
    and whenever a connection comes from an unknown origin, and no option turns that off."""
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)


def compress_lightly() -> None:
    """Have sockets deflate at the lowest level. That takes a third of the time, which the server
    spends on every frame of every student, and adds a sixth to their size."""

    def factory(**options: Any) -> ServerPerMessageDeflateFactory:
        settings = {**options.pop("compress_settings", {}), "level": 1}
        return ServerPerMessageDeflateFactory(**options, compress_settings=settings)

    setattr(websockets_sansio_impl, "ServerPerMessageDeflateFactory", factory)  # noqa: B010


def send_without_delay() -> None:
    """Turn Nagle's algorithm off, or a second answer waits 40 ms for the first to be acknowledged.

    asyncio does so by itself, but not for the kind of socket that Streamlit makes, which is
    listening before the app is imported. So set it as each connection arrives.
    """
    connection_made = AutoHTTPProtocol.connection_made

    def connect(self: asyncio.BaseProtocol, transport: asyncio.BaseTransport) -> None:
        connection = transport.get_extra_info("socket")
        if connection.family in (socket.AF_INET, socket.AF_INET6):
            with suppress(OSError):  # the visitor has already left
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection_made(self, transport)

    AutoHTTPProtocol.connection_made = connect  # type: ignore[method-assign]
