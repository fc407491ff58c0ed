"""The price of adaptivity: conjunctions beside binary search."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import INK
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Choice, Integer, Real
from replicability_app.engine.view import Cell, Control, Readout, View
from replicability_app.scenes.queries import panels
from replicability_app.scenes.queries.panels import Trial, named
from replicability_app.scenes.shared.coin_scene import NEW_DATA
from replicability_app.scenes.shared.settings import delta_setting, epsilon_setting, seed_setting
from replicability_core import CertificateRounding, binary_search, conjunctions, queries

RUNS = 300
Learner = queries.NonAdaptiveLearner[Any] | queries.AdaptiveLearner[Any]


class QueriesScene(Scene):
    name = "queries"

    method = Choice("Rounding", {"list": "List", "certificate": "Certificate"})
    d = Integer("Queries, d", 1, 8, 4, marks=(2, 4, 8))
    offset = Real(
        "Off the walls, in ν",
        0,
        1,
        0,
        step=0.005,
        help="How far the rare examples' masses are from the hardest ones.",
    )
    luck = Choice("Certificate", {"random": "Random", "worst": "Worst"})
    epsilon = epsilon_setting()
    delta = delta_setting()
    seed = seed_setting()

    def _trial(self, kind: str, learner: Learner, error: Callable[..., float]) -> Trial:
        """The target labels everything 1, and what tells so are rare examples, each of a mass
        near ν: that puts the means on the walls at which the learner decides."""
        certificate = 0 if self.method == "certificate" else None
        plan = queries.plan(learner, delta=self.delta, certificate=certificate)
        rounding, nu = plan.roundings[0], learner.tolerance
        rare = rounding.hardest_point(np.full(rounding.d, nu)) + self.offset * nu
        if kind == "adaptive":
            x = np.array([2**self.d - 1, 0])
        else:
            x = 1 - np.eye(self.d + 1, self.d, dtype=int)
        distribution = queries.FiniteDistribution(x, np.ones(len(x), int), [*rare, 1 - rare.sum()])
        if isinstance(rounding, CertificateRounding):
            parts = np.random.default_rng([self.seed, 2]).integers(
                2**rounding.bits, size=len(plan.roundings)
            )
            if self.luck == "worst":
                parts[:] = rounding.bad_certificates(rare)[0]
            certificate = sum(part << i * rounding.bits for i, part in enumerate(parts.tolist()))
        runs = queries.simulate(
            learner,
            distribution,
            delta=self.delta,
            runs=RUNS,
            certificate=certificate,
            rng=self.seed,
        )
        errors = {
            hypothesis: error(hypothesis, distribution) for hypothesis in set(runs.hypotheses)
        }
        return Trial(kind, distribution, certificate, runs, errors)

    def view(self) -> View:
        d, epsilon = self.d, self.epsilon
        fixed = self._trial(
            "non-adaptive", conjunctions.learner(d, epsilon=epsilon), conjunctions.error
        )
        adaptive = self._trial(
            "adaptive", binary_search.learner(d, epsilon=epsilon), binary_search.error
        )
        trials, certified = (fixed, adaptive), self.method == "certificate"
        readouts = []
        for trial, bound, how in zip(trials, ("d+1", "2ᵈ"), ("at once", "in turn"), strict=True):
            limit = "1, for a good r" if certified else f"{bound} = {trial.runs.plan.list_size}"
            readouts += [
                Readout(
                    f"{trial.kind}-transcripts", f"transcripts {how}; {limit}", trial.transcripts
                ),
                Readout(f"{trial.kind}-hypotheses", f"hypotheses {how}", len(trial.errors)),
            ]
        marks = [("hardest", 0, "0"), ("1/2", 0.5, "0.5"), ("1", 1, "1")]
        return View(
            panels=[
                panels.branches(self, fixed),
                panels.branches(self, adaptive),
                panels.prices(trials),
            ],
            readouts=readouts,
            verdict=self._verdict(fixed, adaptive),
            warning=certified and self.luck == "worst",
            key=[
                (
                    "●",
                    INK,
                    f"a rounded answer; a leaf gives its hypothesis (and its share of {RUNS} runs)",
                )
            ],
            controls=[
                "method",
                "d",
                Control("offset", marks=marks),
                "luck" if certified else "epsilon",
            ],
            more=["epsilon"] * certified + ["delta", "seed"],
            buttons=[NEW_DATA],
            worked=[
                f"{trial.kind.capitalize()}: ν = {text.number(rounding.epsilon)}, "
                f"ε₀ = {text.number(rounding.tolerance)}, and {len(plan.roundings)} × "
                f"{text.count(plan.samples // len(plan.roundings))} samples."
                for trial in trials
                for plan in [trial.runs.plan]
                for rounding in plan.roundings[:1]
            ],
            code=self._code(trials),
            results=lambda: _rows(trials),
        )

    def _verdict(self, fixed: Trial, adaptive: Trial) -> str:
        if self.method == "list":
            return (
                f"Rounded together, the answers keep to d+1 = {self.d + 1}. Rounded one by one, "
                f"each can split. 2ᵈ = {2**self.d} is an upper bound: whether adaptive "
                "learners need it is open."
            )
        if self.luck == "worst":
            return (
                "Chosen to be bad, the certificates guarantee nothing. Drawn at random, at "
                "most a δ share are bad."
            )
        split = " This draw was among the unlucky." * (fixed.transcripts + adaptive.transcripts > 2)
        return (
            f"A good certificate gives one transcript. Adaptive queries take a fresh one each: "
            f"{adaptive.runs.plan.bits} bits against {fixed.runs.plan.bits}.{split}"
        )

    def _code(self, trials: Sequence[Trial]) -> str:
        lines = [
            "import numpy as np",
            "from replicability_core import binary_search, conjunctions, queries",
        ]
        for trial, module in zip(trials, ("conjunctions", "binary_search"), strict=True):
            source = trial.distribution
            lines.append(f"""
learner = {module}.learner({self.d}, epsilon={self.epsilon})
x = {source.x.tolist()}
chances = {source.probabilities.tolist()}
source = queries.FiniteDistribution(x, [1] * len(x), chances)
runs = queries.simulate(
    learner, source, delta={self.delta}, runs={RUNS},
    certificate={trial.certificate}, rng={self.seed}
)
print("{trial.kind}-transcripts", len(np.unique(runs.transcripts, axis=0)))
print("{trial.kind}-hypotheses", len(set(runs.hypotheses)))""")
        return "\n".join(lines)


def _rows(trials: Sequence[Trial]) -> Iterator[Sequence[Cell]]:
    d = trials[0].runs.transcripts.shape[1]
    yield ["learner", "hypothesis", "exact error", *(f"answer {i + 1}" for i in range(d))]
    for trial in trials:
        for hypothesis, answers in zip(
            trial.runs.hypotheses, trial.runs.transcripts.tolist(), strict=True
        ):
            yield [trial.kind, named(hypothesis), trial.errors[hypothesis], *answers]
