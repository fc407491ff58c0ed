"""Learning a threshold replicably: the same bricks, in the space of query answers."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Self

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, MUTED, tint
from replicability_app.drawing.marks import Floats
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Auto, Camera, Choice, Integer, Point, Real
from replicability_app.engine.view import Button, Cell, Control, Readout, View
from replicability_app.figures.answers import distinct_rows
from replicability_app.scenes.shared import coin_scene as shared
from replicability_app.scenes.shared.settings import (
    certificate_setting,
    delta_setting,
    epsilon_setting,
    resized,
    seed_setting,
)
from replicability_app.scenes.thresholds import bound, panels
from replicability_core import CertificateRounding, ListRounding, Rounding, coins, costs, thresholds

RUNS = 200


class ThresholdsScene(Scene):
    name = "thresholds"

    show = Choice("Show", {"learning": "Learning", "bound": "Lower bound"})
    method = Choice("Rounding", {"list": "List", "none": "None", "certificate": "Certificate"})
    d = Integer("Dimension, d", 1, 10, 2, marks=(1, 2, 3, 10))
    nu = Auto(
        Real("Query accuracy, ν", 1e-6, 0.15, 0.06, step=1e-6, log=True),
        "guaranteed",
        following=False,
    )
    epsilon = epsilon_setting(0.2)
    delta = delta_setting()
    target = Point("True corner", 0, 1, {"hardest": "Hardest"})
    certificate = Auto(certificate_setting(), "good")
    samples = Auto(Integer("Samples, n", 1, 10**15, 1000, log=True), "guaranteed")
    pair = Point("Threshold to compare", 0, 1, {"thin": "Thin", "inside": "In the cube"})
    seed = seed_setting()
    camera = Camera()

    def settled(self) -> Self:
        d = min(self.d, bound.MAX_D) if self.show == "bound" else self.d
        scene = self.replace(
            d=d, target=resized(self.target, d, 0.9), pair=resized(self.pair, d, 0.9)
        )
        highest = 2 ** scene.certified(0).bits - 1
        return scene.replace(certificate=self.certificate and min(self.certificate, highest))

    @property
    def guaranteed_nu(self) -> float:
        epsilon = 1 / (8 * self.d) if self.show == "bound" else self.epsilon
        return thresholds.query_tolerance(self.d, epsilon=epsilon)

    @cached_property
    def listed(self) -> ListRounding:
        return ListRounding(self.d, epsilon=self.nu or self.guaranteed_nu)

    def certified(self, r: int) -> CertificateRounding:
        return CertificateRounding(
            self.d, epsilon=self.listed.epsilon, delta=self.delta, certificate=r
        )

    def _set_up(self) -> tuple[Rounding, Floats, list[int]]:
        """Return the rounding, the target, and the target's bad certificates."""
        rounding = self.certified(0) if self.method == "certificate" else self.listed
        hardest = isinstance(self.target, str)
        target = thresholds.hardest_target(rounding) if hardest else np.array(self.target)
        if not isinstance(rounding, CertificateRounding):
            return rounding, target, []
        bad, total = (
            rounding.bad_certificates(thresholds.query_means(target)).tolist(),
            2**rounding.bits,
        )
        good = next(
            r % total for r in range(bad[0] + total // 4, 2 * total) if r % total not in bad
        )
        return self.certified(good if self.certificate is None else self.certificate), target, bad

    def view(self) -> View:
        nu = Control(
            "nu",
            self.listed.epsilon,
            marks=[("guaranteed", max(self.guaranteed_nu, 1e-6), "guaranteed")],
        )
        if self.show == "bound":
            return bound.view(self.listed, self.pair, nu, self.guaranteed_nu)
        rounding, target, bad = self._set_up()
        needed = coins.sample_size(rounding, delta=self.delta)
        if self.method == "none":  # an unrounded answer need only be within ν itself
            needed = costs.compare(self.d, epsilon=rounding.epsilon, delta=self.delta)[
                "plain"
            ].tosses
        n = self.samples or needed
        runs = thresholds.simulate(rounding, target, samples=n, runs=RUNS, rng=self.seed)
        landing, rounded = shared.landing_of(runs.queries), self.method != "none"
        learned = runs.hypotheses if rounded else thresholds.decode(runs.queries.estimates)
        errors = thresholds.error(learned, target)
        seen, worst = len(distinct_rows(learned)[0]), float(errors.max())
        corner, r = Control("target", target.tolist(), sliders=self.d == 3), []
        if isinstance(rounding, CertificateRounding):
            marks = [("bad", bad[0], str(bad[0]))]
            r = [Control("certificate", rounding.certificate, 2**rounding.bits - 1, marks)]
        split = isinstance(rounding, CertificateRounding) and rounding.certificate in bad
        possible = coins.count_possible_outputs(rounding, runs.queries.bias)
        fourth, *rest = [corner, *r] if self.d == 3 else [*r, corner]
        return View(
            panels=[
                *panels.hypotheses(self, landing, target, learned, errors),
                panels.queries(self, landing),
            ],
            readouts=[
                Readout("distinct-outputs", f"hypotheses seen in {RUNS} runs", seen),
                Readout("list-size", "on this target's list", possible, "" if rounded else "–"),
                Readout("worst-error", "worst exact error seen", worst, alert=worst > self.epsilon),
                Readout("samples", "samples a run", n, alert=n < needed),
            ],
            verdict=self._verdict(seen, n < needed, split, possible),
            warning=n < needed or split,
            key=[
                ("- -", INK, "true threshold"),
                ("●", MUTED, "label 1"),
                ("○", MUTED, "label 0"),
                ("■", tint(ALERT, 0.4), "where the worst hypothesis errs"),
            ]
            if self.d <= 2
            else shared.BANDS_KEY[: 2 * (self.d > 3)],
            controls=["method", "d", nu, fourth],
            more=[
                *rest,
                "epsilon",
                "delta",
                Control("samples", n, marks=[("guaranteed", min(needed, 10**15), "guaranteed")]),
                "seed",
            ],
            buttons=[
                shared.NEW_DATA,
                Button("bound", "Why not fewer? →", {"set": {"show": "bound"}}),
            ],
            worked=[
                f"Error ≤ ε = {self.epsilon:g} is guaranteed at ν = ε²/(28 + 12(d−1)ε) = "
                f"{text.number(self.guaranteed_nu)}. In use: ν = {text.number(rounding.epsilon)}.",
                shared.sample_size_formula(rounding, self.delta)
                if rounded
                else f"Unrounded, ε₀ = ν and n = ⌈ln(2d/δ) / (2ν²)⌉ = {text.count(needed)}.",
                f"The {panels.EXAMPLES} examples drawn are only a picture. Each run draws its "
                "number of positives from a binomial, and its sums from their normal limit.",
            ],
            code=self._code(rounding, target, n),
            results=lambda: _rows(learned, errors),
        )

    def _verdict(self, seen: int, short: bool, split: bool, possible: int) -> str:
        found = text.counted(seen, "hypothesis", "hypotheses")
        if short:
            return (
                f"The guarantee does not apply: these are too few samples. The runs give {found}."
            )
        if self.method == "none":
            blur = ": all close, and hardly two alike" * (seen > 0.9 * RUNS)
            return f"Without rounding, {RUNS} runs give {found}{blur}."
        if split:
            return (
                "This certificate is bad for this target: a wall cuts the cloud, and the "
                f"runs give {found}."
            )
        if self.method == "list" and self.target == "hardest" and possible <= self.d:
            return (
                f"The runs give {found}. This ν is too coarse for a target that reaches all "
                "d+1: lower it."
            )
        promise = (
            "one, given a good certificate"
            if self.method == "certificate"
            else f"d+1 = {self.d + 1}"
        )
        accuracy = (
            f"Their error is at most ε = {self.epsilon:g}."
            if self.listed.epsilon <= self.guaranteed_nu
            else f"At this coarse ν, error ≤ ε = {self.epsilon:g} is not guaranteed."
        )
        return f"The runs give {found}; the list holds at most {promise}. {accuracy}"

    def _code(self, rounding: Rounding, target: Floats, n: int) -> str:
        made = f"ListRounding({self.d}, epsilon={rounding.epsilon})"
        if isinstance(rounding, CertificateRounding):
            made = (
                f"CertificateRounding(\n    {self.d}, epsilon={rounding.epsilon}, "
                f"delta={self.delta}, certificate={rounding.certificate}\n)"
            )
        learned = (
            "thresholds.decode(runs.queries.estimates)"
            if self.method == "none"
            else "runs.hypotheses"
        )
        hardest = isinstance(self.target, str)
        return f"""\
import numpy as np
from replicability_core import {type(rounding).__name__}, thresholds

rounding = {made}
target = {"thresholds.hardest_target(rounding)" if hardest else target.tolist()}
runs = thresholds.simulate(rounding, target, samples={n}, runs={RUNS}, rng={self.seed})
hypotheses = {learned}
print("distinct-outputs", len(np.unique(hypotheses, axis=0)))
print("worst-error", thresholds.error(hypotheses, target).max())"""


def _rows(learned: Floats, errors: Floats) -> Iterator[Sequence[Cell]]:
    yield ["run", "exact error", *(f"t{axis + 1}" for axis in range(learned.shape[1]))]
    for run, row in enumerate(np.column_stack([errors, learned]).tolist(), 1):
        yield [run, *row]
