"""What the teacher's key can do to its room."""

import json
import secrets
import time
from dataclasses import asdict
from sqlite3 import Connection, Row

import numpy as np

from replicability_app.teaching.live_class import experiment
from replicability_app.teaching.rooms import limits, records
from replicability_app.teaching.rooms import snapshot as commands
from replicability_app.teaching.rooms.database import digest
from replicability_app.teaching.rooms.snapshot import Command, PhoneScreen, Round

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # they spell no word, and none looks like a digit
CODE_LENGTH = 5


def room_of(db: Connection, key: str) -> Row | None:
    room: Row | None = db.execute("SELECT * FROM rooms WHERE teacher = ?", [digest(key)]).fetchone()
    return room


def carry_out(db: Connection, key: str, command: Command, address: str) -> None:
    """`address` is the teacher's, and empty on the server's own machine."""
    room = room_of(db, key)
    if isinstance(command, commands.Open):
        return None if room else _open(db, key, address)
    if isinstance(command, commands.End):
        db.execute("DELETE FROM rooms WHERE teacher = ?", [digest(key)])
        return None
    if room is None:
        raise ValueError("this browser has no class. It may have ended, or expired")
    _keep(db, room["id"])
    if isinstance(command, commands.TakePhones):
        return None
    if isinstance(command, commands.Restart):
        last = records.latest(db, room["id"])
        query = "UPDATE rooms SET run = ?, stale = ? WHERE id = ? AND run < ?"
        db.execute(query, [command.run, last.number if last else 0, room["id"], command.run])
        return None
    if isinstance(command, commands.Resume):
        query = "UPDATE rooms SET run = ?, stale = ? WHERE id = ?"
        db.execute(query, [command.run, command.stale, room["id"]])
        return None
    if isinstance(command, commands.Begin):
        last = records.latest(db, room["id"])
        return _begin(db, room["id"], last.number if last else 0, command)
    round_ = records.running(db, room["id"], command.round)
    match command:
        case commands.Show(_, way):
            _set(db, room["id"], round_, way=way, shows=round_.shows + (way != round_.way))
            if way in experiment.CERTIFYING and not round_.draws:
                _draw(db, room["id"], round_)
        case commands.Draw(_, draws) if draws > round_.draws:
            _set(db, room["id"], round_, way="bits")
            _draw(db, room["id"], round_)
        case commands.Reveal():
            _set(db, room["id"], round_, revealed=1)
        case commands.Simulate(_, labs):
            _simulate(db, room["id"], round_, labs)
        case commands.Remove(_, names, removed):
            there = set(records.labs_of(db, room["id"], round_).names)
            db.executemany(
                "UPDATE labs SET removed = ? WHERE room = ? AND round = ? AND name = ?",
                ([removed, room["id"], round_.number, name] for name in there.intersection(names)),
            )
    return None


def follow(db: Connection, key: str, screen: PhoneScreen) -> None:
    """Have the phones show what the projector's scene asks for."""
    if not (room := room_of(db, key)):
        return
    if screen.revealed:
        row = [room["id"], room["run"], screen.revealed]
        db.execute("INSERT OR IGNORE INTO revealed VALUES (?, ?, ?)", row)
    if records.phone_screen_of(room) != screen:
        poll = screen.poll and json.dumps(asdict(screen.poll))
        query = "UPDATE rooms SET experiment = ?, poll = ? WHERE id = ?"
        db.execute(query, [screen.experiment, poll, room["id"]])
        _keep(db, room["id"])


def revealed_steps(db: Connection) -> frozenset[str] | None:
    """Return what the class of the server's own machine has been shown, if it has one. Of several,
    that with the most phones is the real one."""
    room = db.execute(
        """SELECT id, run FROM rooms WHERE address = ''
        ORDER BY (SELECT count(*) FROM phones WHERE room = id) DESC, id DESC"""
    ).fetchone()
    if room is None:
        return None
    rows = db.execute("SELECT step FROM revealed WHERE room = ? AND run = ?", tuple(room))
    return frozenset(step for (step,) in rows)


def _keep(db: Connection, room: int) -> None:
    db.execute("UPDATE rooms SET expires = ? WHERE id = ?", [time.time() + limits.lifetime(), room])


def _open(db: Connection, key: str, address: str) -> None:
    taken = dict(db.execute("SELECT code, address FROM rooms"))
    if len(taken) >= (most := limits.ROOMS_ELSEWHERE if address else limits.ROOMS):
        raise ValueError(f"this server holds {most} classes already, which is its limit")
    if address and list(taken.values()).count(address) >= limits.ROOMS_PER_ADDRESS:
        raise ValueError(f"one machine may hold {limits.ROOMS_PER_ADDRESS} classes. End one first")
    while (code := "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))) in taken:
        pass
    db.execute(
        "INSERT INTO rooms (teacher, code, pass, address, expires) VALUES (?, ?, ?, ?, ?)",
        [digest(key), code, secrets.token_hex(5), address, time.time() + limits.lifetime()],
    )


def _begin(db: Connection, room: int, last: int, command: commands.Begin) -> None:
    if command.round <= last:  # it was sent twice
        return
    if last >= limits.ROUNDS:
        raise ValueError(f"a class may have {limits.ROUNDS} rounds. Save it, and start another")
    plan = command.plan
    secret = experiment.secret_for(plan, command.truth, np.random.default_rng())
    points = (secret.truth, secret.slide, secret.middle)
    db.execute(
        """INSERT INTO rounds (room, number, d, epsilon, delta, truth, slide, middle, run)
        SELECT ?, ?, ?, ?, ?, ?, ?, ?, run FROM rooms WHERE id = ?""",
        [
            *(room, last + 1, plan.d, plan.epsilon, plan.delta),
            *(None if point is None else json.dumps(point.tolist()) for point in points),
            room,
        ],
    )


def _set(db: Connection, room: int, round_: Round, **columns: str | int) -> None:
    settings = ", ".join(f"{name} = ?" for name in columns)
    query = f"UPDATE rounds SET {settings} WHERE room = ? AND number = ?"
    db.execute(query, [*columns.values(), room, round_.number])


def _draw(db: Connection, room: int, round_: Round) -> None:
    certificate = secrets.randbits(experiment.certified(round_.plan).bits)
    _set(db, room, round_, certificate=certificate, draws=round_.draws + 1)


def _simulate(db: Connection, room: int, round_: Round, labs: int) -> None:
    if labs > limits.SIMULATED:
        raise ValueError(f"a round may have {limits.SIMULATED} simulated labs")
    there = records.labs_of(db, room, round_).sources.count("simulated")
    if labs > there:
        _, first, longer = experiment.toss(round_, labs - there, np.random.default_rng())
        names = [f"S{number}" for number in range(there + 1, labs + 1)]
        records.put_labs(db, room, round_, names, "simulated", (first, longer))
