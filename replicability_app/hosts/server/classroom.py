"""The server's rooms, and who must hear when one of them changes."""

import asyncio
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from sqlite3 import Connection

from replicability_app.engine.room import Cue, Order, Room
from replicability_app.rooms import attending, limits, phone, records, teaching
from replicability_app.rooms.attending import Member
from replicability_app.rooms.database import Database
from replicability_app.rooms.rates import RecentByAddress


class TooManyWrongCodesError(ValueError):
    pass


class Bells:
    """Events by topic. A topic is kept only while something listens to it."""

    def __init__(self) -> None:
        self._events: dict[Hashable, list[asyncio.Event]] = {}

    @contextmanager
    def listening(self, event: asyncio.Event, *topics: Hashable) -> Iterator[None]:
        for topic in topics:
            self._events.setdefault(topic, []).append(event)
        try:
            yield
        finally:
            for topic in topics:
                self._events[topic].remove(event)
                if not self._events[topic]:
                    del self._events[topic]

    def listeners(self, topic: Hashable) -> int:
        return len(self._events.get(topic, ()))

    def ring(self, topic: Hashable) -> None:
        for event in self._events.get(topic, ()):
            event.set()


class Classroom:
    """Topics of its `bells`: a key's digest for the projectors, a room's id for all of its phones,
    and a member for one. Each method raises ValueError with what a person should be told."""

    def __init__(self, database: Database, address: str) -> None:
        """`address` is where phones join."""
        self._database, self._address = database, address
        self._wrong = RecentByAddress(limits.WRONG_CODES, limits.WRONG_CODE_SECONDS)
        self.bells = Bells()

    def teaches(self, key: str) -> bool:
        with self._database.transaction() as db:
            return teaching.room_of(db, key) is not None

    def snapshot(self, key: str, *, whole: bool = False) -> Room:
        with self._database.transaction() as db:
            room = teaching.room_of(db, key)
            return records.snapshot(db, room, self._address, whole=whole) if room else Room()

    def direct(self, key: str, orders: Sequence[Order], cue: Cue, address: str) -> bool:
        """Carry out all of a scene's orders or none, and say whether anything changed."""
        with self._database.transaction() as db:
            before, room = db.total_changes, teaching.room_of(db, key)
            for order in orders:
                teaching.carry_out(db, key, order, address)
            teaching.follow(db, key, cue)
            changed, room = db.total_changes > before, room or teaching.room_of(db, key)
        if changed and room:
            self.bells.ring(room["teacher"])
            self.bells.ring(room["id"])
        return changed

    def find(self, code: str, address: str, token: str = "") -> int:
        """Return the room that a code names. After too many wrong ones, an address learns nothing
        more of codes. Its phones that have joined, or that scan the QR code, still get in."""
        with self._database.transaction() as db:
            room, scanned = attending.find(db, code)
            if room and (scanned or attending.member_of(db, room, token)):
                return room
        if self._wrong.full(address):
            raise TooManyWrongCodesError(
                "too many wrong codes came from your address. Scan the QR code, or wait a minute"
            )
        if room is None:
            self._wrong.add(address, code[:40])
            raise ValueError("no class has this code. Check it on the projector")
        return room

    def join(self, room: int, token: str) -> Member:
        with self._as_phone(room) as db:
            return attending.join(db, room, token)

    def take(self, member: Member, message: object) -> None:
        with self._as_phone(member.room, member) as db:
            attending.take(db, member, message)

    def phone(self, member: Member) -> phone.Phone | None:
        with self._database.transaction() as db:
            return phone.phone_of(db, member)

    @contextmanager
    def _as_phone(self, room: int, *topics: Hashable) -> Iterator[Connection]:
        with self._database.transaction() as db:
            if (row := attending.room_of(db, room)) is None:
                raise ValueError("this class has ended")
            before = db.total_changes
            yield db
        if db.total_changes > before:
            for topic in (row["teacher"], *topics):
                self.bells.ring(topic)
