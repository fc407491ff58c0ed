"""A live class, over the real protocol."""

import json
import os
import re
import signal
import time
from collections import Counter
from urllib.parse import urlsplit

import numpy as np
import psutil
import pytest

from benchmarks import harness
from replicability_app.hosts.server.sockets import make_room
from replicability_app.teaching.rooms import limits
from replicability_core import CertificateRounding, ListRounding, coins
from tests.hosts.client import fetch, handshake
from tests.teaching.classroom import Phone, Teacher

TRUTH = "0.31415926,0.65358979"


@pytest.fixture
def port(classroom_server):
    return classroom_server.port


@pytest.fixture
def teacher(port):
    return Teacher(port).press("start-class")


def test_a_round_gives_each_phone_the_answer_that_the_library_gives(teacher):
    phones = [teacher.phone().toss() for _ in range(12)]
    assert (teacher.readout("labs"), teacher.invitation["joined"]) == ("12", 12)
    heads = [phone.heads for phone in phones]
    expected = coins.estimate(ListRounding(2, epsilon=0.1), heads, tosses=3506).tolist()
    teacher.press("bricks")
    cards = [phone.now("task")["card"] for phone in phones]
    pairs = {
        (card["letter"], card["color"], *out) for card, out in zip(cards, expected, strict=True)
    }
    assert len(pairs) == len({card["letter"] for card in cards}) == len({*map(tuple, expected)})
    assert teacher.readout("answers") == str(len(pairs))
    marks = teacher.frame["panels"][0]["figure"]["marks"]
    piles = {text for mark in marks if mark["kind"] == "labels" for text in mark["texts"]}
    assert piles == {f"{a}: {n}" for a, n in Counter(card["letter"] for card in cards).items()}

    rows = teacher.press("certificate", "reveal-truth").rows()
    assert [[int(row[f"heads {i}"]) for i in (1, 2)] for row in rows] == heads
    assert [[float(row[f"bricks {i}"]) for i in (1, 2)] for row in rows] == expected
    rounding = CertificateRounding(2, epsilon=0.1, delta=0.05, certificate=int(rows[0]["r"]))
    for row, phone in zip(rows, phones, strict=True):
        longer = [int(row[f"heads with r {i}"]) for i in (1, 2)]
        answer = coins.estimate(rounding, longer, tosses=925_704)
        assert [float(row[f"certificate {i}"]) for i in (1, 2)] == pytest.approx(answer)
        assert phone.now("task")["card"]["letter"] == row["certificate letter"]


def test_no_truth_and_no_answer_reaches_a_phone_before_it_is_shown(port):
    teacher = Teacher(port, truth=TRUTH).press("start-class")
    phone = teacher.phone().toss()
    assert phone.told["task"]["card"] is None
    for way in ("grid", "bricks"):
        teacher.press(way)
        assert phone.hear()["phone"]["task"]["card"]["letter"] == "A"  # it came unasked
    assert "one answer" not in teacher.ask(teacher.change_of("certificate")).frame["verdict"]
    assert phone.hear()["phone"]["task"]["card"] is None  # the bits are still coming up
    teacher.ask(teacher.frame["parts"]["teaching/moves.js"]["then"])
    assert phone.hear()["phone"]["task"]["card"]["title"] == "With a certificate"
    estimate = phone.told["task"]["estimate"]
    assert not re.search(r"0\.\d", "".join(phone.heard).replace(estimate, ""))
    shown = json.dumps(teacher.look().frame)
    assert not any(sign in shown for sign in ("0.31415926", '"true-bias"', '"layer": "truth"'))
    assert teacher.rows()[0]["truth 1"] == ""
    shown = json.dumps(teacher.press("reveal-truth").frame)
    assert '"true-bias"' in shown and '"layer": "truth"' in shown
    assert phone.now("task")["truth"] == "The true bias is (0.3142, 0.6536)."
    assert teacher.rows()[0]["truth 1"] == "0.31415926"
    tab = Teacher(port, key=teacher.key).press("return", "new-round", "simulate", "reveal-truth")
    assert tab.rows()[-1]["truth 1"] == "0.31415926"  # a new round keeps it, from any tab


