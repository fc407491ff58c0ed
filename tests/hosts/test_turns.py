"""Who is served next, by workers that the test finishes by hand."""

import asyncio
from collections import Counter
from concurrent.futures import Future

import pytest

from replicability_app.hosts.server import turns
from replicability_app.hosts.server.turns import Seat, Turns
from tests.hosts.client import run_async


class HeldWorker:
    """A job here is a name and a cost."""

    ready, name = True, None

    def start(self, warm=False):
        pass

    def submit(self, job, seconds, on_progress):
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
        workers, self.tasks = [HeldWorker() for _ in range(3 + helpers)], []
        self.own, self.reader, _, *self.helpers = workers
        monkeypatch.setenv(turns.PROCESSES_VARIABLE, str(len(workers)))
        monkeypatch.setattr(turns, "Worker", lambda humble: workers.pop(0))
        monkeypatch.setattr(turns, "_DRAGGING_SECONDS", 600)
        monkeypatch.setattr(turns, "_RECENT_SECONDS", 600)
        self.turns = Turns()
        self.turns.hire()

    async def hold(self, name, cost=0.01, seat=None, lectures=()):
        async def again_and_again(seat):
            while True:
                await self.turns.take(seat, (name, cost), lectures)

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


def test_slow_work_stays_in_the_worker_that_holds_it(run):
    async def scenario(hall):
        await hall.hold("plan", seat=Seat(worker=hall.helpers[1], settled=True))
        assert [await hall.helpers[1].finish() for _ in range(3)] == ["plan"] * 3
        assert hall.helpers[0].name is None

    run(scenario)


def test_until_the_helpers_are_ready_the_teachers_worker_does_their_work(run):
    async def scenario(hall):
        hall.helpers[0].ready = False
        await hall.hold("student")
        hall.helpers[0].ready = True
        assert (await hall.own.finish(), hall.helpers[0].name) == ("student", "student")

    run(scenario, 1)


@pytest.mark.parametrize("standing", [0, 1, 2])
def test_a_lecture_that_has_ever_been_slow_never_holds_up_a_picture(run, standing):
    async def scenario(hall):
        await hall.hold("slow", 5, Seat(standing), ["a text"])
        await hall.hold("again", 0.01, Seat(standing), ["a text"])
        for _ in range(4):
            assert [each.name for each in (hall.own, *hall.helpers)] == [None] * 3
            await hall.reader.finish()

    run(scenario)


def test_a_quick_lecture_is_then_served_like_any_page_and_the_teachers_at_once(run):
    async def scenario(hall):
        await hall.hold("student", lectures=["a text"])
        await hall.hold("teacher", seat=Seat(3), lectures=["another"])
        assert (await hall.reader.finish(), hall.own.name) == ("student", "teacher")
        assert (hall.reader.name, hall.helpers[0].name) == (None, "student")

    run(scenario)


@pytest.mark.parametrize("most", range(1, 7))
def test_the_setting_caps_the_processes(monkeypatch, most):
    made = []
    monkeypatch.setenv(turns.PROCESSES_VARIABLE, str(most))
    monkeypatch.setattr(turns, "Worker", lambda humble: made.append(HeldWorker()) or made[-1])
    Turns()
    assert len(made) == most


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv(turns.PROCESSES_VARIABLE, "0")
    with pytest.raises(ValueError, match="REPLICABILITY_PROCESSES must be a number from 1"):
        turns.most_processes()


def test_a_lecture_that_was_stopped_is_tried_once_however_many_bring_it(run):
    async def scenario(hall):
        tabs = [asyncio.create_task(hall.turns.take(Seat(), (n, 8), ["a text"])) for n in range(3)]
        await settle()
        hall.reader.name = None
        hall.reader.future.set_exception(ValueError("it was stopped"))
        refusals = await asyncio.gather(*tabs, return_exceptions=True)
        assert ([*map(str, refusals)], hall.reader.name) == (["it was stopped"] * 3, None)

    run(scenario)
