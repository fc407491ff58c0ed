"""The teacher's held drag while 100 students hold theirs, as a share of the rate alone."""

import asyncio
import multiprocessing
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from multiprocessing.connection import Connection

from playwright.sync_api import Page

from benchmarks import clients, drag, harness
from benchmarks.report import RUNS, Report, medians

STUDENTS, SECONDS = 100, 5
SLIDERS = {"list-rounding": "epsilon", "partition": "shift", "home": "epsilon"}


async def _students(port: int, line: Connection) -> None:
    """Say when all are dragging. When asked, say how many answers each has had a second."""
    counts = [0] * STUDENTS

    async def holding(seat: int, student: clients.Stage, slider: str) -> None:
        async for _ in student.hold(slider):
            counts[seat] += 1

    async with AsyncExitStack() as stack:
        seats = [list(SLIDERS.items())[seat % len(SLIDERS)] for seat in range(STUDENTS)]
        stages = [await stack.enter_async_context(clients.stage(port, name)) for name, _ in seats]
        tasks = [asyncio.create_task(holding(i, stages[i], seats[i][1])) for i in range(STUDENTS)]
        await asyncio.sleep(1)
        line.send(None)
        before, start = counts.copy(), time.perf_counter()
        await asyncio.to_thread(line.recv)
        if not all(task.cancel() for task in tasks):
            raise RuntimeError("a student's drag broke off")
        seconds = time.perf_counter() - start
        line.send([(now - then) / seconds for now, then in zip(counts, before, strict=True)])


def _run_students(port: int, line: Connection) -> None:
    asyncio.run(_students(port, line))


@contextmanager
def dragging_class(port: int) -> Iterator[list[float]]:
    """The students have a process of their own. The list gets their rates as the block ends."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_run_students, args=(port, theirs), daemon=True)
    process.start()
    theirs.close()
    try:
        rates: list[float] = ours.recv() or []
        yield rates
        ours.send(None)
        rates += ours.recv()
    finally:
        process.kill()
        process.join()


async def client_rate(port: int, scene: str) -> float:
    """A client is not held to the screen's rate, so it shows what the server can give."""
    async with clients.stage(port, scene, source=clients.HERE, cached=True) as teacher:
        start, answers = time.perf_counter(), 0
        async for _ in teacher.hold(SLIDERS[scene]):
            answers += 1
            if time.perf_counter() - start > SECONDS:
                break
        rate = answers / (time.perf_counter() - start)
        await teacher.socket.recv()
    return rate


def rates(server: harness.Server, page: Page | None) -> dict[str, float]:
    if page is None:
        return {f"client, {name}": asyncio.run(client_rate(server.port, name)) for name in SLIDERS}
    urls = {name: f"{server.url}/{name.removeprefix('home')}" for name in SLIDERS}
    return {
        f"Chromium, {name}": drag.one_run(page, urls[name], slider)["rate"]
        for name, slider in SLIDERS.items()
    }


def compared(server: harness.Server, page: Page | None) -> dict[str, float]:
    rates(server, page)  # or a cold start would slow the rate alone, and flatter the ratio
    alone = rates(server, page)
    with dragging_class(server.port) as students:
        beside = rates(server, page)
    seen = {name: beside[name] / rate for name, rate in alone.items()}
    seen |= {f"{name} alone": rate for name, rate in alone.items()}
    return seen if page else seen | {"all": sum(students), "least": min(students)}


def one_run() -> dict[str, float]:
    with harness.classroom() as server:
        seen = compared(server, None)
        with harness.chromium() as browser:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            return seen | compared(server, page)


def main() -> int:
    report, seen = Report(), medians(one_run)
    print(f"Medians of {RUNS} runs, while {STUDENTS} students hold a drag:")
    for name in (f"{who}, {scene}" for who in ("Chromium", "client") for scene in SLIDERS):
        report.at_least(name, seen[name], 0.7, f"{seen[f'{name} alone']:.0f}/s alone")
    report.at_least(
        "a student's pictures a second, in the client's drags", seen["all"] / STUDENTS, 2
    )
    report.note("those of the student who got fewest", seen["least"])
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main())