def test_only_the_key_controls_a_room_and_nothing_shown_holds_it(port, teacher):
    phone, invitation = teacher.phone().toss(), teacher.invitation
    page = fetch(port, urlsplit(invitation["link"]).path).body.decode()
    assert teacher.key not in json.dumps(teacher.frame) + "".join(phone.heard) + page
    # With the copied link, and even with a phone's own token for a key:
    other = Teacher(port, key=phone.token, **teacher.values)
    assert other.invitation is None
    for action, argument in [("show", [1, "grid"]), ("reveal-truth", 1), ("end", None)]:
        other.act(action, argument)
    assert "has no class" in other.act("remove", [1, "1"]).frame["notices"][0]
    assert "one of toss" in phone.say({"act": "show", "with": [1, "grid"]}).refused
    assert (teacher.readout("labs"), phone.now("task")["card"]) == ("1", None)
    assert {row["source"] for row in other.rows()} == {"simulated"}


def test_one_phone_is_one_lab_and_cannot_change_another(teacher):
    first, second = teacher.phone().toss(), teacher.phone()
    heads = first.heads
    assert first.toss().reconnect().toss().heads == teacher.phone(first.token).toss().heads == heads
    assert "already" in first.say({"counts": 1, "tosses": 10, "heads": [1, 2]}).refused
    second.say({"counts": 1, "tosses": 10, "heads": [1, 2], "lab": "1", "token": first.token})
    assert (first.heads, second.heads) == (heads, [1, 2])
    assert (teacher.readout("labs"), teacher.invitation["joined"]) == ("2", 2)


def test_an_order_that_comes_twice_or_late_adds_nothing(teacher):
    teacher.press("certificate")
    for change in [teacher.change_of(name) for name in ("simulate", "draw")]:
        once = teacher.ask(change).rows()
        assert teacher.ask(change).rows() == once
    late, again = teacher.change_of("grid"), teacher.change_of("new-round")
    phone = teacher.ask(again).ask(again).phone()
    assert phone.now("task")["round"] == 2
    assert teacher.ask(late).frame["notices"] == ["Nothing changed: that round is over."]
    assert phone.say({"toss": 1}).refused == "that round is over"
    assert teacher.readout("labs") == "0"
    assert len(teacher.rows()) == 10  # the first round is kept


@pytest.mark.parametrize(
    ("tosses", "heads", "cause"),
    [
        (0, [0, 0], "tosses must be a whole number from 1"),
        (10**10, [0, 0], "to 1,000,000,000"),
        ("ten", [1, 1], "tosses must be"),
        (10, [1], "2 in all"),
        (10, [1, 11], "coin 2's heads must be a whole number from 0 to 10"),
        (10, [-1, 1], "coin 1's"),
        (10, [1.5, 1], "coin 1's"),
        (10, [True, 1], "coin 1's"),
    ],
)
def test_bad_counts_are_refused_with_their_cause(teacher, tosses, heads, cause):
    phone = teacher.phone().say({"counts": 1, "tosses": tosses, "heads": heads})
    assert cause in phone.refused
    assert teacher.readout("labs") == "0"
    assert phone.toss().refused == ""


def test_typed_counts_are_told_their_worth_and_can_be_mended_until_rounded(teacher):
    phone = teacher.phone().say({"counts": 1, "tosses": 1000, "heads": [47, 560]})
    mended = {"counts": 1, "tosses": 1000, "heads": [470, 560]}
    task = phone.say(mended).told["task"]
    # 4·√(ln(80)/2000) is 0.1872
    assert task["estimate"] == "(0.47, 0.56)" and "can promise ε = 0.188" in task["notes"][0]
    assert "1 lab typed too few tosses" in teacher.press("bricks").frame["verdict"]
    assert phone.say(mended).refused == ""
    assert "already" in phone.say({**mended, "heads": [1, 1]}).refused
    assert "does not know their bias" in teacher.press("reveal-truth").frame["verdict"]
    assert "true bias" not in phone.heard[-1] + json.dumps(phone.now("task"))


