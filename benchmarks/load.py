"""A class of 150 on one loopback server: waiting times, and memory over 10,000 updates."""

import asyncio
import statistics
import time
from contextlib import AsyncExitStack

from benchmarks import clients, harness
from benchmarks.report import RUNS, Report, medians, percentile_95
from replicability_app.teaching.explorables import explorables

STUDENTS, SECONDS, UPDATES = 150, 40, 10_000
SCENES = list(explorables())
HEAVY = ("list-rounding", {"d": "50", "method": "grid", "runs": "1000", "tosses": "100"})


async def working(student: clients.Stage, changes: int, period: float = 0) -> list[float]:
    """Set one of the page's visible sliders to a random place, keeping earlier changes."""
    start, waits, rng = time.perf_counter() + period * student.rng.random(), [], student.rng
    for turn in range(changes):
        await asyncio.sleep(max(0, start + turn * period - time.perf_counter()))
        waits.append(await student.ask(student.moved(rng.choice(student.sliders), rng.random())))
    return waits


async def sitting(port: int, seats: range, changes: int, period: float = 0) -> list[float]:
    async with AsyncExitStack() as stack:
        students = [
            await stack.enter_async_context(clients.stage(port, SCENES[seat % len(SCENES)], seat))
            for seat in seats
        ]
        waits = await asyncio.gather(*(working(each, changes, period) for each in students))
    return [wait for own in waits for wait in own]


async def hog(port: int) -> None:
    """Ask for a costly scene back to back, until cancelled."""
    async with clients.stage(port, HEAVY[0]) as student:
        while True:
            await student.ask({"set": HEAVY[1]})


async def measure(server: harness.Server) -> dict[str, float]:
    port, alone = server.port, []
    for seat in range(2 * len(SCENES)):
        alone += await sitting(port, range(seat, seat + 1), 30)
    median = statistics.median(alone)
    slow = percentile_95(await sitting(port, range(100, 100 + STUDENTS), SECONDS, 1))
    hogging = asyncio.create_task(hog(port))
    hogged = percentile_95(await sitting(port, range(300, 300 + STUDENTS), SECONDS, 1))
    if not hogging.cancel():
        await hogging  # for its error
    sizes = []
    for first in (1000, 1050, 1100, 1150):
        await sitting(port, range(first, first + 50), UPDATES // 200)
        sizes.append(harness.megabytes(server))
    return {
        "alone": median * 1e3,
        "alone's tail": percentile_95(alone) / median,
        "class": slow / median,
        "hogged": hogged / median,
        "growth": sizes[-1] / sizes[1],
        "size": sizes[-1],
    }


def one_run() -> dict[str, float]:
    with harness.classroom() as server:
        return asyncio.run(measure(server))


def main() -> int:
    report, seen = Report(), medians(one_run)
    print(f"Medians of {RUNS} runs. A lone user's median answer takes {seen['alone']:.1f} ms.")
    report.note("a lone user: 95th percentile / that median", seen["alone's tail"])
    report.at_most(f"{STUDENTS} students: 95th percentile / that median", seen["class"], 10)
    report.note("the same, while one more holds a worst corner", seen["hogged"])
    what = "memory after 10,000 updates / after 5,000"
    report.at_most(what, seen["growth"], 1.05, f"{seen['size']:.0f} MB, with the workers")
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main())
