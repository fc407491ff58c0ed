"""Between the database's rows and what a scene is handed."""

import json
from collections.abc import Iterator
from sqlite3 import Connection, Row

import numpy as np

from replicability_app import json_text
from replicability_app.markup.html import plain
from replicability_app.teaching.rooms.snapshot import (
    Counts,
    Invitation,
    PhoneScreen,
    Poll,
    Room,
    Roster,
    Round,
    Secret,
    Setup,
    Source,
    Tally,
)

_LAST_RUN = """SELECT max(run) FROM (SELECT :run AS run
    UNION SELECT run FROM polls WHERE room = :room UNION SELECT run FROM rounds WHERE room = :room)
"""


def snapshot(db: Connection, room: Row, address: str, *, most_rounds: int | None = 1) -> Room:
    """`address` is where phones join. With no `most_rounds`, it has all that a download needs."""
    code, poll = room["code"], phone_screen_of(room).poll
    link, votes = f"{address}/{code}-{room['pass']}", votes_of(db, room["id"], poll) if poll else ()
    voted = sum(votes) if poll and not poll.closed else None
    return Room(
        Invitation(link, address, code, joined(db, room["id"]), voted),
        [(each, labs_of(db, room["id"], each)) for each in rounds(db, room["id"], most_rounds)],
        poll.id if poll else "",
        votes,
        room["run"],
        room["stale"],
        db.execute(_LAST_RUN, {"room": room["id"], "run": room["run"]}).fetchone()[0],
        () if most_rounds else list(_tallies(db, room["id"])),
    )


def _tallies(db: Connection, room: int) -> Iterator[Tally]:
    for row in db.execute("SELECT * FROM polls WHERE room = ? ORDER BY rowid", [room]).fetchall():
        poll = Poll(row["id"], row["question"], json.loads(row["options"]), True, ())
        for option, votes in zip(poll.options, votes_of(db, room, poll), strict=True):
            yield Tally(plain(poll.question), plain(option), votes, row["run"])


def joined(db: Connection, room: int) -> int:
    return int(db.execute("SELECT count(*) FROM phones WHERE room = ?", [room]).fetchone()[0])


def phone_screen_of(room: Row) -> PhoneScreen:
    return PhoneScreen(bool(room["experiment"]), room["poll"] and Poll(**json.loads(room["poll"])))


def votes_of(db: Connection, room: int, poll: Poll) -> list[int]:
    query = "SELECT option, count(*) FROM votes WHERE room = ? AND poll = ? GROUP BY option"
    counts = dict(db.execute(query, [room, poll.id]))
    return [counts.get(option, 0) for option in range(len(poll.options))]


def rounds(db: Connection, room: int, most: int | None = 1) -> list[Round]:
    query = "SELECT * FROM rounds WHERE room = ? ORDER BY number DESC LIMIT ?"
    return [_round(row) for row in db.execute(query, [room, most or -1])][::-1]


def latest(db: Connection, room: int) -> Round | None:
    return next(iter(rounds(db, room)), None)


def running(db: Connection, room: int, number: int) -> Round:
    """Return the round that a message names, unless it came too late."""
    round_ = latest(db, room)
    if round_ is None or round_.number != number:
        raise ValueError("that round is over")
    return round_


def _round(row: Row) -> Round:
    truth, middle = (np.array(json.loads(row[name]), float) for name in ("truth", "middle"))
    slide = row["slide"] and np.array(json.loads(row["slide"]), float)
    return Round(
        row["number"],
        Setup(row["d"], row["epsilon"], row["delta"]),
        Secret(truth, slide, middle),
        row["way"],
        row["certificate"],
        row["draws"],
        bool(row["revealed"]),
        row["shows"],
        row["run"],
    )


def labs_of(db: Connection, room: int, round_: Round, after: str = "") -> Roster:
    """Return the labs in their order of arrival: all, or those that came `after` a named one."""
    rows = db.execute(
        """SELECT name, source, removed, tosses, heads, longer_tosses, longer_heads FROM labs
        WHERE room = :room AND round = :round AND arrival > coalesce(
            (SELECT arrival FROM labs WHERE room = :room AND round = :round AND name = :after), 0
        ) ORDER BY arrival""",
        {"room": room, "round": round_.number, "after": after},
    ).fetchall()
    names, sources, removed, *columns = zip(*rows, strict=True) if rows else [()] * 7

    def counts(tosses: tuple[int, ...], heads: tuple[str, ...]) -> Counts:
        table = np.array(json_text.read(f"[{','.join(heads)}]"), np.int64)
        return Counts(np.array(tosses, np.int64), table.reshape(-1, round_.plan.d))

    return Roster(
        names, sources, np.array(removed, bool), counts(*columns[:2]), counts(*columns[2:])
    )


def put_labs(
    db: Connection,
    room: int,
    round_: Round,
    names: list[str],
    source: Source,
    counts: tuple[Counts, Counts],
    history: str | None = None,
) -> None:
    """A lab that is there already gets the new counts, and keeps its place."""
    for i, name in enumerate(names):
        cells = [c for k in counts for c in (int(k.tosses[i]), json.dumps(k.heads[i].tolist()))]
        db.execute(
            """INSERT INTO labs
                (room, round, name, source, tosses, heads, longer_tosses, longer_heads, history)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (room, round, name) DO UPDATE SET
                tosses = excluded.tosses, longer_tosses = excluded.longer_tosses,
                heads = excluded.heads, longer_heads = excluded.longer_heads""",
            [room, round_.number, name, source, *cells, history],
        )
