"""What a phone can do: join, report once a round, and vote. Doing any twice changes nothing."""

import json
import secrets
from dataclasses import dataclass
from sqlite3 import Connection, Row
from typing import Any

import numpy as np

from replicability_app.teaching.live_class import experiment
from replicability_app.teaching.rooms import limits, records
from replicability_app.teaching.rooms.database import digest
from replicability_app.teaching.rooms.snapshot import Counts, Round


@dataclass(frozen=True)
class Member:
    room: int
    number: int

    @property
    def name(self) -> str:
        return str(self.number)


def find(db: Connection, typed: str) -> tuple[int | None, bool]:
    """Return the room that a code names, and whether it came with the QR code's long pass."""
    squeezed = "".join(filter(str.isalnum, typed)).upper()
    query = "SELECT id, code, pass FROM rooms WHERE code = substr(?, 1, length(code))"
    if room := db.execute(query, [squeezed]).fetchone():
        rest = squeezed.removeprefix(room["code"]).lower().encode()
        if not rest or secrets.compare_digest(rest, room["pass"].encode()):
            return room["id"], bool(rest)
    return None, False


def member_of(db: Connection, room: int, token: str) -> Member | None:
    query = "SELECT number FROM phones WHERE room = ? AND token = ?"
    row = db.execute(query, [room, digest(token)]).fetchone()
    return Member(room, row["number"]) if row else None


def join(db: Connection, room: int, token: str) -> Member:
    if known := member_of(db, room, token):
        return known
    if (number := records.joined(db, room) + 1) > limits.PHONES:
        raise ValueError(f"this class is full, with {limits.PHONES:,} phones")
    db.execute("INSERT INTO phones VALUES (?, ?, ?)", [room, digest(token), number])
    return Member(room, number)


def room_of(db: Connection, room: int) -> Row | None:
    row: Row | None = db.execute("SELECT * FROM rooms WHERE id = ?", [room]).fetchone()
    return row


def lab_of(db: Connection, member: Member, round_: Round) -> Row | None:
    query = "SELECT * FROM labs WHERE room = ? AND round = ? AND name = ?"
    lab: Row | None = db.execute(query, [member.room, round_.number, member.name]).fetchone()
    return lab


def may_type(lab: Row | None, round_: Round) -> bool:
    """A typing error can be mended until the rounding is shown. Tosses cannot be had again."""
    return lab is None or (lab["source"] == "typed" and round_.way == "raw" and not round_.revealed)


def take(db: Connection, member: Member, message: object) -> None:
    """Carry out a phone's message, or raise ValueError."""
    match message:
        case {"toss": int(number)}:
            _toss(db, member, records.running(db, member.room, number))
        case {"counts": int(number), "tosses": tosses, "heads": list(heads)}:
            _count(db, member, records.running(db, member.room, number), tosses, heads)
        case {"vote": str(poll), "option": int(option)}:
            _vote(db, member, poll, option)
        case {"ping": _}:
            pass
        case _:
            raise ValueError("a message is one of toss, counts, vote and ping")


def _toss(db: Connection, member: Member, round_: Round) -> None:
    """The coins are tossed here, since no phone may know their bias."""
    if lab_of(db, member, round_):
        return
    rng = np.random.default_rng()
    runs, first, longer = experiment.toss(round_, 1, rng)
    tosses, heads = runs.history(0, rng=rng)
    history = json.dumps({"tosses": tosses.tolist(), "heads": heads.tolist()})
    records.put_labs(db, member.room, round_, [member.name], "phone", (first, longer), history)


def _count(db: Connection, member: Member, round_: Round, tosses: Any, heads: list[Any]) -> None:
    if type(tosses) is not int or not 1 <= tosses <= limits.TYPED_TOSSES:
        raise ValueError(f"the tosses must be a whole number from 1 to {limits.TYPED_TOSSES:,}")
    if len(heads) != round_.plan.d:
        raise ValueError(f"this round takes one count for each coin, {round_.plan.d} in all")
    for coin, count in enumerate(heads, 1):
        if type(count) is not int or not 0 <= count <= tosses:
            raise ValueError(f"coin {coin}'s heads must be a whole number from 0 to {tosses:,}")
    lab = lab_of(db, member, round_)
    if lab and (lab["tosses"], json.loads(lab["heads"])) == (tosses, heads):
        return
    if not may_type(lab, round_):
        raise ValueError("your lab has reported in this round already")
    counts = Counts(np.array([tosses]), np.array([heads]))
    records.put_labs(db, member.room, round_, [member.name], "typed", (counts, counts))


def vote_of(db: Connection, member: Member, poll: str) -> int | None:
    query = "SELECT option FROM votes WHERE room = ? AND poll = ? AND phone = ?"
    row = db.execute(query, [member.room, poll, member.number]).fetchone()
    return int(row["option"]) if row else None


def _vote(db: Connection, member: Member, name: str, option: int) -> None:
    if vote_of(db, member, name) == option:
        return
    room = room_of(db, member.room)
    poll = records.phone_screen_of(room).poll if room else None
    if poll is None or poll.id != name or poll.closed:
        raise ValueError("that poll is closed")
    if option not in range(len(poll.options)):
        raise ValueError("that is none of the poll's choices")
    asked = "SELECT 1 FROM votes WHERE room = ? AND poll = ?"
    polls = "SELECT count(DISTINCT poll) FROM votes WHERE room = ?"
    first = not db.execute(asked, [member.room, name]).fetchone()
    if first and db.execute(polls, [member.room]).fetchone()[0] >= limits.POLLS:
        raise ValueError(f"a class may have {limits.POLLS} polls")
    words = [member.room, name, poll.question, json.dumps(poll.options), member.room]
    db.execute("INSERT OR IGNORE INTO polls SELECT ?, ?, ?, ?, run FROM rooms WHERE id = ?", words)
    db.execute("REPLACE INTO votes VALUES (?, ?, ?, ?)", [member.room, name, member.number, option])
