"""What the two pages that show estimates collapsing have in common."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from replicability_app.drawing.marks import Figure
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Auto, Clock, Real, format_number, parse_number
from replicability_app.engine.view import Button, Hold, Play

CLOCK = "round"
ROUND = Button("round", "Round", play=Play(CLOCK, 0, 1, 2.4), primary=True)


class Collapsing(Scene):
    round = Clock("Rounding", help="From the raw estimates, at 0, to the outputs, at 1.")
    zoom = Auto(Real("Half the window's width", 0.001, 2, 0.1), "auto")
    zoom.framing = True
    rows_from = 4  # from this d on, the picture has a row a lab

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """Rows open as bands. A cloud opens as a cloud."""
        return {CLOCK: "1"} if parse_number(texts.get("d", "")) >= self.rows_from else {}

    @property
    @abstractmethod
    def reach(self) -> float:
        """Half the window's width."""

    def beside(self, other: Self) -> tuple[tuple[str, Any], ...]:
        return (("zoom", max(self.reach, other.reach)),)

    def hold(self) -> Hold:
        """Keep the window while ε is dragged, so that the cells are seen to grow and shrink."""
        return Hold(["epsilon"], {"zoom": format_number(self.reach)}, {"zoom": "auto"})

    def held(self, figure: Figure) -> Figure:
        return replace(figure, held=self.zoom is not None)