def test_a_stray_can_be_removed_and_restored_and_no_letter_changes(teacher):
    stray = teacher.phone().say({"counts": 1, "tosses": 10, "heads": [0, 10]})
    honest = teacher.phone().toss()
    teacher.press("simulate", "bricks", "roll")
    (name, _, button), *_ = teacher.frame["panels"][1]["table"]["rows"]
    assert name == stray.told["lab"]
    assert teacher.ask(button["change"]).readout("labs") == "11"
    assert stray.toss().reconnect().now("task")["card"] is None
    assert honest.now("task")["card"]["letter"] == "B"
    assert teacher.press("remove-simulated").readout("labs") == "1"
    assert "Every lab has been removed" in teacher.act("remove", [1, "2"]).frame["verdict"]
    teacher.act("restore", [1, "2"])
    assert teacher.act("restore", [1, name]).readout("labs") == "2"
    kinds = Counter((row["source"], row["removed"]) for row in teacher.rows())
    assert kinds == {("typed", "0"): 1, ("phone", "0"): 1, ("simulated", "1"): 10}


def test_two_rooms_never_mix(port, teacher):
    other = Teacher(port, d=3).press("start-class")
    here = teacher.phone().toss()
    there = other.phone(here.token)
    assert there.told["task"]["history"] is None
    other.press("simulate", "grid")
    assert (len(there.toss().heads), here.now("task")["card"]) == (3, None)
    assert (teacher.readout("labs"), other.readout("labs")) == ("1", "11")
    other.press("ending", "end-class")
    assert (there.hear()["phone"], there.refused) == (None, "this class has ended")
    assert (other.invitation, len(here.heads)) == (None, 2)


def test_a_new_tab_opens_on_the_running_round_and_other_settings_start_the_next(port):
    first = Teacher(port, d=3, epsilon=0.2).press("start-class", "simulate")
    tab = Teacher(port, key=first.key)
    assert (tab.values["d"], tab.readout("labs")) == ("3", "10")
    tab.press("plan").ask({"set": {"d": "1"}})
    assert tab.press("return").readout("labs") == "10"
    tab.press("plan").ask({"set": {"d": "1"}}).press("start-class", "simulate")
    assert [(r["round"], r["heads 3"] == "") for r in tab.rows()[::10]] == [
        ("1", False),
        ("2", True),
    ]


def test_a_refused_start_keeps_the_bias_that_was_typed(teacher):
    for _ in range(limits.ROUNDS - 1):
        teacher.press("new-round")
    teacher.press("plan").ask({"set": {"truth": TRUTH}}, teacher.change_of("start-class"))
    assert "may have 50 rounds" in teacher.frame["notices"][0]
    assert teacher.values["truth"] == TRUTH


def test_the_projector_hears_of_a_toss_without_asking(teacher):
    phone = teacher.phone()
    teacher.look()
    phone.toss()
    assert json.loads(teacher.line.recv()) == {"changed": True}


@pytest.mark.parametrize("message", ["", "[", "[]", "7", '{"toss": "1"}', '{"vote": 1}'])
def test_a_malformed_message_gets_a_sentence(teacher, message):
    assert "a message is one of" in teacher.phone().say(message).refused


def test_a_phone_past_a_limit_is_told_so_and_closed(teacher):
    long = teacher.phone().say({"ping": "x" * limits.MESSAGE_BYTES})
    assert (long.told, long.refused) == (None, "a message may have at most 1,000 bytes")
    assert "32 hexadecimal" in teacher.phone("short").refused
    tabs = [teacher.phone(long.token) for _ in range(limits.CONNECTIONS_PER_PHONE + 1)]
    assert "Close its other tabs" in tabs[-1].refused
    eager = tabs[0]
    while eager.say({"ping": 1}).told:
        assert len(eager.heard) < 1000
    assert "50 messages in 10 seconds" in eager.refused


def test_another_sites_page_cannot_join(port, teacher):
    path = f"/stage/phone/{teacher.invitation['code']}"
    assert handshake(port, path, origin="http://elsewhere.invalid") == 403


