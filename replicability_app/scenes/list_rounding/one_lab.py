"""The newest lab, slowly: its tosses, its frequencies, their cell, and its answer."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from replicability_app import text
from replicability_app.drawing.axes import decades
from replicability_app.drawing.colors import CLEAR, INK, MUTED, PAPER, tint
from replicability_app.drawing.marks import Floats, Ints
from replicability_app.drawing.plot import Plot
from replicability_app.drawing.space import Space
from replicability_app.engine.view import Panel
from replicability_app.figures.cells import Landing, flat_boxes, on_plane
from replicability_core import coins

TOSSED, COUNTED, PLACED, ARRIVED = 0.42, 0.58, 0.74, 0.88  # when each stage ends


@dataclass(frozen=True)
class NewestLab:
    runs: coins.Simulation
    landing: Landing
    time: float
    seed: int

    @property
    def others(self) -> Landing:
        """The labs before it."""
        landing = self.landing
        answers = replace(landing.answers, of_run=landing.answers.of_run[:-1])
        estimates, outside = landing.estimates[:-1], landing.outside[:-1]
        return replace(landing, estimates=estimates, answers=answers, outside=outside)

    @cached_property
    def _so_far(self) -> tuple[Ints, Ints]:
        last = len(self.runs.estimates) - 1
        tosses, heads = self.runs.history(last, rng=np.random.default_rng([self.seed, 3, last]))
        stops = 1 + int(min(self.time / TOSSED, 1) * (len(tosses) - 1))
        return tosses[:stops], heads[:stops]

    @property
    def _frequencies(self) -> Floats:
        tosses, heads = self._so_far
        return np.asarray(heads / tosses[:, None])

    @property
    def sentence(self) -> str:
        tosses, heads = self._so_far
        answers, frequency = self.landing.answers, self.runs.estimates[-1]
        letter, digits = (
            answers.letters[answers.of_run[-1]],
            text.decimals_for(self.runs.rounding.side),
        )
        cell = f"cell {letter}" if self.runs.on_list[-1] else "a cell that is not on the list"
        if self.time < TOSSED:
            counts = [f"{count:,}" for count in heads[-1]]
            listed = ", ".join(counts if len(counts) <= 4 else [*counts[:4], "…"])
            so_far = text.counted(int(tosses[-1]), "toss", "tosses")
            return f"1. Tosses. The count of heads after {so_far} of each coin: {listed}."
        if self.time < COUNTED:
            estimate = text.vector(frequency, digits)
            return f"2. Frequency. Dividing by the tosses gives this lab's estimate, {estimate}."
        if self.time < PLACED:
            return f"3. Cell. That estimate lies in {cell}."
        return (
            f"4. Answer. The lab reports {text.vector(self.runs.outputs[-1], digits)}, like every "
            "lab whose estimate lies in that cell."
        )

    def draw(self, sketch: Plot | Space, low: Floats, high: Floats) -> None:
        """Draw its trail, then its cell, then its flight to that cell's output."""
        rounding, flat = self.runs.rounding, isinstance(sketch, Plot)
        trail, output = np.clip(self._frequencies, low, high), self.runs.outputs[-1:]
        cell = rounding.round(self.runs.estimates[-1:])
        box = np.clip([cell - rounding.side / 2, cell + rounding.side / 2], low, high)
        if flat:
            sketch.boxes(*flat_boxes((low + high) / 2, (high - low)[0] / 2), tint(PAPER, 0.55))
            box = np.array(flat_boxes(cell, rounding.side / 2, 0.98))
            heights = np.linspace(0.3 - 0.004 * len(trail), 0.3, len(trail))
            trail, output = np.column_stack([trail, heights])[:, :2], on_plane(output)
        if self.time >= COUNTED:
            sketch.boxes(box[0], box[1], CLEAR, INK, 4)
        share = min(max((self.time - PLACED) / (ARRIVED - PLACED), 0), 1)
        place = trail[-1] + share * (output[0] - trail[-1])
        sketch.line(trail[-14:], tint(INK, 0.6), 1.5)
        sketch.line([trail[-1], place], INK, 3)
        sketch.dots(place, INK, 14, edge=PAPER, width=2)

    def panel(self, *, main: bool) -> Panel:
        end = max(np.log10(self.runs.tosses), 0.3)
        x, frequencies = np.log10(self._so_far[0]), self._frequencies
        ticks = {0: "0", 0.5: "1/2", 1: "1"}
        plot = Plot(
            (0, end),
            (-0.02, 1.02),
            titles=("tosses", ""),
            x_ticks=decades(0, end, 3),
            y_ticks=ticks,
        )
        plot.segments([[[0, p], [end, p]] for p in self.runs.bias], tint(MUTED, 0.6), 1, "dash")
        curves = np.stack(np.broadcast_arrays(x, frequencies.T), axis=-1)
        plot.segments(curves, tint(INK, 0.75), 2 if len(curves) < 4 else 1)
        plot.dots(curves[:, -1], INK, 7)
        return Panel(
            "tosses", "Its share of heads", self.sentence, plot.figure(), weight=0.72, main=main
        )
