"""Theorem 4.7, step by step: no algorithm has a list of d."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import INK
from replicability_app.drawing.marks import Floats
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Camera, Choice, Point, Real, format_number
from replicability_app.engine.view import Button, Cell, Control, Readout, View
from replicability_app.scenes.lower_bound import panels
from replicability_app.scenes.lower_bound.algorithm import Algorithm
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


class LowerBoundScene(Scene):
    name = "lower-bound"

    part = Choice("Step", STEPS)
    d = coins_setting(3)
    gap = Real(
        "Distance",
        1e-6,
        panels.MAX_GAP,
        0.03,
        step=1e-6,
        log=True,
        help="Of each bias from the witness.",
    )
    delta = Real("Risk of a list of d, δ", 0.001, 0.7, 0.05, step=0.001)
    epsilon = epsilon_setting(0.3, low=0.25, high=0.45)
    bias = Point("Bias to inspect", 0, 1, {"near": "Near the witness"})
    camera = Camera()

    def settled(self) -> Self:
        return self.replace(bias=resized(self.bias, self.d, 0.5))

    @cached_property
    def algorithm(self) -> Algorithm:
        return _algorithm(self.d, self.epsilon)

    def view(self) -> View:
        d, algorithm = self.d, self.algorithm
        biases, n = algorithm.tie.rivals(algorithm.rounding, self.gap), algorithm.tosses
        exact = [coins.output_distribution(algorithm.rounding, b, tosses=n) for b in biases]
        pairs = list(itertools.combinations(exact, 2))
        variation = max(coins.total_variation(a, b) for a, b in pairs)
        bound = max(coins.total_variation_bound(a.bias, b.bias, tosses=n) for a, b in pairs)
        each = (1 - self.delta) / d
        silent = costs.least_list_size(d, delta=self.delta) <= d
        bits = costs.least_bits(d, delta=self.delta)
        inspected = biases[0] if isinstance(self.bias, str) else np.array(self.bias)
        steps = list(STEPS)
        following = steps[(steps.index(self.part) + 1) % len(steps)]
        merged = {"gap": format_number(min(self.gap, 1e-5))} if following == "overflow" else {}
        key = [("A", INK, "likeliest output"), ("●", INK, "one bias for each color at the witness")]
        return View(
            panels=panels.of_step(self, biases, inspected, each),
            readouts=[
                Readout("total-variation", f"total variation of {d + 1} biases", variation),
                Readout("variation-bound", "bound n·d·‖a−b‖" + " (idle: > 1)" * (bound > 1), bound),
                Readout(
                    "mass-needed",
                    f"mass that a list of {d} needs",
                    (d + 1) * each,
                    alert=not silent,
                ),
                Readout("least-bits", "certificate bits, at least", bits),
            ],
            verdict=self._verdict(each, variation, silent),
            warning=silent,
            key={"color": key[:1], "bits": []}.get(self.part, key),
            controls=[
                "part",
                "d",
                "gap",
                Control("delta", marks=[("1/(d+1)", 1 / (d + 1), format_number(1 / (d + 1)))]),
            ],
            more=["epsilon", Control("bias", inspected.tolist())],
            buttons=[Button("next-step", "Next step", {"set": {"part": following, **merged}})],
            worked=[
                f"The coloring is Algorithm 1's, with n = {n:,}. At "
                f"{text.vector(algorithm.tie.bias, 5)}, "
                f"{d + 1} outputs tie at {algorithm.tie.probability:.4f}.",
                f"Total variation: {text.number(variation)} ≤ n·d·‖a − b‖ = {text.number(bound)}.",
                f"(d+1)(1−δ)/d = {d + 1} · {1 - self.delta:.4g}/{d} = {(d + 1) * each:.4g}.",
                f"2ˡ ≥ (1−δ)²(d+1) = {(1 - self.delta) ** 2 * (d + 1):.4g}, so ℓ ≥ {bits}.",
            ],
            code=f"""\
from itertools import combinations
from replicability_core import ListRounding, coins, costs

rounding = ListRounding({d}, epsilon={self.epsilon})
biases = {biases.tolist()}
exact = [coins.output_distribution(rounding, bias, tosses={n}) for bias in biases]
print("total-variation", max(coins.total_variation(a, b) for a, b in combinations(exact, 2)))
print("least-bits", costs.least_bits({d}, delta={self.delta}))""",
            results=lambda: _rows(biases, algorithm.probabilities(biases)[:, : d + 1]),
        )

    def _verdict(self, each: float, variation: float, silent: bool) -> str:
        d, total = self.d, (self.d + 1) * each
        if silent:
            return (
                f"With δ ≥ 1/(d+1) the masses fit, at {total:.3g} in all, and there is no "
                "contradiction. The theorem is silent here: it does not say that a list "
                f"of {d} exists."
            )
        return {
            "color": "Any algorithm colors the biases by its likeliest output on the list. "
            "With ε < 1/2, no color can touch opposite sides.",
            "zoom": f"So Sperner's lemma gives a point where {d + 1} colors meet. Shrink the "
            "distance: all of them stay in view.",
            "merge": "Slide the biases together. Their tosses look alike, so their outputs must: "
            f"the total variation is {text.number(variation)}, and falls to 0.",
            "overflow": f"With a list of {d}, each bias gives its own color at least "
            f"(1−δ)/{d} = {each:.3g}. In the limit, one distribution holds {total:.3g}: "
            "more than 1.",
            "bits": "A certificate of ℓ bits, drawn at random, makes a list of 2ˡ. So the same "
            "argument gives 2ˡ ≥ (1−δ)²(d+1).",
        }[self.part]


def _rows(biases: Floats, shares: Floats) -> Iterator[Sequence[Cell]]:
    d = biases.shape[1]
    yield [*(f"coin {i + 1}" for i in range(d)), *(f"P({text.letter(i)})" for i in range(d + 1))]
    yield from np.column_stack([biases, shares]).tolist()
