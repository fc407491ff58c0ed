"""A scene that holds another, whose settings stand beside its own in links and questions."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any, Self

from replicability_app.engine.room import Order, Room
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import PrivateText, Setting
from replicability_app.lectures.lecture import MAX_BYTES
from replicability_app.lectures.reading import decoded
from replicability_app.lectures.staging import Slide
from replicability_app.scenes import all_scenes

FILE_TYPES = ".md,.markdown,.txt"


class Kept(PrivateText):
    """A long text that stays in the browser exactly as it is."""

    def parse(self, text: str) -> str:
        if len(text) > 2 * MAX_BYTES:
            raise ValueError(f"at most {2 * MAX_BYTES:,} characters")
        return text


def file_text(argument: object) -> str:
    """Read a file that a button has sent, in base 64."""
    if not isinstance(argument, str):
        raise ValueError("a file must be sent as text")
    return decoded(base64.b64decode(argument))


class HostScene(Scene):
    guest: Scene = Slide()
    pinned = None  # type: ignore[assignment]  # the guest has it

    @property
    def settings(self) -> Mapping[str, Setting[Any]]:
        return {**self.guest.settings, **self.declared()}

    @classmethod
    def private_names(cls) -> Sequence[str]:
        guests = (name for kind in all_scenes().values() for name in kind.private_names())
        return [*super().private_names(), *guests]

    @classmethod
    def stated(cls, texts: Mapping[str, str]) -> Self:
        """Take its own settings from a link. A bad one gets its notice when the link is applied."""
        values = {}
        for name, setting in cls.declared().items():
            try:
                values[name] = setting.parse(texts[name])
            except (KeyError, ValueError):
                continue
        return cls(**values)

    def holding(self, guest: Scene, **own: Any) -> Self:
        """The guest shares the room, and its orders become the host's."""
        changed = super().replace(**own)
        changed.guest, changed.orders = guest.handed(self.room), self.orders + guest.orders
        changed.values = {
            **guest.values,
            **{name: changed.values[name] for name in self.declared()},
        }
        return changed

    def replace(self, **values: Any) -> Self:
        own = {name: values.pop(name) for name in self.declared() if name in values}
        return self.holding(self.guest.replace(**values), **own)

    def handed(self, room: Room | None, orders: tuple[Order, ...] = ()) -> Self:
        return self if (own := super().handed(room, orders)) is self else own.holding(self.guest)

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        return self.guest.implied(texts)

    def settled(self) -> Self:
        return self.holding(self.guest.settled())

    def act(self, action: str, argument: Any) -> Self:
        return self.holding(self.guest.act(action, argument))
