"""What a visitor makes on a page, such as boards or labs.

The browser keeps it as one text, with its undo. A request carries the present text, and a frame
returns it if an action has changed it. No link, preset or setting can touch it.

Each thing in it is one line of JSON, so that Undo in one tab leaves alone what another has made.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, Protocol, Self, TypeVar, overload

from replicability_app.engine.view import Button

T = TypeVar("T")

# The browser carries these out, and knows when they are disabled.
UNDO, REDO = Button("undo", "Undo"), Button("redo", "Redo")


class HasWork(Protocol):
    @property
    def work(self) -> Mapping[str, str]: ...


class Work(ABC, Generic[T]):
    """A typed attribute of a scene. Scenes that declare one of the same name share it."""

    name = ""
    lasting: ClassVar[bool]  # it outlives the tab
    empty: T

    def __init__(self, shown_by: Sequence[str] = ()) -> None:
        """Undo also puts back the settings that it is `shown_by`. A scene that names none only
        reads the work."""
        self.shown_by = shown_by

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, scene: None, owner: type) -> Self: ...
    @overload
    def __get__(self, scene: HasWork, owner: type) -> T: ...
    def __get__(self, scene: HasWork | None, owner: type) -> Self | T:
        if scene is None:
            return self
        try:
            return self._read(scene)
        except ValueError:
            return self.empty  # the frame tells of it

    def _read(self, scene: HasWork) -> T:
        return self.parse(text) if (text := scene.work.get(self.name)) else self.empty

    @abstractmethod
    def parse(self, text: str) -> T:
        """Read it, or raise ValueError with the cause."""

    @abstractmethod
    def format(self, value: T) -> str: ...

    def problems(self, scene: HasWork) -> list[str]:
        try:
            self._read(scene)
        except ValueError as error:
            return [f"The {self.name} that this browser kept could not be read: {error}."]
        return []
