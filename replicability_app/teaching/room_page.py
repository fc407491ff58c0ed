"""A page that can run a live class."""

from typing import Any, ClassVar, Self

from replicability_app.engine.actions import action
from replicability_app.engine.page import Page
from replicability_app.engine.scene import Scene
from replicability_app.teaching.rooms.snapshot import (
    Command,
    PhoneScreen,
    Room,
    Student,
    TakePhones,
)


class RoomPage(Page):
    """The host gives it a snapshot of the visitor's room, and carries out its commands."""

    uses_room: ClassVar[bool] = True
    room: Room | None = None
    student: Student | None = None
    commands: tuple[Command, ...] = ()

    def in_room(self, room: Room | None) -> Self:
        """Return this page in a room, with no command waiting."""
        inner = self.inner.in_room(room) if isinstance(self.inner, RoomPage) else self.inner
        return self._copy(inner=inner, room=room, commands=())

    def seen_by(self, student: Student | None) -> Self:
        return self._copy(student=student)

    @action("take-phones")
    def take_phones(self) -> Self:
        return self.commanding(TakePhones())

    def commanding(self, *commands: Command) -> Self:
        return self._copy(commands=(*self.commands, *commands))

    def holding(self, inner: Scene[Any] | Page, **own: Any) -> Self:
        """A page inside shares the room, and its commands become this one's."""
        if isinstance(inner, RoomPage):
            return super().holding(inner.in_room(self.room), **own).commanding(*inner.commands)
        return super().holding(inner, **own)

    def phone_screen(self) -> PhoneScreen:
        return self.inner.phone_screen() if isinstance(self.inner, RoomPage) else PhoneScreen()
