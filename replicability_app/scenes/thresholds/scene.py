"""Learning a threshold replicably: the same bricks, in the space of query answers."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, MUTED, tint
from replicability_app.drawing.marks import Floats
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Auto, Camera, Choice, Integer, Point, Real
from replicability_app.engine.view import Button, Cell, Control, Key, Readout, View
from replicability_app.figures.answers import distinct_rows
from replicability_app.scenes.shared import coin_scene as shared
from replicability_app.scenes.shared.planning import plan_button, supported
from replicability_app.scenes.shared.settings import (
    certificate_setting,
    delta_setting,
    resized,
    seed_setting,
)
from replicability_app.scenes.thresholds import bound, panels
from replicability_core import CertificateRounding, ListRounding, Rounding, coins, costs, thresholds

RUNS = 200


class ThresholdsScene(Scene):
    name = "thresholds"
    unstated: ClassVar[Mapping[str, str]] = {"nu": "0.06", "certificate": "good"}

    show = Choice("Show", {"learning": "Learning", "bound": "Lower bound"})
    method = Choice("Rounding", {"list": "List", "none": "None", "certificate": "Certificate"})
    d = Integer("Dimension, d", 1, 10, 2, marks=(1, 2, 3, 10))
    nu = Auto(
        Real(
            "Query accuracy, ν",
            1e-6,
            0.15,
            0.06,
            step=1e-6,
            log=True,
            help="How far a rounded answer may be from its query's true mean.",
        ),
        "guaranteed",
    )
    epsilon = Real(
        "Error allowed, ε",
        0.01,
        0.5,
        0.2,
        step=0.005,
        marks=[0.2],
        help="The share of examples that a hypothesis may mislabel. It sets the guaranteed ν.",
    )
    delta = delta_setting()
    target = Point("True corner", 0, 1, {"hardest": "Hardest"})
    certificate = Auto(certificate_setting(), "good", following=False)
    samples = Auto(Integer("Samples per lab, n", 1, 10**15, 1000, log=True), "guaranteed")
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
        bad = rounding.bad_certificates(thresholds.query_means(target)).tolist()
        r = _good(bad, rounding.bits) if self.certificate is None else self.certificate
        return self.certified(r), target, bad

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
        possible = coins.count_possible_outputs(rounding, runs.queries.bias)
        fourth, rest, split = nu, [], False
        if isinstance(rounding, CertificateRounding):
            good = _good(bad, rounding.bits)
            marks = [("bad", bad[0], str(bad[0])), ("good", good, str(good))]
            fourth = Control("certificate", rounding.certificate, 2**rounding.bits - 1, marks)
            rest, split = [nu], rounding.certificate in bad
        buttons = [shared.NEW_DATA, Button("bound", "Why not fewer? →", {"set": {"show": "bound"}})]
        support = None
        if n < needed:
            method = {"list": "secluded", "none": "plain"}.get(self.method, self.method)
            support = costs.solve(d=self.d, delta=self.delta, tosses=n, method=method)
            buttons.append(plan_button(self.d, self.delta, n, method))
        if self.target != "hardest":
            buttons.append(Button("hardest", "Hardest corner", {"set": {"target": "hardest"}}))
        return View(
            panels=[
                *panels.hypotheses(self, landing, target, learned, errors),
                panels.queries(self, landing),
            ],
            readouts=[
                Readout(
                    "distinct-outputs",
                    f"{text.noun(seen, 'hypothesis', 'hypotheses')} from {RUNS} labs",
                    seen,
                ),
                Readout(
                    "list-size",
                    f"{text.noun(possible, 'cell')} on this target's list",
                    possible,
                    "" if rounded else "–",
                    more=True,
                ),
                Readout(
                    "worst-error",
                    "worst error of any lab",
                    worst,
                    text.beside(worst, self.epsilon),
                    alert=worst > self.epsilon,
                ),
                Readout("samples", f"{text.noun(n, 'sample')} per lab", n, alert=n < needed),
            ],
            verdict=self._verdict(seen, support, split, possible),
            warning=n < needed or split or worst > self.epsilon,
            key=self._key(),
            controls=["method", "d", "epsilon", fourth],
            more=[
                *rest,
                Control("target", target.tolist(), sliders=self.d == 3),
                "delta",
                Control("samples", n, marks=[("guaranteed", min(needed, 10**15), "guaranteed")]),
                "seed",
            ],
            buttons=buttons,
            worked=[
                f"Answers within ν = ε²/(28 + 12(d−1)ε) = {text.number(self.guaranteed_nu)} "
                f"give an error of at most ε = {self.epsilon:g}. The labs use "
                f"ν = {text.number(rounding.epsilon)}.",
                shared.sample_size_formula(rounding, self.delta)
                if rounded
                else f"Without rounding, n = ⌈ln(2d/δ) / (2ν²)⌉ = {text.count(needed)}.",
                "The labs' examples are not drawn one by one. Each lab draws how many have label "
                "1, and then their sums, from a normal approximation if there are more than 12.",
            ],
            code=self._code(rounding, target, n),
            results=lambda: _rows(learned, errors),
        )

    def _key(self) -> Key:
        if self.d > 3:
            return shared.BANDS_KEY
        examples = [("●", MUTED, "label 1"), ("○", MUTED, "label 0")]
        if self.d == 3:
            return [("□", INK, "true box"), *examples]
        wrong = ("■", tint(ALERT, 0.4), "where the worst hypothesis is wrong")
        return [("- -", INK, "true box"), *examples, wrong]

    def _verdict(self, seen: int, support: float | None, split: bool, possible: int) -> str:
        found = text.counted(seen, "hypothesis", "hypotheses")
        if support:
            return (
                "These are too few samples for the guarantee to apply. They support a query "
                f"accuracy of {supported(support, 'ν')}. The labs learn {found}."
            )
        if self.method == "none":
            blur = ": hardly two alike" if seen > 0.9 * RUNS else ""
            return f"Without rounding, {RUNS} labs learn {found}{blur}."
        if split:
            return (
                "This certificate is bad for this target: a wall between cells passes close to "
                f"the query means, so labs may disagree. They learn {found}."
            )
        promise = (
            "the one hypothesis that this good certificate gives"
            if self.method == "certificate"
            else f"one of at most d+1 = {self.d + 1}"
        )
        if self.listed.epsilon <= self.guaranteed_nu:
            ending = f", with an error of at most {self.epsilon:g}."
        elif self.method == "list" and self.target == "hardest" and possible <= self.d:
            ending = f". Lower ν to see all {self.d + 1}, and to guarantee the error."
        else:
            ending = f". This ν is too large to guarantee an error of at most {self.epsilon:g}."
        return (
            f"The labs learn {found}. With probability at least {1 - self.delta:g}, a lab gets "
            f"{promise}{ending}"
        )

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


def _good(bad: Sequence[int], bits: int) -> int:
    """Return a certificate that is not bad, well away from the first that is."""
    total: int = 2**bits
    return next(r % total for r in range(bad[0] + total // 4, 2 * total) if r % total not in bad)


def _rows(learned: Floats, errors: Floats) -> Iterator[Sequence[Cell]]:
    yield ["run", "exact error", *(f"t{axis + 1}" for axis in range(learned.shape[1]))]
    for run, row in enumerate(np.column_stack([errors, learned]).tolist(), 1):
        yield [run, *row]
