"""All that a phone is told. It comes whole each time, so one that slept has missed nothing.

Nothing here holds the truth, a letter, a tally or a right choice before the teacher has shown it.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from sqlite3 import Connection, Row

from replicability_app import text
from replicability_app.drawing.colors import Color, series
from replicability_app.scenes.shared.planning import supported
from replicability_app.teaching.live_class import experiment
from replicability_app.teaching.live_class.words import TITLES
from replicability_app.teaching.rooms import attending, limits, records
from replicability_app.teaching.rooms.attending import Member
from replicability_app.teaching.rooms.snapshot import Poll, Round, Setup
from replicability_core import coins


@dataclass(frozen=True)
class History:
    """The counts so far, at stops on the way. The last is the lab's report."""

    tosses: Sequence[int]
    heads: Sequence[Sequence[int]]


@dataclass(frozen=True)
class Card:
    """The lab's answer, to hold up."""

    title: str
    letter: str
    color: Color


@dataclass(frozen=True)
class Task:
    round: int
    d: int
    ask: str
    may_type: bool
    history: History | None = None
    estimate: str = ""
    notes: Sequence[str] = ()
    card: Card | None = None
    truth: str = ""


@dataclass(frozen=True)
class Ballot:
    poll: Poll
    vote: int | None
    votes: Sequence[int]  # none while the poll is open


@dataclass(frozen=True)
class Phone:
    code: str
    lab: str
    task: Task | None
    ballot: Ballot | None


def phone_of(db: Connection, member: Member) -> Phone | None:
    """Return None once the class has ended."""
    if (room := attending.room_of(db, member.room)) is None:
        return None
    screen, ballot = records.phone_screen_of(room), None
    if poll := screen.poll:
        votes = records.votes_of(db, member.room, poll) if poll.closed else []
        ballot = Ballot(poll, attending.vote_of(db, member, poll.id), votes)
    round_ = records.latest(db, member.room) if screen.experiment else None
    return Phone(room["code"], member.name, _task(db, member, round_) if round_ else None, ballot)


def _task(db: Connection, member: Member, round_: Round) -> Task:
    plan, lab = round_.plan, attending.lab_of(db, member, round_)
    what = "the coin" if plan.d == 1 else f"each of {plan.d} coins"
    ask = f"Toss {what} {text.count(experiment.tosses_for(plan)[0])} times."
    if lab is None:
        return Task(round_.number, plan.d, ask, True)
    heads, typed = json.loads(lab["heads"]), lab["source"] == "typed"
    notes, card = [_promise(plan, lab["tosses"])] if typed else [], None
    if lab["removed"]:
        notes.append("The teacher has taken your lab out of this round.")
    elif round_.way == "bits":
        notes.append("Watch the projector: the shared bits are being drawn.")
    elif round_.way != "raw":
        letter, output = _answer(db, member, round_)
        card = Card(TITLES[round_.way], text.letter(letter), series(letter))
        notes += _about(round_, lab, output)
    known = round_.revealed and not (typed and round_.secret.slide is not None)
    return Task(
        round_.number,
        plan.d,
        ask,
        attending.may_type(lab, round_),
        History([lab["tosses"]], [heads]) if typed else History(**json.loads(lab["history"])),
        text.vector((count / lab["tosses"] for count in heads), 4, plan.d),
        notes,
        card,
        f"The true bias is {text.vector(round_.secret.truth, 4, plan.d)}." if known else "",
    )


def _about(round_: Round, lab: Row, output: list[float]) -> list[str]:
    """A slid grid's answer would give the truth away, so numbers wait for the reveal."""
    notes = []
    needed = experiment.tosses_for(round_.plan)[1]
    if round_.way == "certificate" and lab["source"] == "phone":
        notes.append(f"For the certificate, you tossed on to {text.count(needed)}.")
    elif round_.way == "certificate" and lab["tosses"] < needed:
        notes.append(f"A certificate takes {text.count(needed)}, so it promises you nothing.")
    if round_.revealed:
        notes.append(f"Your letter stands for {text.vector(output, 4, len(output))}.")
    return notes


@dataclass
class _Rounded:
    """The labs of one step of one round that have been rounded so far."""

    answers: dict[str, tuple[int, list[float]]] = field(default_factory=dict)
    letters: dict[tuple[float, ...], int] = field(default_factory=dict)


@lru_cache(maxsize=limits.ROOMS)
def _rounded(*_: object) -> _Rounded:
    return _Rounded()


def _answer(db: Connection, member: Member, round_: Round) -> tuple[int, list[float]]:
    """Letters go by first appearance, so only the labs that have come since need rounding."""
    known = _rounded(db, member.room, round_.number, round_.way, round_.certificate, round_.shows)
    if member.name not in known.answers:
        labs = records.labs_of(db, member.room, round_, next(reversed(known.answers), ""))
        outputs = experiment.outcome_of(round_, labs, round_.way).outputs.tolist()
        for name, output in zip(labs.names, outputs, strict=True):
            known.answers[name] = (
                known.letters.setdefault(tuple(output), len(known.letters)),
                output,
            )
    return known.answers[member.name]


def _promise(plan: Setup, tosses: int) -> str:
    needed, own = experiment.tosses_for(plan)[0], text.counted(tosses, "toss", "tosses")
    if tosses >= needed:
        return f"With {own} per coin, bricks keep their promise of ε = {plan.epsilon:g}."
    least = coins.supported_epsilon(experiment.bricks(plan), tosses=tosses, delta=plan.delta)
    return (
        f"With {own} per coin, bricks can promise {supported(least)}. This round's "
        f"ε = {plan.epsilon:g} takes {text.count(needed)}, so your answer may be off the list."
    )
