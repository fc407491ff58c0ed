"""A class of 60 on one loopback server: waiting times, and memory over 10,000 updates."""

import asyncio
import random
import statistics
import subprocess
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import orjson
from websockets.asyncio.client import ClientConnection, connect

from benchmarks import harness
from benchmarks.report import Report
from replicability_app.scenes import all_scenes

STUDENTS, SECONDS, UPDATES = 60, 40, 10_000
SCENES = list(all_scenes())
HEAVY = ("list-rounding", {"d": "50", "method": "grid", "runs": "1000", "tosses": "100"})


class Student:
    """Sets one of the page's visible sliders to a random place, keeping earlier changes."""

    def __init__(self, socket: ClientConnection, rng: random.Random) -> None:
        self.socket, self.rng, self.errors = socket, rng, 0
        self.frame: dict[str, Any] = {"values": {}}

    async def ask(self, settings: dict[str, str]) -> float:
        question = {"values": self.frame["values"], "changes": [{"set": settings}]}
        start = time.perf_counter()
        await self.socket.send(orjson.dumps(question).decode())
        answer = await asyncio.wait_for(self.socket.recv(), 30)
        waited = time.perf_counter() - start
        self.frame = orjson.loads(answer)["frame"]
        self.errors += bool(self.frame["notices"])
        return waited

    async def change(self) -> float:
        controls = [c | c["widget"] for c in self.frame["controls"]]
        slider = self.rng.choice([c for c in controls if c["kind"] == "slider"])
        low, high, share = slider["low"], slider["high"], self.rng.random()
        value = low * (high / low) ** share if slider["log"] else low + share * (high - low)
        value = min(max(round(value / slider["step"]) * slider["step"], low), high)
        return await self.ask({slider["name"]: f"{value:.10g}"})


@asynccontextmanager
async def seated(port: int, scene: str, seed: int) -> AsyncIterator[Student]:
    url = f"ws://127.0.0.1:{port}/stage/live/{scene}"
    async with connect(url, max_size=None, proxy=None) as socket:
        student = Student(socket, random.Random(seed))
        await student.ask({})
        yield student
        if student.errors:
            raise RuntimeError(f"{student.errors} answers on {scene} carried a notice")


async def sitting(port: int, seat: int, changes: int, period: float = 0) -> list[float]:
    async with seated(port, SCENES[seat % len(SCENES)], seat) as student:
        start, waits = time.perf_counter() + period * (2 + student.rng.random()), []
        for turn in range(changes):
            await asyncio.sleep(max(0, start + turn * period - time.perf_counter()))
            waits.append(await student.change())
        return waits


async def whole_class(port: int, first_seat: int) -> list[float]:
    seats = range(first_seat, first_seat + STUDENTS)
    waits = await asyncio.gather(*(sitting(port, seat, SECONDS, period=1) for seat in seats))
    return [wait for own in waits for wait in own]


async def hog(port: int) -> None:
    """Ask for a costly scene back to back, for as long as the class works."""
    async with seated(port, HEAVY[0], 0) as student:
        end = time.perf_counter() + SECONDS + 3
        while time.perf_counter() < end:
            await student.ask(HEAVY[1])


def megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


async def measure(report: Report, server: harness.Server) -> None:
    port = server.port
    alone = [wait for seat in range(2 * len(SCENES)) for wait in await sitting(port, seat, 30)]
    median = statistics.median(alone)
    print(f"A lone user's median answer takes {median * 1e3:.1f} ms.")

    slow = statistics.quantiles(await whole_class(port, 100), n=20)[-1]
    what = f"{STUDENTS} students: 95th percentile / that median"
    report.at_most(what, slow / median, 10, f"{slow * 1e3:.0f} ms")
    waits, _ = await asyncio.gather(whole_class(port, 200), hog(port))
    slow = statistics.quantiles(waits, n=20)[-1]
    report.note(
        "the same, while one more holds a worst corner", slow / median, f"{slow * 1e3:.0f} ms"
    )

    sizes, rounds = [], 4
    for turn in range(rounds):
        seats = range(1000 + 50 * turn, 1050 + 50 * turn)
        await asyncio.gather(*(sitting(port, seat, UPDATES // rounds // 50) for seat in seats))
        sizes.append(megabytes(server.pid))
    detail = ", ".join(f"{size:.0f}" for size in sizes) + " MB"
    report.at_most("memory after 10,000 updates / after 5,000", sizes[-1] / sizes[1], 1.05, detail)


def main() -> int:
    report = Report()
    with harness.server(
        (*harness.APP[:-1], "--classroom", "--address", "127.0.0.1", "--port")
    ) as server:
        asyncio.run(measure(report, server))
        return report.missed + ("Traceback" in server.log.read_text())


if __name__ == "__main__":
    raise SystemExit(main())
