"""A hall of phones joins and tosses, and rooms come and go."""

import asyncio
import csv
import io
import random
import statistics
import tempfile
import time
from contextlib import AsyncExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

from benchmarks import clients, harness
from benchmarks.report import RUNS, Report, medians, percentile_95
from replicability_app import json_text
from replicability_app.hosts.server.classroom import Classroom
from replicability_app.teaching.rooms.database import Database
from replicability_app.teaching.rooms.limits import HOURS_VARIABLE
from replicability_app.teaching.rooms.snapshot import Begin, Command, Open, PhoneScreen, Setup, Show

PHONES, SECONDS, LONE_ROUNDS = 300, 9, 30
ROOMS, PHONES_A_ROOM, ROOM_SECONDS = 200, 20, 5


async def arrivals(projector: clients.Stage, labs: int) -> list[float]:
    """Return when the first frame came that held each of so many labs."""
    times: list[float] = []
    while len(times) < labs:
        await projector.follow()
        times += [time.perf_counter()] * (projector.readout("labs") - len(times))
    return times


async def lone_waits(port: int) -> list[float]:
    waits = []
    async with clients.stage(port, "class", source=clients.HERE) as projector:
        await projector.press("start-class")
        async with clients.phone(projector.invitation["link"]) as phone:
            for number in range(1, LONE_ROUNDS + 1):
                await projector.follow()
                await asyncio.sleep(0.05)
                start = time.perf_counter()
                (came,), _ = await asyncio.gather(
                    arrivals(projector, 1), phone.say({"toss": number})
                )
                waits.append(came - start)
                await projector.press("new-round")
    return waits


def saved_heads(port: int, key: str) -> list[tuple[str, ...]]:
    connection = HTTPConnection(clients.HERE, port)
    connection.request("POST", "/stage/results/class", json_text.write({"key": key}))
    rows = csv.DictReader(io.StringIO(connection.getresponse().read().decode("utf-8-sig")))
    connection.close()
    return [(row["lab"], row["heads 1"], row["heads 2"]) for row in rows]


async def hall(port: int) -> dict[str, float]:
    """Each phone comes at a random time, taps Toss twice, and stays."""
    sent: list[float] = []
    rng = random.Random(0)
    async with AsyncExitStack() as stack:
        projector = await stack.enter_async_context(clients.stage(port, "class", 0, clients.HERE))
        await projector.press("start-class")
        link, start = projector.invitation["link"], time.perf_counter()

        async def student(delay: float) -> tuple[str, ...]:
            await asyncio.sleep(delay)
            phone = await stack.enter_async_context(clients.phone(link))
            sent.append(time.perf_counter())
            await phone.say({"toss": 1})
            await phone.say({"toss": 1})
            return phone.told["lab"], *map(str, phone.told["task"]["history"]["heads"][-1])

        students = asyncio.gather(*(student(SECONDS * rng.random()) for _ in range(PHONES)))
        came, told = await asyncio.wait_for(
            asyncio.gather(arrivals(projector, PHONES), students), 60
        )
        saved, size = saved_heads(port, projector.key), await clients.fetch(port, "/join")
    # The server takes tosses in turn, so the k-th that was sent is the k-th to show.
    return {
        "slow": percentile_95([end - begin for begin, end in zip(sent, came, strict=True)]),
        "wrong": len(set(saved) ^ set(told)) + abs(len(saved) - PHONES),
        "seconds": came[-1] - start,
        "page": size / 1e3,
    }


def tossing() -> dict[str, float]:
    with harness.classroom() as server:
        alone = statistics.median(asyncio.run(lone_waits(server.port)))
        seen = asyncio.run(hall(server.port))
    if seen["wrong"]:
        raise RuntimeError(f"{seen['wrong']} labs were lost, doubled or changed")
    return {**seen, "alone": alone * 1e3, "ratio": seen["slow"] / alone}


async def abandoned_rooms(port: int, rooms: int) -> None:
    """Play a round in each, leave it, and return once the last has expired."""

    async def student(link: str) -> None:
        async with clients.phone(link) as phone:
            await phone.say({"toss": 1})

    for left in reversed(range(rooms)):
        async with clients.stage(port, "class", source=clients.HERE, cached=True) as projector:
            await projector.press("start-class")
            link = projector.invitation["link"]
            await asyncio.gather(*(student(link) for _ in range(PHONES_A_ROOM)))
            await projector.press("bricks")
            while not left and projector.invitation:
                await asyncio.sleep(1)
                await projector.ask()


def expiring() -> dict[str, float]:
    sizes = []
    with harness.classroom({HOURS_VARIABLE: str(ROOM_SECONDS / 3600)}) as server:
        for _ in range(2):
            asyncio.run(abandoned_rooms(server.port, ROOMS // 2))
            sizes.append(harness.megabytes(server, helpers=False))
    return {"growth": sizes[1] / sizes[0], "size": sizes[1]}


def late_over_early() -> dict[str, float]:
    """With Bricks shown at d = 10, time what the event loop does for each phone that tosses."""
    key, screen, times = "a" * 32, PhoneScreen(experiment=True), []
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder, "rooms"))) as file:
        classroom = Classroom(file, "")
        start: list[Command] = [Open(), Begin(1, Setup(10, 0.1, 0.05), None), Show(1, "bricks")]
        classroom.direct(key, start, screen, "")
        invitation = classroom.snapshot(key).invitation
        assert invitation
        room = classroom.find(invitation.code, "")
        for number in range(1000):
            began = time.process_time()
            member = classroom.join(room, f"{number:032x}")
            classroom.take(member, {"toss": 1})
            classroom.phone(member)
            times.append(time.process_time() - began)
    return {"ratio": sum(times[-100:]) / sum(times[:100]), "ms": 10 * sum(times[-100:])}


def main() -> int:
    report, seen = Report(), medians(tossing)
    print(f"Medians of {RUNS} runs. No lab was lost, doubled or changed in any.")
    print(f"A lone phone's toss reaches the projector in a median of {seen['alone']:.1f} ms.")
    what = f"{PHONES} phones: 95th percentile / that median"
    report.at_most(what, seen["ratio"], 10, f"{seen['slow'] * 1e3:.0f} ms")
    report.at_most("seconds until all have joined and tossed", seen["seconds"], 10)
    report.at_most("kB of a phone's page", seen["page"], 250)
    seen = medians(late_over_early)
    what = "the last 100 of 1,000 tosses / the first 100"
    report.at_most(what, seen["ratio"], 1.3, f"{seen['ms']:.1f} ms each")
    seen, what = medians(expiring), f"memory after {ROOMS} rooms have expired / after half"
    report.at_most(what, seen["growth"], 1.05, f"{seen['size']:.0f} MB")
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main())
