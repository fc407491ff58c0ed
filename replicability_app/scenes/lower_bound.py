"""Theorem 4.7, step by step: no algorithm has a list of d."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from replicability_app import text
from replicability_app.figures import masses
from replicability_app.figures.bars import bars
from replicability_app.figures.boards import window_figure
from replicability_app.figures.palette import ALERT, INK, series, tint
from replicability_app.figures.plot import Figure, Floats, Ints, Plot, decades
from replicability_app.scenes import lens
from replicability_app.scenes.coin_scene import flat_title
from replicability_app.scenes.scene import Scene, coins_setting, epsilon_setting, resized
from replicability_app.scenes.view import Button, Cell, Control, Panel, Readout, View
from replicability_app.settings import Choice, Point, Real, format_number
from replicability_core import ListRounding, coins, costs, sperner

OWN_DELTA = 0.05  # of the algorithm that is drawn; the slider's δ is its imagined rival's
SIZES = {1: 400, 2: 64, 3: 20}
MAX_GAP = 0.06
STEPS = {
    "color": "1 Color",
    "zoom": "2 Zoom",
    "merge": "3 Merge",
    "overflow": "4 Overflow",
    "bits": "5 Bits",
}


class Algorithm:
    """Algorithm 1, with its outputs numbered so that the d+1 that tie come first."""

    def __init__(self, d: int, epsilon: float) -> None:
        self.rounding = ListRounding(d, epsilon=epsilon)
        self.tosses = coins.sample_size(self.rounding, delta=OWN_DELTA)
        self.tie = sperner.find_tie(self.rounding, tosses=self.tosses)
        every = np.clip(self.rounding.window(np.zeros(d), np.ones(d)), 0, 1)
        ordered = dict.fromkeys(map(tuple, [*self.tie.outputs.tolist(), *every.tolist()]))
        self.outputs = np.array(list(ordered))
        self._numbers = {output: number for number, output in enumerate(ordered)}
        self.whole = self.coloring(np.zeros(d), np.ones(d))

    def coloring(self, low: Floats, high: Floats) -> Ints:
        size = SIZES[self.rounding.d]
        found = sperner.algorithm_coloring(
            self.rounding, tosses=self.tosses, size=size, low=low, high=high
        )
        return np.array([self._numbers[tuple(o)] for o in found.outputs.tolist()])[found.coloring]

    def probabilities(self, biases: Floats) -> Floats:
        return coins.output_probabilities(self.rounding, self.outputs, biases, tosses=self.tosses)

    def rivals(self, gap: float) -> Floats:
        """Return d+1 biases, each `gap` from the tie toward one of its outputs."""
        toward = self.rounding.round(self.tie.outputs) - self.tie.bias
        steps = gap * toward / np.abs(toward).max(axis=1, keepdims=True)
        return np.asarray(np.clip(self.tie.bias + steps, 0, 1))


_algorithm = lru_cache(maxsize=32)(Algorithm)


class LowerBoundScene(Scene):
    name = "lower-bound"

    part = Choice("Step", STEPS)
    d = coins_setting(3)
    gap = Real(
        "Distance", 1e-6, MAX_GAP, 0.03, step=1e-6, log=True, help="Of each bias from the witness."
    )
    delta = Real("Risk of a list of d, δ", 0.001, 0.7, 0.05, step=0.001)
    epsilon = epsilon_setting(0.3, low=0.25, high=0.45)
    bias = Point("Bias to inspect", 0, 1, {"near": "Near the witness"})

    def settled(self) -> Self:
        return self.replace(bias=resized(self.bias, self.d, 0.5))

    @cached_property
    def algorithm(self) -> Algorithm:
        return _algorithm(self.d, self.epsilon)

    def view(self) -> View:
        d, algorithm = self.d, self.algorithm
        biases, n = algorithm.rivals(self.gap), algorithm.tosses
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
            panels=self._panels(biases, inspected, each),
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
            buttons=[Button("Next step", {"set": {"part": following, **merged}})],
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

    def _panels(self, biases: Floats, inspected: Floats, each: float) -> list[Panel]:
        d = self.d
        story = f"{d + 1} masses of {each:.2f} each, laid along a bar of capacity 1."
        bar = masses.overflow(d + 1, each, (d + 1) / d)
        title = f"What a list of {d} would need in one distribution"
        strip = Panel("overflow", title, story, bar, strip=0.4 if self.part == "overflow" else 0.2)
        match self.part:
            case "color":
                return [self._whole(inspected), self._inspection(inspected), strip]
            case "zoom":
                return [self._whole(None), self._zoomed(biases, 1.5 * self.gap), strip]
            case "merge":
                return [self._zoomed(biases, 1.2 * MAX_GAP), self._merging(biases), strip]
            case "overflow":
                return [self._merging(biases), strip]
        return [self._bits(), strip]

    def _picture(
        self, coloring: Ints, low: Floats, high: Floats, dots: Floats, box: float
    ) -> Figure:
        title = flat_title(self.d)
        return window_figure(coloring, low, high, self.algorithm.tie.bias, dots, title, box)

    def _whole(self, inspected: Floats | None) -> Panel:
        low, high, tie = np.zeros(self.d), np.ones(self.d), self.algorithm.tie.bias
        dot = tie if inspected is None else inspected
        box = max(1.5 * self.gap, 0.025) if inspected is None else 0
        figure = self._picture(self.algorithm.whole, low, high, dot, box)
        story = f"Biases by likeliest output. {self.d + 1} colors meet at {text.vector(tie)}."
        handle = None
        if inspected is not None and self.d < 3:
            handle = lens.handle("bias", "Bias", inspected, low, high, pin=False)
        title = "Each bias, in the color of its likeliest output"
        return Panel("whole", title, story, figure, main=True, handle=handle)

    def _zoomed(self, biases: Floats, reach: float) -> Panel:
        tie = self.algorithm.tie.bias
        low, high = np.clip([tie - reach, tie + reach], 0, 1)
        figure = self._picture(self.algorithm.coloring(low, high), low, high, biases, 0)
        story = (
            f"{self.d + 1} biases of different colors, {text.number(self.gap)} from the witness."
        )
        return Panel("zoomed", f"The witness, magnified {0.5 / reach:,.0f} times", story, figure)

    def _inspection(self, bias: Floats) -> Panel:
        shares = self.algorithm.probabilities(bias)
        top = np.sort(np.argsort(-shares)[: self.d + 1]).tolist()
        captions = [f"{share:.0%}" for share in shares[top]]
        letters = list(map(text.letter, top))
        figure = bars(letters, list(map(series, top)), shares[top], captions)
        story = ", ".join(
            f"{letter} {share}" for letter, share in zip(letters, captions, strict=True)
        )
        return Panel("bars", f"Exact outputs at {text.vector(bias)}", story, figure)

    def _merging(self, biases: Floats) -> Panel:
        shares = self.algorithm.probabilities(biases)[:, : self.d + 1]
        names = [f"in {text.letter(i)}" for i in range(self.d + 1)]
        story = "Each bias gives its own color " + ", ".join(f"{p:.0%}" for p in shares.diagonal())
        title = "Exact output distribution of each bias"
        return Panel("merging", title, story, masses.stacks(shares, names))

    def _bits(self) -> Panel:
        ds = np.unique(np.geomspace(1, 1000, 70).round().astype(int)).tolist()
        least = [costs.least_bits(d, delta=self.delta) for d in ds]
        x, titles = np.log10(ds), ("coins, d", "bits")
        plot = Plot((0, 3), (0, 11), titles=titles, x_ticks=decades(0, 3), grid=True)
        plot.polygons(
            [[[0, 0], *np.column_stack([x.repeat(2)[1:], np.repeat(least, 2)[:-1]]), [3, 0]]],
            tint(ALERT, 0.15),
            ALERT,
            3,
        )
        plot.labels([2.55, 1.3], ["no certificate is this short"], ALERT, 17, bold=True)
        plot.dots([np.log10(self.d), costs.least_bits(self.d, delta=self.delta)], INK, 13)
        story = f"The fewest bits grow like log₂ d, to {least[-1]} at d = 1,000."
        return Panel("bits", "Certificates need about log₂ d bits", story, plot.figure())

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
