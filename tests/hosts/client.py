"""A plain client for servers on loopback: it follows no redirect and unpacks nothing."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection

import websocket

QUESTION = json.dumps({"values": {}, "changes": []})


def fetch(port, path, body=None, *, tls=None, **headers):
    """GET, or POST a body. The response has its bytes in `body`."""
    headers = {name.replace("_", "-"): value for name, value in headers.items() if value}
    if tls:
        connection = HTTPSConnection("127.0.0.1", port, timeout=60, context=tls)
    else:
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
    with closing(connection):
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        response.body = response.read()
    return response


def connect(port, path, *, origin=None, host=None, tls=None, forwarded=None):
    line = websocket.create_connection(
        f"{'wss' if tls else 'ws'}://127.0.0.1:{port}{path}",
        origin=origin,
        suppress_origin=origin is None,
        host=host,
        header={"X-Forwarded-For": forwarded} if forwarded else None,
        sslopt={"context": tls},
        http_no_proxy=["127.0.0.1"],
        timeout=60,
    )
    return closing(line)


def handshake(port, path, **options):
    """Return the status with which a socket is accepted (101) or refused."""
    try:
        with connect(port, path, **options) as line:
            return line.getstatus()
    except websocket.WebSocketBadStatusException as refusal:
        return refusal.status_code


def run_async(coroutine):
    """On a thread of its own, since Playwright may have a loop running on this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()
