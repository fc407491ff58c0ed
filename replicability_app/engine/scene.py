"""A scene is its settings, and a pure function from them to a view."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, Self
from urllib.parse import urlencode

from replicability_app.engine.room import Cue, Order, Room
from replicability_app.engine.settings import Pinned, Setting
from replicability_app.engine.view import View


class Scene(ABC):
    name: ClassVar[str]
    lasting: ClassVar[bool] = False  # the browser keeps its settings after the tab is closed
    # What a stored link means by leaving out a newer setting, where that is not the default.
    unstated: ClassVar[Mapping[str, str]] = {}
    attends: ClassVar[bool] = False  # a host that runs classes hands it the visitor's room

    room: Room | None = None
    orders: tuple[Order, ...] = ()  # what its actions have asked of that room

    pinned = Pinned("The pinned settings", "")

    def __init__(self, **values: Any) -> None:
        """A value that a link could not hold raises ValueError, as it would be refused there."""
        defaults = {name: setting.default for name, setting in self.declared().items()}
        self.values: Mapping[str, Any] = defaults | self._checked(values, defaults)

    @classmethod
    @cache
    def declared(cls) -> Mapping[str, Setting[Any]]:
        members = {n: m for owner in reversed(cls.__mro__) for n, m in vars(owner).items()}
        return {name: member for name, member in members.items() if isinstance(member, Setting)}

    @property
    def settings(self) -> Mapping[str, Setting[Any]]:
        """All that a link to this scene holds: its own, and those of any scene that it holds."""
        return self.declared()

    @classmethod
    def opened(cls, texts: Mapping[str, str]) -> Self:
        """Return the scene that a link's settings are then applied to."""
        return cls()

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """Return the settings that these ones imply, unless they state otherwise."""
        return self.unstated if "v" in texts else {}

    def outdated(self, texts: Mapping[str, str]) -> bool:
        """Say whether the texts that opened this scene were meant for one that it no longer is."""
        return False

    def stands_for(self, name: str, value: Any) -> bool:
        """Say whether a setting is as it was asked to be."""
        return bool(self.values.get(name, value) == value)

    @classmethod
    def private_names(cls) -> Sequence[str]:
        return [name for name, setting in cls.declared().items() if setting.private]

    def replace(self, **values: Any) -> Self:
        changed = object.__new__(type(self))
        changed.values = {**self.values, **self._checked(values, self.values)}
        changed.room, changed.orders = self.room, self.orders
        return changed

    def handed(self, room: Room | None, orders: tuple[Order, ...] = ()) -> Self:
        """Return this scene in a room, with just these orders."""
        if room is self.room and orders == self.orders:
            return self
        changed = Scene.replace(self)
        changed.room, changed.orders = room, orders
        return changed

    def ordering(self, *orders: Order) -> Self:
        return self.handed(self.room, (*self.orders, *orders))

    def cue(self) -> Cue:
        return Cue()

    def stepped(self, forward: bool) -> Self | None:
        """Return the next of its own steps, or the last. A lecture takes those before its own."""
        return None

    def _checked(self, values: Mapping[str, Any], known: Mapping[str, Any]) -> dict[str, Any]:
        declared = self.declared()
        if unknown := values.keys() - declared.keys():
            raise TypeError(f"{type(self).__name__} has no setting {min(unknown)}")
        return {n: v if v is known[n] else declared[n].checked(v) for n, v in values.items()}

    def texts(self) -> dict[str, str]:
        return {name: s.format(self.values[name]) for name, s in self.settings.items()}

    def pinnable(self) -> dict[str, str]:
        """Return the settings that a pin holds still. Clocks and the camera move both pictures."""
        moving = (name for name, s in self.settings.items() if s.private or s.local or s.framing)
        left_out = {"pinned", *moving}
        return {name: text for name, text in self.texts().items() if name not in left_out}

    def beside(self, other: Self) -> tuple[tuple[str, Any], ...]:
        """Return the changes that let this scene's picture fill a window it shares with another."""
        return ()

    def settled(self) -> Self:
        """Mend settings that are each valid but do not fit each other."""
        return self

    def act(self, action: str, argument: Any) -> Self:
        """Apply a gesture that is more than setting a value. `argument` is the browser's."""
        if action in ("pin", "unpin"):
            return self.replace(
                pinned=urlencode(self.pinnable(), safe=",") if action == "pin" else ""
            )
        raise ValueError(f"this page has no action “{action:.20}”")

    @abstractmethod
    def view(self) -> View: ...
