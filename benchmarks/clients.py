"""Clients that fetch a page with its modules, and then say what its JavaScript would."""

import asyncio
import gzip
import random
import re
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urljoin, urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from replicability_app import json_text
from replicability_app.hosts.catalog import route_of

HERE = "127.0.0.1"
ELSEWHERE = "127.0.0.2"  # loopback too, but to the server another machine


async def fetch(port: int, path: str, source: str = ELSEWHERE) -> int:
    """Fetch a page and its modules as an empty browser does, and return the bytes received."""
    reader, writer = await asyncio.open_connection(HERE, port, local_addr=(source, 0))

    async def get(path: str) -> tuple[bytes, int]:
        writer.write(
            f"GET {path} HTTP/1.1\r\nHost: {HERE}\r\nAccept-Encoding: gzip\r\n\r\n".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        if not head.startswith("http/1.1 200"):
            raise RuntimeError(f"{path}: {head.splitlines()[0]}")
        body = await reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
        return body, len(head) + len(body)

    try:
        page, size = await get(path)
        for module in dict.fromkeys(re.findall(r'="([^"]+\.js)"', gzip.decompress(page).decode())):
            size += (await get(urljoin(path, module)))[1]
        return size
    finally:
        writer.close()


def _socket(port: int, path: str, source: str) -> connect:
    origin = Origin(f"http://{HERE}:{port}")
    return connect(
        f"ws://{HERE}:{port}{path}",
        origin=origin,
        local_addr=(source, 0),
        max_size=None,
        proxy=None,
        open_timeout=60,
        ping_interval=None,
    )


class Stage:
    """A page's stage. As a projector, it asks again whenever it hears that its class changed."""

    def __init__(self, socket: ClientConnection, seed: int) -> None:
        self.socket, self.rng, self.key = socket, random.Random(seed), secrets.token_hex(16)
        self.frame: dict[str, Any] = {"values": {}}
        self.outdated = False

    async def send(self, *changes: dict[str, Any]) -> None:
        request = {"values": self.frame["values"], "changes": changes, "by_user": bool(changes)}
        self.outdated = False
        await self.socket.send(json_text.write({**request, "key": self.key}), text=True)

    async def ask(self, *changes: dict[str, Any]) -> float:
        """Return the seconds until the answer."""
        start = time.perf_counter()
        await self.send(*changes)
        while (answer := await self.socket.recv(decode=False)).startswith(b'{"changed"'):
            self.outdated = True
        waited = time.perf_counter() - start
        self.frame = json_text.read(answer)["frame"]
        if self.frame["notices"]:
            raise RuntimeError(f"{changes}: {self.frame['notices']}")
        return waited

    async def follow(self) -> None:
        if not self.outdated:
            await self.socket.recv()
        await self.ask()

    async def press(self, name: str) -> None:
        await self.ask(next(b["change"] for b in self.frame["buttons"] if b["name"] == name))

    def readout(self, name: str) -> int:
        return int(next(each["value"] for each in self.frame["readouts"] if each["name"] == name))

    @property
    def invitation(self) -> dict[str, Any]:
        """Empty unless a class is open."""
        return self.frame["parts"].get("teaching/invitation.js") or {}

    @property
    def sliders(self) -> list[dict[str, Any]]:
        controls = (control | control["widget"] for control in self.frame["controls"])
        return [control for control in controls if control["kind"] == "slider"]

    @staticmethod
    def moved(slider: dict[str, Any], share: float) -> dict[str, Any]:
        low, high = slider["low"], slider["high"]
        value = low * (high / low) ** share if slider["log"] else low + share * (high - low)
        value = min(max(round(value / slider["step"]) * slider["step"], low), high)
        return {"set": {slider["name"]: f"{value:.10g}"}}

    async def hold(self, name: str) -> AsyncIterator[None]:
        """Sweep a slider with two requests always in flight, and yield at each answer."""
        slider, step = next(each for each in self.sliders if each["name"] == name), 0
        await self.send(self.moved(slider, 0.5))
        while True:
            step += 1
            await self.send(self.moved(slider, 0.1 + 0.8 * abs(step % 100 - 50) / 50))
            await self.socket.recv(decode=False)
            yield


@asynccontextmanager
async def stage(
    port: int, scene: str, seed: int = 0, source: str = ELSEWHERE, *, cached: bool = False
) -> AsyncIterator[Stage]:
    if not cached:
        await fetch(port, f"/embed/{route_of(scene)}", source)
    async with _socket(port, f"/stage/live/{scene}", source) as socket:
        opened = Stage(socket, seed)
        await opened.ask()
        yield opened


class Phone:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.told: dict[str, Any] = {}

    async def say(self, message: dict[str, Any]) -> None:
        await self.socket.send(json_text.write(message), text=True)
        while not (reply := json_text.read(await self.socket.recv()))["answers"] and reply["phone"]:
            pass
        if reply["refused"]:
            raise RuntimeError(f"{message}: {reply['refused']}")
        self.told = reply["phone"]


@asynccontextmanager
async def phone(link: str) -> AsyncIterator[Phone]:
    parts = urlsplit(link)
    assert parts.port
    await fetch(parts.port, parts.path)
    async with _socket(
        parts.port, parts.path.replace("/join/", "/stage/phone/"), ELSEWHERE
    ) as line:
        joined = Phone(line)
        await joined.say({"token": secrets.token_hex(16)})
        yield joined
