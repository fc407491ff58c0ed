"""The speed-ups reach a real connection to the installed uvicorn, and can be done without."""

import socket
import sys
import threading

import uvicorn
from streamlit.web.server.starlette import starlette_server
from websockets.sync.client import connect

from replicability_app.hosts.streamlit import tuning


def test_a_real_socket_sends_at_once_and_deflates_lightly():
    async def greet(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.send", "text": "hello"})
        await receive()

    tuning.tune()
    options = {**starlette_server._get_uvicorn_config_kwargs(), "ws_per_message_deflate": True}
    server = uvicorn.Server(uvicorn.Config(greet, lifespan="off", **options))
    with starlette_server._bind_socket("127.0.0.1", 0, 5) as listener:
        port = listener.getsockname()[1]
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with connect(f"ws://127.0.0.1:{port}", proxy=None) as line:
                assert line.recv() == "hello"
                (served,) = server.server_state.connections
                accepted = served.transport.get_extra_info("socket")
                assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
                assert served.conn.extensions[0].compress_settings["level"] == 1
        finally:
            server.should_exit = True
            thread.join()


def test_a_uvicorn_without_those_modules_only_costs_speed(monkeypatch, caplog):
    for module in ("http.auto", "websockets.websockets_sansio_impl"):
        monkeypatch.setitem(sys.modules, f"uvicorn.protocols.{module}", None)
    tuning.tune()
    assert caplog.text.count("is left out") == 2
