"""What the two pages that show estimates collapsing have in common."""

from collections.abc import Mapping
from dataclasses import replace

from replicability_app.drawing.marks import Figure
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Auto, Clock, Real, format_number, parse_number
from replicability_app.engine.view import Button, Hold, Play

CLOCK = "round"
ROUND = Button("round", "Round", play=Play(CLOCK, 0, 1, 2.4), primary=True)


class Collapsing(Scene):
    round = Clock("Rounding", help="From the raw estimates, at 0, to the outputs, at 1.")
    zoom = Auto(Real("Half the window's width", 0.001, 2, 0.1), "auto")
    rows_from = 4  # from this d on, the picture has a row a lab

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """Rows open as bands. A cloud opens as a cloud."""
        return {CLOCK: "1"} if parse_number(texts.get("d", "")) >= self.rows_from else {}

    def hold(self, reach: float) -> Hold:
        """Keep the window while ε is dragged, so that the cells are seen to grow and shrink."""
        return Hold(["epsilon"], {"zoom": format_number(reach)}, {"zoom": "auto"})

    def held(self, figure: Figure) -> Figure:
        return replace(figure, held=self.zoom is not None)
