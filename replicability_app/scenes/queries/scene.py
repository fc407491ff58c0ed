"""The price of adaptivity: conjunctions beside binary search."""

from collections.abc import Iterator, Sequence

from replicability_app import text
from replicability_app.drawing.colors import INK
from replicability_app.engine.scene import Menu, Scene, model_from
from replicability_app.engine.settings import Choice, Integer, Real
from replicability_app.engine.view import Button, Cell, Control, Extra, Readout, View
from replicability_app.scenes.queries import panels, words
from replicability_app.scenes.queries.model import RUNS, Model, Trial
from replicability_app.scenes.queries.panels import ASKED, named
from replicability_app.scenes.shared.coin_scene import NEW_DATA
from replicability_app.scenes.shared.settings import delta_setting, seed_setting


class QueriesScene(Scene[Model]):
    name, menu = "queries", Menu("Go further", "Queries", 34)

    method = Choice("Rounding", {"list": "List", "certificate": "Certificate"})
    d = Integer("Queries, d", 1, 8, 4, marks=(2, 4, 8))
    offset = Real(
        "Shift the true answers",
        0,
        1,
        0,
        step=0.005,
        help="At 0, the queries' true means lie where cells meet, so labs split. A shift of 1 "
        "raises each by the query accuracy ν.",
    )
    luck = Choice("Certificate", {"random": "Random", "worst": "Worst"})
    epsilon = Real(
        "Error allowed, ε",
        0.01,
        0.5,
        0.1,
        step=0.005,
        marks=[0.1],
        help="The share of examples that a hypothesis may mislabel. It sets each learner's ν.",
    )
    delta = delta_setting()
    seed = seed_setting()

    def model(self) -> Model:
        return model_from(Model, self)

    def view(self, model: Model) -> View:
        (fixed, adaptive), trials = model.trials, model.trials
        certified = self.method == "certificate"
        readouts, other = [], "list" if certified else "certificate"
        for trial in trials:
            seen, learned, how = trial.transcripts, len(trial.errors), ASKED[trial.kind]
            readouts += [
                Readout(
                    f"{trial.kind}-transcripts",
                    f"{text.noun(seen, 'transcript')} from {RUNS} labs that ask {how}",
                    seen,
                ),
                Readout(
                    f"{trial.kind}-hypotheses",
                    f"{text.noun(learned, 'hypothesis', 'hypotheses')}, asking {how}",
                    learned,
                    more=True,
                ),
            ]
        marks = [("hardest", 0, "0"), ("1/2", 0.5, "0.5"), ("1", 1, "1")]
        key = [
            ("φ", INK, "a query"),
            ("●", INK, "a rounded answer"),
            ("( )", INK, "how many labs took this path to its hypothesis"),
        ]
        return View(
            panels=[
                panels.branches(model, fixed),
                panels.branches(model, adaptive),
            ],
            extras=[Extra("prices", "What each costs", lambda: panels.prices(model, trials))],
            readouts=readouts,
            verdict=words.verdict(model, fixed, adaptive),
            warning=certified and self.luck == "worst",
            key=key,
            keys={"non-adaptive": key},
            controls=[
                "method",
                "d",
                Control("offset", marks=marks),
                "luck" if certified else "epsilon",
            ],
            more=["epsilon", "delta", "seed"] if certified else ["delta", "seed"],
            buttons=[
                Button("other", f"Round with a {other}", {"set": {"method": other}}, primary=True),
                NEW_DATA,
            ],
            worked=[_worked(trial) for trial in trials],
            code=words.code(model, trials),
            results=lambda: _rows(trials),
        )


def _worked(trial: Trial) -> str:
    plan = trial.runs.plan
    problem = "Binary search" if trial.kind == "adaptive" else "Learning an AND"
    return (
        f"{problem} needs ν = {text.number(trial.learner.tolerance)} for this ε. So in its tree "
        f"ε₀ = {text.number(plan.roundings[0].tolerance)}, and each lab takes "
        f"{text.count(plan.samples)} samples. The worst error of any lab is "
        f"{text.number(max(trial.errors.values()))}."
    )


def _rows(trials: Sequence[Trial]) -> Iterator[Sequence[Cell]]:
    d = trials[0].runs.transcripts.shape[1]
    yield ["learner", "hypothesis", "exact error", *(f"answer {i + 1}" for i in range(d))]
    for trial in trials:
        for hypothesis, answers in zip(
            trial.runs.hypotheses, trial.runs.transcripts.tolist(), strict=True
        ):
            yield [trial.kind, named(hypothesis), trial.errors[hypothesis], *answers]
