"""Theorem 4.7, step by step: for δ < 1/(d+1), no accurate algorithm has lists of d."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import ClassVar, Self

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, FAINT, INK, tint
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Camera, Choice, Point, Real, Switch, format_number
from replicability_app.engine.view import Button, Cell, Control, Key, Play, Readout, View
from replicability_app.scenes.lower_bound import panels, words
from replicability_app.scenes.lower_bound.algorithm import Algorithm, Rivals
from replicability_app.scenes.shared.settings import coins_setting, epsilon_setting, resized
from replicability_core import coins, costs

STEPS = {
    "color": "1 Color",
    "zoom": "2 Zoom",
    "merge": "3 Merge",
    "overflow": "4 Overflow",
    "bits": "5 Bits",
}


_algorithm = lru_cache(maxsize=32)(Algorithm)
_rivals = lru_cache(maxsize=32)(Algorithm.rivals)


class LowerBoundScene(Scene):
    name = "lower-bound"
    unstated: ClassVar[Mapping[str, str]] = {"ahead": "1"}

    part = Choice("Step", STEPS)
    d = coins_setting(3)
    gap = Real(
        "Distance",
        1e-6,
        panels.MAX_GAP,
        0.03,
        step=1e-6,
        log=True,
        help="How far each of the d+1 biases lies from the meeting point.",
    )
    delta = Real(
        "Risk, δ", 0.001, 0.7, 0.05, step=0.001, help="How often a lab may miss the list of d."
    )
    epsilon = epsilon_setting(0.3, low=0.25, high=0.45)
    bias = Point("Bias to inspect", 0, 1, {"near": "Near the meeting point"})
    ahead = Switch("Show the overflow in every step", False)
    camera = Camera()

    def settled(self) -> Self:
        return self.replace(bias=resized(self.bias, self.d, 0.5))

    @cached_property
    def algorithm(self) -> Algorithm:
        return _algorithm(self.d, self.epsilon)

    @property
    def rivals(self) -> Rivals:
        return _rivals(self.algorithm, self.gap)

    @property
    def threshold(self) -> float:
        """The risk below which no list of d exists, and above which one does."""
        return 1 / (self.d + 1)

    @property
    def needed(self) -> float:
        """The probability that a list of d would need at the meeting point."""
        return (self.d + 1) * (1 - self.delta) / self.d

    @property
    def least_bits(self) -> int:
        return costs.least_bits(self.d, delta=self.delta)

    @cached_property
    def shorter(self) -> coins.ShorterList | None:
        if self.delta <= self.threshold:
            return None
        rounding, tie = self.algorithm.rounding, self.algorithm.tie
        return coins.shorter_list(rounding, tie.bias, delta=self.delta)

    def view(self) -> View:
        d, biases, n = self.d, self.rivals.biases, self.algorithm.tosses
        inspected = biases[0] if isinstance(self.bias, str) else np.array(self.bias)
        bias = Control("bias", inspected.tolist(), sliders=d == 3 and self.part == "color")
        gap = Control("gap")
        delta = Control("delta", marks=[("1/(d+1)", self.threshold, format_number(self.threshold))])
        own = {"color": bias, "zoom": gap, "merge": gap}.get(self.part, delta)
        return View(
            panels=panels.of_step(self, inspected),
            readouts=self._readouts(),
            verdict=words.verdict(self),
            warning=self.delta >= self.threshold and self.part != "bits",
            key=self._key(),
            controls=["part", own, "d"],
            more=[*(c for c in (gap, delta, bias) if c is not own), "epsilon", "ahead"],
            buttons=self._buttons(),
            worked=words.worked(self),
            code=f"""\
from itertools import combinations
from replicability_core import ListRounding, coins, costs

rounding = ListRounding({d}, epsilon={self.epsilon})
biases = {biases.tolist()}
exact = [coins.output_distribution(rounding, bias, tosses={n}) for bias in biases]
print("total-variation", max(coins.total_variation(a, b) for a, b in combinations(exact, 2)))
print("least-bits", costs.least_bits({d}, delta={self.delta}))""",
            results=lambda: _rows(self.rivals),
        )

    def _readouts(self) -> list[Readout]:
        rivals, merging = self.rivals, self.part == "merge"
        return [
            Readout(
                "total-variation",
                "largest total variation between two biases",
                rivals.variation,
                text.chance(rivals.variation),
                more=not merging,
            ),
            Readout(
                "variation-bound",
                "its upper bound, n·d·‖a−b‖",
                rivals.bound,
                text.beside(rivals.bound, 1),
                note="no help above 1" if rivals.bound > 1 else "",
                more=not merging,
            ),
            Readout(
                "mass-needed",
                f"total chance that a list of {self.d} needs",
                self.needed,
                words.mass_needed(self),
                alert=self.delta < self.threshold,
                more=not (self.ahead or self.part == "overflow"),
            ),
            Readout(
                "least-bits",
                f"{text.noun(self.least_bits, 'certificate bit')}, at least",
                self.least_bits,
                more=self.part != "bits",
            ),
        ]

    def _key(self) -> Key:
        color = ("A", INK, "likeliest output")
        match self.part:
            case "color":
                return [color, ("●", INK, "the bias to inspect")]
            case "zoom":
                return [color, ("●", INK, "the meeting point, and near it one bias of each color")]
            case "merge":
                return [color, ("●", INK, "one bias of each color")]
            case "bits":
                return [("●", INK, f"the lower bound at d = {self.d}")]
        if self.delta < self.threshold:
            return [("■", tint(ALERT, 0.4), "more than a distribution can hold")]
        return [("■", FAINT, "off the list")] if self.shorter else []

    def _buttons(self) -> list[Button]:
        gap = type(self).gap
        if self.part == "bits":
            start = {"part": "color", "gap": format_number(gap.default)}
            return [Button("start-again", "Start again", {"set": start})]
        steps = list(STEPS)
        following = {"part": steps[steps.index(self.part) + 1]}
        buttons = [Button("next-step", "Next step", {"set": following})]
        if self.part == "merge":
            play = Play("gap", gap.default, 1e-5, 4, step=gap.step, log=True)
            buttons.insert(0, Button("merge", "Slide them together", play=play, primary=True))
        return buttons


def _rows(rivals: Rivals) -> Iterator[Sequence[Cell]]:
    d = rivals.biases.shape[1]
    yield [*(f"coin {i + 1}" for i in range(d)), *(f"P({text.letter(i)})" for i in range(d + 1))]
    yield from np.column_stack([rivals.biases, rivals.shares]).tolist()
