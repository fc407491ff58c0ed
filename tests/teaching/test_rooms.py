"""What rooms keep, for how long, and how much."""

import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from replicability_app.hosts.server.classroom import Classroom
from replicability_app.teaching.rooms import limits, rates
from replicability_app.teaching.rooms.database import MIGRATIONS, Database
from replicability_app.teaching.rooms.snapshot import (
    Begin,
    Open,
    PhoneScreen,
    Poll,
    Restart,
    Resume,
    Setup,
    Simulate,
)

ROOT = Path(__file__).parents[2]
KEY, PLAN, CUE = "a" * 32, Setup(2, 0.1, 0.05), PhoneScreen(experiment=True)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rooms.sqlite3"


@pytest.fixture
def classroom(path):
    with closing(Database(path)) as database:
        yield Classroom(database, "http://127.0.0.1/join")


def started(classroom, key=KEY, address=""):
    classroom.direct(key, [Open(), Begin(1, PLAN, None)], CUE, address)
    return classroom.find(classroom.snapshot(key).invitation.code, "")


def test_a_file_of_format_version_one_opens_whole(path, classroom):
    """Never edit the frozen file. A new format adds a migration."""
    with closing(sqlite3.connect(path)) as db:
        db.executescript((ROOT / "tests/data/rooms_v1.sql").read_text("utf-8"))
    room = classroom.snapshot(KEY, most_rounds=None)
    assert (room.invitation.code, room.invitation.joined, room.votes) == ("BCDFG", 2, [0, 1])
    (first, labs), (second, _) = room.rounds
    assert (first.plan, first.way, first.certificate, first.revealed) == (PLAN, "certificate", 9, 1)
    assert (first.secret.truth.tolist(), second.secret.slide) == ([0.45, 0.5], None)
    assert list(
        zip(labs.names, labs.sources, labs.removed, labs.first.heads.tolist(), strict=True)
    ) == [
        ("1", "phone", False, [1580, 1741]),
        ("2", "typed", True, [3, 20]),
        ("S1", "simulated", False, [1602, 1760]),
    ]
    phone = classroom.phone(classroom.join(classroom.find("BCDFG-0123456789", ""), "1" * 32))
    assert (phone.lab, phone.task.estimate, phone.task.card.letter) == ("1", "0.25", "A")
    assert (phone.ballot.vote, phone.ballot.poll.right) == (1, [1])


@pytest.mark.parametrize(("run", "runs"), [(0, [0, 0, 0]), (2, [None, 2, None])])
def test_a_file_of_format_version_two_gets_the_runs_that_it_can_tell(path, classroom, run, runs):
    with closing(sqlite3.connect(path)) as db:
        db.executescript((ROOT / "tests/data/rooms_v1.sql").read_text("utf-8"))
        db.executescript(
            f"""{MIGRATIONS[1]} UPDATE rooms SET run = {run}, stale = {min(run, 1)};
            INSERT INTO polls SELECT id, 'p', 'Q', '["A"]' FROM rooms; PRAGMA user_version = 2;"""
        )
    room = classroom.snapshot(KEY, most_rounds=None)
    assert [*(each.run for each, _ in room.rounds), room.tallies[0].run] == runs


def test_an_answer_stays_revealed_to_the_class_that_saw_it_in_that_run(classroom):
    def shown(key, step, *commands):
        classroom.direct(key, commands, PhoneScreen(revealed=step), "")
        return classroom.student().revealed

    assert shown(KEY, "rehearsed") is None
    classroom.join(started(classroom), "1" * 32)
    assert (shown(KEY, "a"), shown(KEY, ""), shown(KEY, "b")) == ({"a"}, {"a"}, {"a", "b"})
    assert shown("b" * 32, "in another browser", Open()) == {"a", "b"}
    assert (shown(KEY, "", Restart(1)), shown(KEY, "", Resume(0, 0))) == (set(), {"a", "b"})


def test_a_newer_file_is_refused_and_left_alone(path, classroom):
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    before = path.read_bytes()
    with pytest.raises(ValueError, match="newer version"):
        classroom.snapshot(KEY)
    assert path.read_bytes() == before


