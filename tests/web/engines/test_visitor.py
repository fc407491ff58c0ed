"""The visitor itself, which every other test here relies on."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.web.engines.visitor import eventually


class SlowPage(BaseHTTPRequestHandler):
    """A page that is parsed long before it has loaded."""

    def do_GET(self):
        if self.path == "/picture":
            time.sleep(1)
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<h1>Slow</h1><img src=/picture>")


@pytest.fixture
def slow_page():
    with ThreadingHTTPServer(("127.0.0.1", 0), SlowPage) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_a_page_that_loads_slowly_can_be_read(visitor, slow_page):
    visitor.visit(slow_page)
    assert visitor.text("h1") == "Slow"


def test_script_errors_are_noticed(visitor):
    visitor.open("costs").run(
        """const script = document.createElement("script");
        script.text = "Promise.reject(new Error('rejected')); throw new Error('thrown')";
        document.head.append(script);"""
    )
    eventually(lambda: len(visitor.errors) == 2, "both errors")
    thrown, rejected = visitor.run("return scriptErrors.splice(0)")
    assert "thrown" in thrown and "rejected" in rejected
