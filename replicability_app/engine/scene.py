"""A scene: settings, a model made from them, and a view of that model."""

from abc import ABC, abstractmethod
from dataclasses import fields
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, cast

from replicability_app.engine.actions import action
from replicability_app.engine.state import State
from replicability_app.engine.view import View

M = TypeVar("M")


class Menu(NamedTuple):
    """A page's entry. Pages are listed by `rank`, and a group stands where its first page does."""

    group: str
    title: str
    rank: int


class Scene(State, ABC, Generic[M]):
    """One explorable picture. It is a pure function of its settings, and of any `Work`.

    Declare each setting as a class attribute. Its control, its link parameter and its validation
    follow from that. `model` asks the core for numbers, and `view` turns those into pictures and
    words. A gesture that does more than set a value is a method marked with `@action`.

    Examples
    --------
    >>> from replicability_app.engine.settings import Integer
    >>> from replicability_app.engine.view import Readout
    >>> from replicability_core import SecludedPartition
    >>> class Degree(Scene[int]):
    ...     name, menu = "degree", Menu("Go further", "Degree", 99)
    ...     d = Integer("Dimension, d", 1, 50, 2)
    ...
    ...     def model(self):
    ...         return SecludedPartition(self.d).degree
    ...
    ...     def view(self, model):
    ...         readout = Readout("degree", "cubes at most", model)
    ...         return View([], [readout], f"A probe meets at most {model}.", controls=["d"])
    >>> scene = Degree().replace(d=10)
    >>> scene.view(scene.model()).verdict
    'A probe meets at most 11.'
    >>> scene.texts()
    {'d': '10'}
    """

    name: ClassVar[str]  # its route
    menu: ClassVar[Menu]

    def resumed(self) -> Self:
        """Return the scene that a tab opens on if it brings no settings."""
        return self

    @action("work-changed")
    def follow_work(self, name: str, before: str) -> Self:
        return self.following(self.with_work({name: before}))

    def following(self, before: Self) -> Self:
        """Return the scene to show, now that another tab has changed the work it had `before`."""
        return self

    @abstractmethod
    def model(self) -> M:
        """Return the numbers that these settings give, frozen."""

    @abstractmethod
    def view(self, model: M) -> View:
        """Return the pictures and words for a model, and the controls to show beside them."""


def model_from(kind: type[M], scene: Scene[M]) -> M:
    """Make a dataclass whose fields are attributes of the scene."""
    return kind(**{each.name: getattr(scene, each.name) for each in fields(cast(Any, kind))})
