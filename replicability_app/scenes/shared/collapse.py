"""What the two pages that show estimates collapsing have in common."""

from collections.abc import Mapping
from typing import Any, ClassVar, Protocol, Self, TypeVar

from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Auto, Clock, Real, format_number, parse_number
from replicability_app.engine.view import Button, Hold, Play
from replicability_app.scenes.shared.comparable import Comparable

CLOCK = "round"
ROUND = Button("round", "▶ Round", play=Play(CLOCK, 0, 1, 2.4), primary=True)


def rounding_clock(rows_from: int) -> Clock:
    """From `rows_from` coins on, the picture has a row a lab, and opens as bands."""

    def start(link: Mapping[str, str]) -> str | None:
        return "1" if parse_number(link.get("d", "")) >= rows_from else None

    help = "From the raw estimates, at 0, to the outputs, at 1."
    return Clock("Rounding", help=help, default_for=start)


class Zoomed(Protocol):
    @property
    def zoom(self) -> float | None:
        """What a drag holds it at."""

    @property
    def reach(self) -> float:
        """Half the window's width."""


Z = TypeVar("Z", bound=Zoomed)


class Zooming(Scene[Z], Comparable):
    rows_from: ClassVar[int]
    zoom = Auto(Real("Half the window's width", 0.001, 2, 0.1), "auto", framing=True)

    def replace(self, **values: Any) -> Self:
        """Rows that are not rounded are only noise, so a cloud that turns into rows is rounded."""
        if self.values["d"] < self.rows_from <= values.get("d", 0):
            values.setdefault(CLOCK, 1)
        return super().replace(**values)

    def on_scale_with(self, other: Self) -> Mapping[str, Any]:
        return {"zoom": max(self.model().reach, other.model().reach)}


def zoom_hold(model: Zoomed) -> Hold:
    """Keep the window while ε is dragged, so that the cells are seen to grow and shrink."""
    return Hold(["epsilon"], {"zoom": format_number(model.zoom or model.reach)}, {"zoom": "auto"})
