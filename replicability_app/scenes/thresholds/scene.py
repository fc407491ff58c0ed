"""Learning a threshold replicably: the same bricks, in the space of query answers."""

from collections.abc import Iterator, Sequence
from typing import Self

import numpy as np

from replicability_app import text
from replicability_app.drawing.marks import Floats
from replicability_app.engine.scene import Menu, Scene, model_from
from replicability_app.engine.settings import Auto, Camera, Choice, Integer, Point, Real
from replicability_app.engine.view import Button, Cell, Control, Extra, Readout, View
from replicability_app.figures.answers import distinct_rows
from replicability_app.scenes.shared import coin_scene as shared
from replicability_app.scenes.shared.coin_model import landing_of
from replicability_app.scenes.shared.planning import plan_button
from replicability_app.scenes.shared.settings import (
    certificate_setting,
    coins_setting,
    delta_setting,
    resized,
    seed_setting,
)
from replicability_app.scenes.thresholds import bound, panels, words
from replicability_app.scenes.thresholds.model import RUNS, Model, good_certificate
from replicability_core import CertificateRounding, coins, costs


class ThresholdsScene(Scene[Model]):
    name, menu = "thresholds", Menu("Go further", "Thresholds", 33)

    show = Choice("Show", {"learning": "Learning", "bound": "Lower bound"})
    method = Choice("Rounding", {"list": "List", "none": "None", "certificate": "Certificate"})
    d = coins_setting(10, "Dimension, d")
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

    def normalized(self) -> Self:
        pair = resized(self.pair, min(self.d, bound.MAX_D), 0.9)
        scene = self.replace(target=resized(self.target, self.d, 0.9), pair=pair)
        highest = 2 ** model_from(Model, scene).certified(0).bits - 1
        return scene.replace(certificate=self.certificate and min(self.certificate, highest))

    def model(self) -> Model:
        """The lower bound is drawn for few dimensions. The setting keeps its value meanwhile."""
        d = min(self.d, bound.MAX_D) if self.show == "bound" else self.d
        return model_from(Model, self.replace(d=d, target=resized(self.target, d, 0.9)))

    def view(self, model: Model) -> View:
        nu = Control(
            "nu",
            model.listed.epsilon,
            marks=[("guaranteed", max(model.guaranteed_nu, 1e-6), "guaranteed")],
        )
        if self.show == "bound":
            return bound.view(model.listed, self.pair, nu, model.guaranteed_nu)
        (rounding, target, bad), needed, n = model.set_up, model.needed, model.n
        learned, errors, rounded = model.learned, model.errors, self.method != "none"
        landing = landing_of(model.simulation.queries)
        seen, worst = len(distinct_rows(learned)[0]), float(errors.max())
        possible = coins.count_possible_outputs(rounding, landing.truth)
        fourth, rest, split = nu, [], False
        if isinstance(rounding, CertificateRounding):
            good = good_certificate(bad, rounding.bits)
            marks = [("bad", bad[0], str(bad[0])), ("good", good, str(good))]
            fourth = Control("certificate", rounding.certificate, 2**rounding.bits - 1, marks)
            rest, split = [nu], rounding.certificate in bad
        buttons = [
            shared.NEW_DATA,
            Button("bound", "Why not fewer? →", {"set": {"show": "bound"}}, primary=True),
        ]
        boxes = panels.hypotheses(model, landing, target, learned, errors)
        queries = Extra("queries", "The query answers", lambda: panels.queries(model, landing))
        support = None
        if n < needed:
            method = {"list": "secluded", "none": "plain"}.get(self.method, self.method)
            support = costs.solve(d=self.d, delta=self.delta, tosses=n, method=method)
            buttons.append(plan_button(self.d, self.delta, n, method))
        if self.target != "hardest":
            buttons.append(Button("hardest", "Hardest corner", {"set": {"target": "hardest"}}))
        return View(
            panels=[*boxes, queries.draw()] if len(boxes) == 1 else boxes,
            extras=[queries] * (len(boxes) > 1),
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
            verdict=words.verdict(model, seen, support, split, possible),
            warning=n < needed or split or worst > self.epsilon,
            key=[*words.key(model), *words.unreached(landing if rounded and self.d <= 3 else None)],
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
                f"Answers within ν = ε²/(28 + 12(d−1)ε) = {text.number(model.guaranteed_nu)} "
                f"give an error of at most ε = {self.epsilon:g}. The labs use "
                f"ν = {text.number(rounding.epsilon)}.",
                shared.sample_size_formula(rounding, self.delta)
                if rounded
                else f"Without rounding, n = ⌈ln(2d/δ) / (2ν²)⌉ = {text.count(needed)}.",
                "The labs' examples are not drawn one by one. Each lab draws how many have label "
                "1, and then their sums, from a normal approximation if there are more than 12.",
            ],
            code=words.code(model, rounding, target, n),
            results=lambda: _rows(learned, errors),
        )


def _rows(learned: Floats, errors: Floats) -> Iterator[Sequence[Cell]]:
    yield ["run", "exact error", *(f"t{axis + 1}" for axis in range(learned.shape[1]))]
    for run, row in enumerate(np.column_stack([errors, learned]).tolist(), 1):
        yield [run, *row]
