"""A scene is its settings, and a pure function from them to a view."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, Self

from replicability_app.scenes.view import View
from replicability_app.settings import Integer, Real, Setting, Typed


class Scene(ABC):
    name: ClassVar[str]

    def __init__(self, **values: Any) -> None:
        declared = self.declared()
        if unknown := values.keys() - declared.keys():
            raise TypeError(f"{type(self).__name__} has no setting {min(unknown)}")
        self.values: Mapping[str, Any] = {n: s.default for n, s in declared.items()} | values

    @classmethod
    @cache
    def declared(cls) -> dict[str, Setting[Any]]:
        members = (m for owner in reversed(cls.__mro__) for m in vars(owner).values())
        return {member.name: member for member in members if isinstance(member, Setting)}

    @classmethod
    def opened(cls, texts: Mapping[str, str]) -> "Scene":
        """Return the scene that a link's settings are then applied to."""
        return cls()

    def replace(self, **values: Any) -> Self:
        return type(self)(**{**self.values, **values})

    def texts(self) -> dict[str, str]:
        return {name: s.format(self.values[name]) for name, s in self.declared().items()}

    def settled(self) -> Self:
        """Mend settings that are each valid but do not fit each other."""
        return self

    def act(self, action: str, argument: Any) -> "Scene":
        """Apply a gesture that is more than setting a value. `argument` is the browser's."""
        raise ValueError(f"this page has no action “{action:.20}”")

    @abstractmethod
    def view(self) -> View: ...


def resized(point: tuple[float, ...] | str, d: int, fill: float) -> tuple[float, ...] | str:
    """Cut or pad a point to d coordinates."""
    return point if isinstance(point, str) else (point + (fill,) * d)[:d]


def coins_setting(high: int, marks: Sequence[int] = (1, 2, 3)) -> Integer:
    return Integer("Coins, d", 1, high, 2, marks=marks, help="How many coins each lab tosses.")


def epsilon_setting(default: float = 0.1, low: float = 0.01, high: float = 0.5) -> Real:
    help = "Every answer on the list is within ε of the truth."
    return Real("Accuracy, ε", low, high, default, step=0.005, marks=[default], help=help)


def delta_setting(default: float = 0.05) -> Real:
    help = "How often the guarantee may fail."
    return Real("Risk, δ", 0.001, 0.5, default, step=0.001, marks=[default], help=help)


def seed_setting() -> Typed:
    return Typed("Seed", 0, 2**32 - 1, 1, help="The same seed gives the same dots.")


def certificate_setting() -> Integer:
    """A scene caps it at 2^ℓ - 1."""
    return Integer("Certificate, r", 0, 2**20 - 1, 0, help="The random bits that all labs share.")
