"""Who is served next, on lanes that the test finishes by hand; and a real helper process."""

import asyncio
import operator
import os
from collections import Counter
from concurrent.futures import Future
from contextlib import closing
from functools import partial

import pytest

from replicability_app.engine.request import Request
from replicability_app.hosts.server import turns
from replicability_app.hosts.server.frames import compute
from replicability_app.hosts.server.lanes import Helper
from replicability_app.hosts.server.turns import Seat, Turns
from tests.hosts.client import run_async


class HeldLane:
    """A job here is a name and a cost."""

    ready, name = True, None

    def submit(self, job):
        assert self.name is None
        (self.name, self.cost), self.future = job, Future()
        return self.future

    async def finish(self):
        name, self.name = self.name, None
        self.future.set_result((name, self.cost))
        await settle()
        return name


async def settle():
    for _ in range(8):
        await asyncio.sleep(0)


class Hall:
    def __init__(self, monkeypatch, helpers):
        self.own, self.helpers, self.tasks = HeldLane(), [HeldLane() for _ in range(helpers)], []
        monkeypatch.setattr(turns, "Lane", lambda: self.own)
        monkeypatch.setattr(turns, "_DRAGGING_SECONDS", 600)
        monkeypatch.setattr(turns, "_RECENT_SECONDS", 600)
        self.turns = Turns(lambda: self.helpers)
        self.turns.hire()

    async def hold(self, name, cost=0.01, seat=None):
        async def again_and_again(seat):
            while True:
                await self.turns.take(seat, (name, cost))

        self.tasks.append(asyncio.create_task(again_and_again(seat or Seat())))
        await settle()


@pytest.fixture
def run(monkeypatch):
    async def main(scenario, helpers):
        await scenario(Hall(monkeypatch, helpers))

    return lambda scenario, helpers=2: run_async(main(scenario, helpers))


def test_the_teacher_never_waits_for_a_student_and_is_left_a_core(run):
    async def scenario(hall):
        for number in range(20):
            await hall.hold(number)
        assert [lane.name for lane in (hall.own, *hall.helpers)] == [None, 0, 1]
        await hall.hold("teacher", seat=Seat(2))
        assert [await hall.own.finish() for _ in range(3)] == ["teacher"] * 3
        await hall.helpers[0].finish()
        assert [lane.name for lane in hall.helpers] == [None, 1]
        await hall.helpers[1].finish()
        assert [lane.name for lane in hall.helpers] == [2, None]

    run(scenario)


def test_students_get_equal_time_whatever_their_frames_cost(run):
    async def scenario(hall):
        costs = {"heavy": 0.1, "dearer": 0.02, **dict.fromkeys(range(18), 0.01)}
        for name, cost in costs.items():
            await hall.hold(name, cost)
        served = Counter([await hall.helpers[0].finish() for _ in range(1860)])
        seconds = [served[name] * cost for name, cost in costs.items()]
        assert seconds == pytest.approx([1] * 20, abs=0.11)

    run(scenario, 1)


def test_one_costly_frame_is_not_held_against_a_student_for_good(run):
    async def scenario(hall):
        def ask(name, seat, cost=0.01):
            hall.tasks.append(asyncio.create_task(hall.turns.take(seat, (name, cost))))
            return settle()

        seat, lane = Seat(), hall.helpers[0]
        await ask("costly", seat, 0.05)
        for number in range(30):  # the queue never empties
            await ask(number, Seat())
            await lane.finish()
        await ask("costly", seat)
        await ask("later", Seat())
        assert [await lane.finish() for _ in range(3)] == [29, "costly", "later"]

    run(scenario, 1)


def test_a_crowd_that_claims_to_be_the_teacher_is_not(run):
    async def scenario(hall):
        for number in range(10):
            await hall.hold(number, seat=Seat(1))
        first = [await hall.own.finish() for _ in range(turns.CROWD)]
        assert (first, hall.own.name) == ([0, 1, 2, 3], None)
        await hall.hold("teacher", seat=Seat(3))
        assert hall.own.name == "teacher"

    run(scenario)


def test_slow_work_stays_in_the_lane_that_holds_it(run):
    async def scenario(hall):
        await hall.hold("plan", seat=Seat(lane=hall.helpers[1], settled=True))
        assert [await hall.helpers[1].finish() for _ in range(3)] == ["plan"] * 3
        assert hall.helpers[0].name is None

    run(scenario)


def test_until_the_helpers_are_ready_the_server_does_their_work(run):
    async def scenario(hall):
        hall.helpers[0].ready = False
        await hall.hold("student")
        hall.helpers[0].ready = True
        assert (await hall.own.finish(), hall.helpers[0].name) == ("student", "student")

    run(scenario, 1)


def test_a_helper_computes_the_same_frames_and_is_replaced_if_it_dies():
    job = partial(compute, "home", Request({"d": "3"}, []), None, None, ())
    with closing(Helper()) as helper:
        first, _ = helper.submit(os.getpid).result()
        assert first != os.getpid() and helper.submit(job).result()[0] == job()
        assert helper.submit(partial(os.nice, 0)).result()[0] > os.nice(0) or os.nice(0) == 19
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            helper.submit(partial(operator.truediv, 1, 0)).result()
        helper.process.kill()
        assert helper.submit(job).result()[0] == job()
        assert helper.submit(os.getpid).result()[0] not in (first, os.getpid())
