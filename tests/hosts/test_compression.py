import asyncio
import gzip
import random

import pytest
from starlette.datastructures import Headers
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.staticfiles import StaticFiles

from replicability_app.hosts.server.compression import CompressOnce
from tests.hosts.client import run_async

TEXT = b"<p>the same words</p>" * 10_000


async def get(app, path="/", **headers):
    headers = {"accept_encoding": "gzip", **headers}
    raw = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "path": path, "headers": raw}
    await app(scope, asyncio.Event().wait, send)
    body = b"".join(message["body"] for message in sent[1:])
    return sent[0]["status"], Headers(raw=sent[0]["headers"]), body


def ask(app, path="/", **headers):
    return run_async(get(app, path, **headers))


def pages(**bodies):
    return lambda scope, *line: HTMLResponse(bodies[scope["path"][1:] or "home"])(scope, *line)


@pytest.fixture
def compressed(monkeypatch):
    """Every body that has been compressed."""
    bodies, compress = [], gzip.compress
    monkeypatch.setattr(gzip, "compress", lambda b, *a, **k: bodies.append(b) or compress(b))
    return bodies


def test_a_class_that_arrives_together_costs_one_compression(compressed):
    app = CompressOnce(GZipMiddleware(pages(home=TEXT)))

    async def arrive():
        return await asyncio.gather(*(get(app) for _ in range(60)))

    for _, headers, body in run_async(arrive()):
        assert gzip.decompress(body) == TEXT
        assert int(headers["content-length"]) == len(body)
        assert "Accept-Encoding" in headers["vary"]
    assert compressed == [TEXT]


def test_the_least_recently_used_copy_gives_way(compressed):
    texts = {name: random.Random(name).randbytes(1000).hex().encode() for name in "abc"}
    app = CompressOnce(pages(**texts), capacity=2500)
    for name in "abacab":
        assert gzip.decompress(ask(app, f"/{name}")[2]) == texts[name]
    assert compressed == [texts[name] for name in "abcb"]


@pytest.mark.parametrize("name", ["deep/er/part.js", "deep/look.css"])
def test_a_nested_file_is_sent_again_only_once_it_changes(tmp_path, name):
    (tmp_path / "deep" / "er").mkdir(parents=True)
    (tmp_path / name).write_bytes(TEXT)
    app = CompressOnce(StaticFiles(directory=tmp_path))
    _, headers, body = ask(app, f"/{name}")
    assert (gzip.decompress(body), headers["cache-control"]) == (TEXT, "no-cache")
    assert ask(app, f"/{name}", if_none_match=headers["etag"])[::2] == (304, b"")
    assert ask(app, f"/{name}", range="bytes=0-2")[::2] == (206, b"<p>")
    (tmp_path / name).write_bytes(TEXT + b"!")
    assert gzip.decompress(ask(app, f"/{name}", if_none_match=headers["etag"])[2]) == TEXT + b"!"


def test_a_page_is_tagged_by_its_content():
    app = CompressOnce(pages(home=TEXT, other=TEXT + b"!"))
    tag = ask(app)[1]["etag"]
    assert ask(app, if_none_match=f'"old", {tag}')[::2] == (304, b"")
    assert ask(app, "/other", if_none_match=tag)[0] == 200


@pytest.mark.parametrize(
    ("offer", "taken"),
    [("", False), ("br", False), ("gzip;q=0.0", False), ("br, GZIP; q=0.5", True)],
)
def test_only_a_client_that_takes_gzip_gets_it(offer, taken):
    _, headers, body = ask(CompressOnce(pages(home=TEXT)), accept_encoding=offer)
    assert ("content-encoding" in headers, body != TEXT) == (taken, taken)


@pytest.mark.parametrize(
    "response",
    [
        Response(TEXT, media_type="font/woff2"),
        HTMLResponse(TEXT, 404),
        StreamingResponse(iter([TEXT]), media_type="text/html"),
    ],
    ids=["font", "error", "stream"],
)
def test_other_responses_pass_untouched(response):
    _, headers, body = ask(CompressOnce(response))
    assert body == TEXT
    assert "etag" not in headers
