"""The server's rooms, and who must hear when one of them changes."""

import asyncio
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from sqlite3 import Connection

from replicability_app.teaching.rooms import attending, limits, phone, records, teaching
from replicability_app.teaching.rooms.attending import Member
from replicability_app.teaching.rooms.database import Database, digest
from replicability_app.teaching.rooms.rates import RecentByAddress
from replicability_app.teaching.rooms.snapshot import Command, PhoneScreen, Room, Student

RELOAD_SECONDS = 5  # for which the phones wait for a tab that has gone


class _Gone:
    """Stands for such a tab."""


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
        self.requests = RecentByAddress(
            limits.MESSAGES, limits.MESSAGE_SECONDS
        )  # by a phone's token
        self.bells = Bells()
        self._followed: dict[str, object] = {}  # by a teacher's key, the tab that the phones follow

    def claim(self, key: str, tab: object, *, insisting: bool) -> bool:
        """Have the phones follow a tab, unless they follow another, and say whether they do."""
        before = self._followed.get(key)
        if insisting or before is None:
            self._followed[key] = tab
        if insisting and before not in (None, tab):
            self.bells.ring(digest(key))
        return self._followed[key] is tab

    def follows_another(self, key: str, tab: object) -> bool:
        return self._followed.get(key, tab) is not tab

    def release(self, tab: object) -> None:
        for key in [key for key, followed in self._followed.items() if followed is tab]:
            if isinstance(tab, _Gone):
                del self._followed[key]
                self.bells.ring(digest(key))
            else:
                gone = self._followed[key] = _Gone()
                asyncio.get_running_loop().call_later(RELOAD_SECONDS, self.release, gone)

    def resume(self, key: str, tab: object) -> None:
        """Take a newcomer for the tab that has just gone."""
        if isinstance(self._followed.get(key), _Gone):
            self._followed[key] = tab

    def student(self) -> Student:
        """Answers are kept back while the server's own machine has a class."""
        with suppress(ValueError), self._database.transaction() as db:
            return Student(teaching.revealed_steps(db))
        return Student()

    def teaches(self, key: str) -> bool:
        with self._database.transaction() as db:
            return teaching.room_of(db, key) is not None

    def snapshot(self, key: str, *, most_rounds: int | None = 1) -> Room:
        with self._database.transaction() as db:
            if not (room := teaching.room_of(db, key)):
                return Room()
            return records.snapshot(db, room, self._address, most_rounds=most_rounds)

    def direct(
        self, key: str, commands: Sequence[Command], screen: PhoneScreen, address: str
    ) -> bool:
        """Carry out all of a scene's commands or none, and say whether anything changed."""
        with self._database.transaction() as db:
            before, room = db.total_changes, teaching.room_of(db, key)
            for command in commands:
                teaching.carry_out(db, key, command, address)
            teaching.follow(db, key, screen)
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
