"""A lecture in a live class: polls, and the experiment as a step."""

import base64
import json

import pytest

from tests.links import page_at
from tests.teaching.classroom import Teacher

TALK = """\
---
version: 2
---
## Which is larger?
scene: partition?d=4

### Ask
With d = {{d}} <b>coins</b>?
- [ ] $d+1$
  The hint.
- [x] $2^d$

### Answer
The secret answer.

### Notes
The secret notes.

## The experiment
scene: class?d=3

### Answer
The list has four.

## Goodbye
"""
OPEN = {"act": "open", "with": base64.b64encode(TALK.encode()).decode()}


@pytest.fixture
def port(classroom_server):
    return classroom_server.port


@pytest.fixture
def teacher(port):
    return Teacher(port, "lecture").ask(OPEN).act("invite")


def tally(teacher):
    return [
        option["votes"] for option in teacher.look().frame["parts"]["teaching/lesson.js"]["options"]
    ]


def test_phones_vote_then_see_the_tally_and_only_then_the_answer(teacher):
    phones = [teacher.phone().vote(option) for option in (0, 0, 1)]
    phones[1].vote(1).reconnect().vote(1)
    ballot = phones[0].now("ballot")
    assert "With d = 4 &lt;b&gt;coins" in ballot["poll"]["question"]
    assert (ballot["vote"], ballot["votes"], ballot["poll"]["right"]) == (0, [], [])
    assert (tally(teacher), teacher.invitation["voted"]) == ([None, None], 3)
    assert "none of the poll's choices" in phones[0].vote(2).refused

    assert tally(teacher.act("next")) == phones[0].now("ballot")["votes"] == [1, 2]
    assert not teacher.frame["parts"]["teaching/lesson.js"]["revealed"]
    assert phones[0].now("ballot")["poll"]["right"] == []
    assert phones[0].vote(1).refused == "that poll is closed"
    assert phones[0].vote(0).refused == ""  # as if it were sent again

    assert (
        tally(teacher.act("next")) == [1, 2]
        and teacher.frame["parts"]["teaching/lesson.js"]["revealed"]
    )
    assert phones[0].now("ballot")["poll"]["right"] == [1]
    assert not any(word in "".join(phones[0].heard) for word in ("secret", "hint"))


def test_votes_are_there_when_the_teacher_comes_back(teacher):
    phone = teacher.phone().vote(1)
    teacher.act("go", "goodbye")
    assert (phone.now("ballot"), phone.now("task")) == (None, None)
    assert tally(teacher.act("go", "which-is-larger").act("next")) == [0, 1]
    assert tally(teacher.act("back")) == [None, None]
    assert phone.vote(0).refused == ""


def test_a_handout_or_a_second_tab_does_not_move_the_phones(port, teacher):
    phone, asked = teacher.phone(), teacher.values
    assert teacher.ask({"act": "reveal"}, by_user=False).frame["parts"]["teaching/lesson.js"][
        "revealed"
    ]
    teacher.values = asked
    Teacher(port, "class", teacher.key).look()
    Teacher(port, "partition", teacher.key).ask({"set": {"d": "3"}})
    Teacher(port, "lecture").ask(OPEN).act("next")  # a student who has the file
    poll = phone.now("ballot")["poll"]
    assert (poll["closed"], poll["right"]) == (False, [])


def test_next_takes_the_experiment_through_its_steps_before_the_answer(teacher):
    phone = teacher.phone()
    assert "Nobody has tossed" in teacher.act("go", "the-experiment").act("next").frame["verdict"]
    assert len(phone.toss().heads) == 3
    titles = []
    for move in ("next", "next", "next", "next", "back", "back", "next", "next", "next"):
        teacher.act(move)
        titles.append((phone.now("task")["card"] or {}).get("title"))
    onward = ["On a grid", "On bricks", None, "With a certificate"]
    assert titles == [*onward, "On bricks", *onward]
    assert "true bias" in teacher.act("next").frame["verdict"]
    assert "true bias" in json.dumps(phone.now("task"))
    assert teacher.act("next").frame["verdict"] == "The list has four."
    assert teacher.act("next").values["step"] == "goodbye"
    assert phone.now("task") is None
    assert teacher.act("back").readout("labs") == "1"
    assert len(teacher.rows()) == 1


def test_an_earlier_trial_does_not_give_the_step_away(port, teacher):
    phone = teacher.phone()
    trial = Teacher(port, "class", teacher.key, d=3).press("start-class")
    phone.toss()
    trial.press("bricks", "reveal-truth")
    assert "and start" in teacher.act("take-phones").act("go", "the-experiment").frame["verdict"]
    assert phone.now("task") is None
    assert (teacher.act("next").readout("labs"), phone.now("task")["round"]) == ("0", 2)


def test_with_no_class_the_step_is_rehearsed():
    go, onward = {"act": "go", "with": "the-experiment"}, {"act": "next"}
    scene = page_at("lecture", OPEN, go, onward, onward)
    assert (scene.scene.way, scene.reveal) == ("bricks", False)
    assert page_at("lecture", OPEN, go, *[onward] * 6).reveal
