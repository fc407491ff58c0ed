"""The file that holds the rooms, and its format."""

import hashlib
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

FOLDER_VARIABLE = "REPLICABILITY_DATA"

# Entry i takes a file from format version i to i + 1. Add entries, and never edit one.
# Lists are JSON. Of a teacher's key and a phone's token, only the SHA-256 is kept.
MIGRATIONS = (
    """
    CREATE TABLE rooms (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        teacher TEXT NOT NULL UNIQUE,
        code TEXT NOT NULL UNIQUE,
        pass TEXT NOT NULL,  -- what the QR code holds beyond the code
        address TEXT NOT NULL,  -- that started it; empty for the server's own machine
        expires REAL NOT NULL,
        experiment INTEGER NOT NULL DEFAULT 0,  -- whether the phones show it
        poll TEXT  -- the one that they show: {id, question, options, closed, right}
    );
    CREATE TABLE phones (
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        token TEXT NOT NULL,
        number INTEGER NOT NULL,
        PRIMARY KEY (room, token),
        UNIQUE (room, number)
    );
    CREATE TABLE rounds (
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        number INTEGER NOT NULL,
        d INTEGER NOT NULL,
        epsilon REAL NOT NULL,
        delta REAL NOT NULL,
        truth TEXT NOT NULL,
        slide TEXT,
        middle TEXT NOT NULL,
        way TEXT NOT NULL DEFAULT 'raw',
        certificate INTEGER,
        draws INTEGER NOT NULL DEFAULT 0,
        revealed INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (room, number)
    );
    CREATE TABLE labs (
        arrival INTEGER PRIMARY KEY,
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        round INTEGER NOT NULL,
        name TEXT NOT NULL,  -- a phone's number, or S and a number
        source TEXT NOT NULL,
        removed INTEGER NOT NULL DEFAULT 0,
        tosses INTEGER NOT NULL,
        heads TEXT NOT NULL,
        longer_tosses INTEGER NOT NULL,
        longer_heads TEXT NOT NULL,
        history TEXT,  -- of a phone's tosses: {tosses, heads}
        UNIQUE (room, round, name)
    );
    CREATE TABLE votes (
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        poll TEXT NOT NULL,
        phone INTEGER NOT NULL,
        option INTEGER NOT NULL,
        PRIMARY KEY (room, poll, phone)
    );
    """,
    """
    ALTER TABLE rooms ADD COLUMN run INTEGER NOT NULL DEFAULT 0;  -- fresh starts of the lecture
    ALTER TABLE rooms ADD COLUMN stale INTEGER NOT NULL DEFAULT 0;  -- the last round before that
    ALTER TABLE rounds ADD COLUMN shows INTEGER NOT NULL DEFAULT 0;  -- changes of its way
    CREATE TABLE polls (  -- those that have votes
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        id TEXT NOT NULL,
        question TEXT NOT NULL,
        options TEXT NOT NULL,
        UNIQUE (room, id)
    );
    """,
    """
    ALTER TABLE polls ADD COLUMN run INTEGER;  -- of the lecture; NULL where it is not known
    ALTER TABLE rounds ADD COLUMN run INTEGER;
    UPDATE polls SET run = (SELECT run FROM rooms WHERE rooms.id = room AND run = 0);
    UPDATE rounds SET run = (SELECT run FROM rooms WHERE rooms.id = room AND stale < number);
    CREATE TABLE revealed (  -- the steps of the server's lecture whose answers a class has seen
        room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
        run INTEGER NOT NULL,
        step TEXT NOT NULL,
        PRIMARY KEY (room, run, step)
    );
    """,
)
_SWEEP_SECONDS = 1


def usual_path() -> Path:
    folder = os.environ.get(FOLDER_VARIABLE)
    usual = platformdirs.user_data_path("replicability-explorer", appauthor=False)
    return Path(folder or usual, "rooms.sqlite3")


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Database:
    """One thread uses it. A file that cannot be used is left as it is, and ValueError says why."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection: sqlite3.Connection | None = None
        self._swept = 0.0

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """What the block wrote outlives the process, once it has ended without an error."""
        try:
            db = self._connection = self._connection or self._open()
            if abs((now := time.time()) - self._swept) > _SWEEP_SECONDS:
                self._swept = now
                if db.execute("SELECT 1 FROM rooms WHERE expires <= ?", [now]).fetchall():
                    with db:
                        db.execute("DELETE FROM rooms WHERE expires <= ?", [now])
            with db:
                yield db
        except (sqlite3.Error, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
                reason = f"another server has it open. Stop that one, or set {FOLDER_VARIABLE}"
            raise ValueError(f"the server cannot use its {self._path.name}: {reason}") from None

    def _open(self) -> sqlite3.Connection:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        db = sqlite3.connect(self._path, timeout=0)
        try:
            # This process alone has the file from now on, so nothing ever waits for a lock.
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise ValueError(f"{self._path.name} was written by a newer version of the app")
            # With no flush at each commit: only a power cut can take the last ones back.
            db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
                "BEGIN EXCLUSIVE; COMMIT"
            )
            for reached, script in enumerate(MIGRATIONS[version:], version + 1):
                db.executescript(f"BEGIN; {script} PRAGMA user_version = {reached}; COMMIT")
        except Exception:
            db.close()
            raise
        db.row_factory = sqlite3.Row
        return db

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