def test_a_room_expires_a_day_after_the_teachers_last_action(path, classroom, monkeypatch):
    start = time.time()

    def after(hours):
        monkeypatch.setattr(time, "time", lambda: start + 3600 * hours)

    member = classroom.join(started(classroom), "1" * 32)
    after(23)
    classroom.direct(KEY, [Simulate(1, 10)], CUE, "")
    after(46)
    classroom.take(member, {"toss": 1})
    after(47.1)
    assert (classroom.phone(member), classroom.snapshot(KEY).invitation) == (None, None)
    with classroom._database.transaction() as db:
        for table in ("rooms", "phones", "rounds", "labs", "votes", "polls"):
            assert db.execute(f"SELECT * FROM {table}").fetchall() == []
    assert started(classroom) != member.room  # or a phone that slept would wake in another class


@pytest.mark.parametrize("hours", ["0", "soon", "nan"])
def test_a_bad_lifetime_is_named(monkeypatch, hours):
    monkeypatch.setenv(limits.HOURS_VARIABLE, hours)
    with pytest.raises(ValueError, match=limits.HOURS_VARIABLE):
        limits.lifetime()


def test_a_full_hall_refuses_newcomers_and_keeps_its_own(classroom):
    room = started(classroom)
    for number in range(limits.PHONES):
        classroom.take(classroom.join(room, f"{number:032x}"), {"toss": 1})
    with pytest.raises(ValueError, match="full, with 1,000 phones"):
        classroom.join(room, "f" * 32)
    assert classroom.join(room, f"{7:032x}").number == 8
    assert len(set(classroom.snapshot(KEY).rounds[0][1].names)) == 1000


def test_students_cannot_use_up_the_rooms_of_the_servers_own_machine(classroom):
    for number in range(limits.ROOMS_ELSEWHERE):
        started(classroom, f"{number:032x}", f"machine {number // limits.ROOMS_PER_ADDRESS}")
        if number == limits.ROOMS_PER_ADDRESS:
            with pytest.raises(ValueError, match="one machine may hold 10"):
                started(classroom, KEY, "machine 0")
    with pytest.raises(ValueError, match="200 classes"):
        started(classroom, KEY, "another")
    for number in range(limits.ROOMS_ELSEWHERE, limits.ROOMS):
        started(classroom, f"{number:032x}")
    with pytest.raises(ValueError, match="250 classes"):
        started(classroom)


def test_rounds_simulated_labs_and_polls_have_limits(classroom):
    member = classroom.join(started(classroom), "1" * 32)
    with pytest.raises(ValueError, match="200 simulated"):
        classroom.direct(KEY, [Simulate(1, 10), Simulate(1, 201)], CUE, "")
    assert not classroom.snapshot(KEY).rounds[0][1].names  # all or nothing
    with pytest.raises(ValueError, match="50 rounds"):
        for number in range(2, limits.ROUNDS + 2):
            classroom.direct(KEY, [Begin(number, PLAN, None)], CUE, "")
    assert classroom.snapshot(KEY).rounds[0][0].number == 50
    with pytest.raises(ValueError, match="200 polls"):
        for name in map(str, range(limits.POLLS + 1)):
            classroom.direct(KEY, [], PhoneScreen(poll=Poll(name, "?", ["a"], False, [])), "")
            classroom.take(member, {"vote": name, "option": 0})
    assert name == "200"


def test_wrong_codes_count_once_each_by_address_and_are_forgotten(monkeypatch):
    wrong, start = rates.RecentByAddress(2, 60), time.monotonic()
    for code in "aaa":
        wrong.add("one", code)
    assert not wrong.full("one")
    wrong.add("one", "b")
    assert wrong.full("one") and not wrong.full("two")
    monkeypatch.setattr(time, "monotonic", lambda: start + 70)
    assert not wrong.full("one")


def test_the_guide_states_every_limit():
    guide = (ROOT / "docs/class.md").read_text("utf-8").partition("## Limits")[2]
    stated = {int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", guide)}
    assert {value for value in vars(limits).values() if isinstance(value, int)} <= stated


def test_one_server_owns_a_data_folder_and_a_second_is_told_so_at_once(path, classroom):
    started(classroom)
    with closing(Database(path)) as second, pytest.raises(ValueError, match="another server"):
        Classroom(second, "").snapshot(KEY)
    assert classroom.snapshot(KEY).invitation
