"""The running server, under a base path: whom it answers, and what it sends."""

import gzip
import re

import pytest

from benchmarks import harness
from replicability_app.hosts.server.assets import WEB
from tests.hosts.client import QUESTION, fetch, handshake

POSTS = {"read": "a,b\n1,0\n", "qr": "a link", "results/home": QUESTION}


@pytest.fixture(scope="module")
def port():
    options = {
        "STREAMLIT_SERVER_BASE_URL_PATH": "course",
        "STREAMLIT_SERVER_CORS_ALLOWED_ORIGINS": "https://listed.invalid",
    }
    with harness.server(env=options) as server:
        yield server.port
        assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize(
    ("origin", "host", "accepted"),
    [
        (None, None, True),
        ("http://127.0.0.1:{port}", None, True),
        ("http://192.0.2.7:8501", "192.0.2.7:8501", True),
        ("https://proxy.invalid", "proxy.invalid", True),
        ("https://listed.invalid", None, True),
        ("https://elsewhere.invalid", None, False),
        ("https://proxy.invalid.elsewhere.invalid", "proxy.invalid", False),
        ("http://192.0.2.7:8000", "192.0.2.7:8501", False),
        ("null", None, False),
        ("http://[", None, False),
    ],
)
def test_only_the_apps_own_pages_are_answered(port, origin, host, accepted):
    origin = origin and origin.format(port=port)
    status = handshake(port, "/course/stage/live/home", origin=origin, host=host)
    assert status == (101 if accepted else 403)
    for route, body in POSTS.items():
        response = fetch(port, f"/course/stage/{route}", body, Origin=origin, Host=host)
        assert response.status == (200 if accepted else 403), route
        assert accepted or b"another site" in response.body


def test_scripts_styles_and_pages_travel_compressed_and_only_once(port):
    page = fetch(port, "/course/").body.decode()
    streamlits = re.findall(r'"\./(static/(?:js|css)/index[^"]+)"', page)
    ours = [max(WEB.rglob(kind), key=lambda p: p.stat().st_size) for kind in ("*.js", "*.css")]
    assert streamlits
    paths = ["", "partition", *(f"stage/static/{p.relative_to(WEB).as_posix()}" for p in ours)]
    for path in (f"/course/{path}" for path in [*paths, *streamlits]):
        plain, small = fetch(port, path), fetch(port, path, Accept_Encoding="gzip, br")
        if len(plain.body) > 500:
            assert gzip.decompress(small.body) == plain.body
        assert ("immutable" if "/course/static/" in path else "no-cache") in small.headers[
            "Cache-Control"
        ]
        again = fetch(port, path, Accept_Encoding="gzip", If_None_Match=small.headers["ETag"])
        assert (again.status, again.body) == (304, b"")


@pytest.mark.parametrize("name", ["missing.js", "../routes.py", "%2e%2e/routes.py"])
def test_only_the_static_folder_is_served(port, name):
    assert fetch(port, f"/course/stage/static/{name}").status in (400, 404)
