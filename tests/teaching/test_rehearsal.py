"""A class that is used twice: after a rehearsal, from a second tab, and by a curious student."""

import json

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from replicability_app.engine.links import resolve
from replicability_app.hosts.catalog import all_pages
from replicability_app.teaching.lectures.page import LEFT_OPEN
from replicability_app.teaching.rooms.snapshot import Invitation, Room
from tests.hosts.client import fetch
from tests.teaching.classroom import Teacher
from tests.teaching.lectures import opening
from tests.teaching.test_polls import OPEN, tally


@pytest.fixture
def teacher(classroom_server):
    return Teacher(classroom_server.port, "lecture").ask(OPEN).act("invite")


def test_a_fresh_start_leaves_nothing_of_the_rehearsal(teacher):
    trial = teacher.phone().vote(0)
    teacher.act("next").act("go", "the-experiment").act("next")
    trial.toss()
    teacher.act("restart")
    ballot = trial.now("ballot")
    assert (ballot["poll"]["closed"], ballot["vote"]) == (False, None)
    teacher.phone().vote(1)
    assert tally(teacher.act("next")) == [0, 1]
    assert "and start" in teacher.act("go", "the-experiment").frame["verdict"]


def test_going_to_a_poll_opens_it(teacher):
    phone = teacher.phone()
    teacher.act("next").act("go", "which-is-larger")
    assert phone.vote(1).refused == ""


def test_the_presenting_tab_keeps_the_phones_until_another_takes_them(teacher):
    phone = teacher.phone()
    second = Teacher(teacher.port, "lecture", teacher.key).ask(OPEN).act("go", "goodbye")
    assert phone.now("ballot") and second.invitation["elsewhere"]
    second.act("take-phones")
    assert phone.now("ballot") is None
    assert "Take the phones" in teacher.look().frame["verdict"]


def test_the_votes_are_in_the_csv(teacher):
    teacher.phone().vote(1)
    rows = Teacher(teacher.port, "class", teacher.key).rows()
    assert [row["votes"] for row in rows] == ["0", "1"]


def test_a_phone_can_vote_by_plain_requests(teacher):
    def post(message):
        body = json.dumps({"token": "c" * 32, "message": message})
        return json.loads(fetch(teacher.port, f"/stage/phone/{code}", body).body)

    code = teacher.invitation["code"]
    poll = post({"ping": 1})["phone"]["ballot"]["poll"]["id"]
    assert post({"vote": poll, "option": 1})["phone"]["ballot"]["vote"] == 1
    assert "at most" in post({"ping": "x" * 100_000})["refused"]
    assert any("too many" in post({"ping": 1})["refused"] for _ in range(60))


def test_saved_votes_say_which_run_was_the_rehearsal(teacher):
    phone = teacher.phone().vote(0)
    teacher.act("go", "the-experiment").act("next")
    phone.toss()
    teacher.act("restart")
    phone.vote(1)
    rows = [
        (r["round"], r["votes"], r["run"], r["rehearsal"]) for r in teacher.act("go", "end").rows()
    ]
    rehearsed = [("1", "", "1", "1"), ("", "1", "1", "1"), ("", "0", "1", "1")]
    assert rows == [*rehearsed, ("", "0", "2", "0"), ("", "1", "2", "0")]


@pytest.mark.parametrize("clicks", [1, 2])
def test_start_afresh_can_be_undone_and_done_again(teacher, clicks):
    phone = teacher.phone().vote(1)
    teacher.act("next").ask({"set": {"radius": "0.02"}})
    for _ in range(clicks):
        teacher.act("restart")
    phone.vote(0)
    assert (
        tally(teacher.act("resume", False).act("resume", False)) == [0, 1]
        and teacher.values["radius"] == "0.02"
    )
    assert phone.now("ballot")["vote"] == 1
    assert tally(teacher.act("resume", True).act("next")) == [1, 0]
    assert tally(teacher.act("resume", False).act("restart").act("next")) == [None, None]


def test_a_fresh_start_stops_the_round_of_a_first_step(classroom_server):
    teacher = (
        Teacher(classroom_server.port, "lecture").ask(opening("## A\nscene: class")).act("invite")
    )
    phone = teacher.act("next").phone().toss()
    assert "and start" in teacher.act("restart").frame["verdict"] and phone.now("task") is None
    assert teacher.act("resume", False).readout("labs") == "1" and phone.now("task")["round"] == 1


def test_each_class_step_keeps_its_own_round(classroom_server):
    text = "## Two\nscene: class?d=2\n### Answer\nA\n## Five\nscene: class?d=5\n### Answer\nB"
    teacher = Teacher(classroom_server.port, "lecture").ask(opening(text)).act("invite")
    phone = teacher.phone()
    teacher.act("next")
    phone.toss()
    teacher.act("go", "five").act("next")
    phone.toss(), teacher.phone().toss()
    for move in ("back", "back", "next"):
        assert (teacher.act(move).values["step"], teacher.values["d"]) == ("two", "2")
        assert (teacher.readout("labs"), phone.now("task")) == ("1", None)
    assert (teacher.act("next").values["d"], teacher.readout("labs")) == ("5", "2")
    assert (phone.now("task")["round"], phone.now("task")["card"]) == (2, None)


def test_no_vote_is_lost_and_none_outlasts_a_fresh_start(teacher):
    phones = [teacher.phone() for _ in range(3)]

    class Voting(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.start_afresh()

        @rule()
        def start_afresh(self):
            teacher.act("restart")
            self.votes = {}

        @rule(phone=st.sampled_from(range(3)), option=st.integers(0, 1))
        def vote(self, phone, option):
            if phones[phone].now("ballot") and not phones[phone].vote(option).refused:
                self.votes[phone] = option

        @rule(move=st.sampled_from(["next", "back"]))
        def click(self, move):
            teacher.act(move)

        @rule(step=st.sampled_from(["which-is-larger", "goodbye"]))
        def jump(self, step):
            teacher.act("go", step)

        @invariant()
        def each_phone_has_its_own_vote(self):
            for number, phone in enumerate(phones):
                phone.line.close()
                phone.reconnect()
                if ballot := phone.now("ballot"):
                    assert ballot["vote"] == self.votes.get(number)

    run_state_machine_as_test(Voting, settings=settings(max_examples=5, stateful_step_count=12))


def test_a_reloaded_tab_keeps_the_phones(teacher):
    phone = teacher.phone()
    second = Teacher(teacher.port, "lecture", teacher.key).ask(OPEN).act("go", "goodbye")
    teacher.line.close()
    assert second.invitation["elsewhere"]
    teacher.reconnect()
    assert second.invitation["elsewhere"] and not teacher.invitation["elsewhere"]
    assert phone.now("ballot")


def test_a_second_tab_cannot_clear_the_poll_that_the_first_is_running(teacher):
    teacher.phone().vote(1)
    second = Teacher(teacher.port, "lecture", teacher.key).ask(OPEN).act("restart")
    assert "Take the phones" in second.frame["notices"][0]
    assert tally(teacher.act("next")) == [0, 1]
    assert [row["votes"] for row in teacher.act("go", "end").rows()] == ["0", "1"]


def test_a_lecture_opened_over_a_rehearsal_says_so_once():
    lecture = all_pages()["lecture"].in_room(Room(Invitation("", "", "BCDFG", joined=1)))
    page, _ = resolve(lecture, {})
    assert page.view().notices == [LEFT_OPEN]
    assert resolve(lecture, page.texts())[0].view().notices == []
