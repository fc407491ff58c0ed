"""The recipe in docs/hosting.md, as written, in a real nginx with TLS."""

import gzip
import json
import os
import re
import shutil
import ssl
import subprocess
import sys

import pytest

from benchmarks import harness
from tests.hosts.client import QUESTION, connect, fetch, handshake

HOSTING = (harness.ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        {block}
    }}
}}
"""
SELF_SIGN = (
    "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1 "
    "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
)
# The harness adds the port as a last argument, which nginx would refuse.
WITHOUT_PORT = (sys.executable, "-c", "import os, sys; os.execv(sys.argv[1], sys.argv[1:-1])")

pytestmark = pytest.mark.slow


def program(name):
    if not (path := shutil.which(name) or shutil.which(name, path="/usr/sbin")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    """The proxy's port, and a TLS context that trusts it."""
    nginx, openssl = program("nginx"), program("openssl")
    folder, port = tmp_path_factory.mktemp("nginx"), harness.unused_port()
    subprocess.run([openssl, *SELF_SIGN.split()], cwd=folder, check=True, capture_output=True)
    [block] = re.findall(r"```nginx\n(.*?)```", HOSTING, re.DOTALL)
    [(variable, base, documented_port)] = re.findall(r"(\w+)=(\w+) repl.* --port (\d+)", HOSTING)
    upstream = f"http://127.0.0.1:{documented_port}"
    assert upstream in block
    with harness.server(env={variable: base}) as app:
        configuration = folder / "nginx.conf"
        configuration.write_text(
            CONFIGURATION.format(port=port, block=block.replace(upstream, app.url))
        )
        command = [nginx, "-p", str(folder), "-e", "stderr", "-c", str(configuration)]
        with harness.server([*WITHOUT_PORT, *command], port=port):
            yield port, ssl.create_default_context(cafile=folder / "certificate.pem")


def test_the_redirect_stays_on_https(proxy):
    port, tls = proxy
    response = fetch(port, "/replicability?d=3", tls=tls)
    assert response.headers["Location"] == f"https://127.0.0.1:{port}/replicability/?d=3"
    page = fetch(port, "/replicability/?d=3", tls=tls, Accept_Encoding="gzip")
    assert b"<html" in gzip.decompress(page.body)


def test_a_frame_comes_through(proxy):
    port, tls = proxy
    with connect(port, "/replicability/stage/live/home", tls=tls) as line:
        line.send(QUESTION)
        assert "frame" in json.loads(line.recv())


@pytest.mark.parametrize(("site", "statuses"), [("course", (101, 200)), ("other", (403, 403))])
def test_the_proxys_origin_is_accepted_and_no_other(proxy, site, statuses):
    """Under a name, since an origin on loopback would be accepted whatever the proxy passed."""
    port, tls = proxy
    origin, host = f"https://{site}.invalid:{port}", f"course.invalid:{port}"
    for route in ("stage/live/home", "_stcore/stream"):
        status = handshake(port, f"/replicability/{route}", origin=origin, host=host, tls=tls)
        assert status == statuses[0]
    table = "a,b\n" + "1,0\n" * 500_000  # beyond nginx's default limit of 1 MB
    upload = fetch(port, "/replicability/stage/read", table, tls=tls, Origin=origin, Host=host)
    assert upload.status == statuses[1]
