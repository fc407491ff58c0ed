"""Printing the app's address, and opening a browser on it."""

import ssl
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

import streamlit as st

from replicability_app.hosts.streamlit import internals


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """Welcome the user however the app was started. `st.App` opens no browser, and Streamlit's
    own welcome is hidden, since it comes with an advert."""
    stopped = threading.Event()
    if internals.owns_the_port():
        url = _own_url()
        print(f"\nReplicability Explorer is at {url}\n", flush=True)
        if not st.get_option("server.headless"):
            threading.Thread(target=_open, args=(url, stopped), daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def _own_url() -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = st.get_option("server.address")
    if host in (None, "", "0.0.0.0", "::"):
        host = "127.0.0.1"
    elif ":" in host:
        host = f"[{host}]"
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{host}:{st.get_option('server.port')}/{base}".rstrip("/")


def _open(url: str, stopped: threading.Event) -> None:
    while not _answers(url):
        if stopped.wait(0.1):
            return
    if not webbrowser.open(url):
        print("No browser could be opened. Open that address in one.", flush=True)


def _answers(url: str) -> bool:
    """Ask the server itself, past any proxy that the environment names."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=5)
    if parts.scheme == "https":
        # The certificate is for the public name, and only the fact of an answer matters.
        context = ssl.create_default_context()
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        connection = HTTPSConnection(parts.netloc, timeout=5, context=context)
    with closing(connection):
        try:
            connection.request("HEAD", "/")
            connection.getresponse()
        except (OSError, HTTPException):
            return False
    return True
