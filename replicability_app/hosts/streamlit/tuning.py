"""Two speed-ups of uvicorn. It takes protocol classes, but Streamlit configures it and passes none
on, so they are patched in. With a uvicorn that they do not fit, the app runs without them."""

import asyncio
import importlib
import logging
import socket
from contextlib import suppress
from typing import Any

_log = logging.getLogger(__name__)


def tune() -> None:
    for tweak in (_compress_lightly, _send_without_delay):
        try:
            tweak()
        except Exception as error:
            _log.warning("A speed-up does not fit this uvicorn, and is left out: %r", error)


def _compress_lightly() -> None:
    """Have sockets deflate at the lowest level. That takes a third of the time, which the server
    spends on every frame of every student, and adds a sixth to their size."""
    module = vars(importlib.import_module("uvicorn.protocols.websockets.websockets_sansio_impl"))
    usual = module["ServerPerMessageDeflateFactory"]

    def factory(*arguments: Any, **options: Any) -> Any:
        options["compress_settings"] = {**(options.get("compress_settings") or {}), "level": 1}
        return usual(*arguments, **options)

    module["ServerPerMessageDeflateFactory"] = factory


def _send_without_delay() -> None:
    """Turn Nagle's algorithm off, or a second response waits 40 ms for the first's receipt.

    asyncio does so by itself, but not for the kind of socket that Streamlit makes. So set it as
    each connection arrives.
    """
    protocol = importlib.import_module("uvicorn.protocols.http.auto").AutoHTTPProtocol
    connection_made = protocol.connection_made

    def connect(self: asyncio.BaseProtocol, transport: asyncio.BaseTransport) -> None:
        with suppress(OSError, AttributeError):  # the visitor has left, or this is no TCP socket
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection_made(self, transport)

    protocol.connection_made = connect