@pytest.mark.slow
def test_a_hall_of_500_fits_where_a_process_starts_with_256_files():
    stingy = ("sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *harness.CLASSROOM)
    make_room()  # for the phones' own ends
    with harness.server(stingy) as server:
        teacher = Teacher(server.port).press("start-class")
        code = teacher.invitation["code"]
        phones = [Phone(server.port, code).say({"toss": 1}) for _ in range(500)]
        teacher.press("bricks")
        held = Counter(phone.hear()["phone"]["task"]["card"]["letter"] for phone in phones)
        assert held == Counter(row["bricks letter"] for row in teacher.rows())
        assert (sorted(held), teacher.readout("labs")) == (["A", "B", "C"], "500")


@pytest.mark.slow
def test_wrong_codes_shut_out_guessing_but_not_the_class():
    with harness.classroom() as server:
        teacher = Teacher(server.port).press("start-class")
        code, link = teacher.invitation["code"], teacher.invitation["link"]
        member = Phone(server.port, f"{code[:2]}%20{code[2:].lower()}").toss()
        assert "no class has this code" in Phone(server.port, f"{code}-0123456789").refused
        statuses = [fetch(server.port, f"/join/{n}").status for n in range(limits.WRONG_CODES)]
        assert statuses == [404] * (limits.WRONG_CODES - 1) + [429]
        assert "too many wrong codes" in teacher.phone().refused  # a right guess looks the same
        assert member.reconnect().told["lab"] == "1"
        assert Phone(server.port, link.rpartition("/")[2]).told["lab"] == "2"


@pytest.mark.slow
def test_a_killed_server_loses_nothing_and_leaves_no_helper(tmp_path):
    kept = {"REPLICABILITY_DATA": str(tmp_path)}
    with harness.classroom(kept) as server:
        teacher = Teacher(server.port).press("start-class")
        phones = [teacher.phone().toss() for _ in range(5)]
        late, before = teacher.phone(), teacher.press("certificate").rows()
        told, helpers = phones[0].now("task"), psutil.Process(server.pid).children()
        last = teacher.phone().toss().told["task"]["history"]["heads"][-1]
        os.kill(server.pid, signal.SIGKILL)
    deadline = time.monotonic() + 30
    while any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in helpers):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    with harness.server(harness.CLASSROOM, port=server.port, env=kept):
        teacher.reconnect()
        *rows, row = teacher.rows()
        assert (rows, [int(row["heads 1"]), int(row["heads 2"])]) == (before, last)
        assert phones[0].reconnect().toss().told["task"] == told
        assert np.shape(late.reconnect().toss().heads) == (2,)
        assert teacher.readout("labs") == "7"
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert teacher.key.encode() not in stored and late.token.encode() not in stored


@pytest.mark.slow
def test_a_damaged_file_is_left_alone_and_the_other_pages_work(tmp_path):
    (tmp_path / "rooms.sqlite3").write_text("not a database, but somebody's notes")
    with harness.classroom({"REPLICABILITY_DATA": str(tmp_path)}) as server:
        assert "cannot use its rooms.sqlite3" in Teacher(server.port).frame["notices"][0]
        assert "cannot use" in Phone(server.port, "BCDFG").refused
        assert Teacher(server.port, "partition").readout("cubes-met") == "3"
        assert Teacher(server.port, "lecture").act("next").frame["notices"] == []
    assert (tmp_path / "rooms.sqlite3").read_text() == "not a database, but somebody's notes"


@pytest.mark.slow
def test_without_the_flag_the_pages_say_how_and_nothing_is_stored(tmp_path):
    with harness.server(env={"REPLICABILITY_DATA": str(tmp_path)}) as server:
        teacher = Teacher(server.port)
        assert "replicability --classroom" in teacher.frame["verdict"]
        assert teacher.act("begin", 1).invitation is None
        assert "--classroom" in Phone(server.port, "BCDFG").refused
        assert len(psutil.Process(server.pid).children()) == 1  # and no helpers
    assert list(tmp_path.iterdir()) == []
