"""The price of adaptivity: conjunctions beside binary search."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import INK
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Choice, Integer, Real
from replicability_app.engine.view import Cell, Control, Readout, View
from replicability_app.scenes.queries import panels
from replicability_app.scenes.queries.panels import ASKED, Learner, Trial, named
from replicability_app.scenes.shared.coin_scene import NEW_DATA
from replicability_app.scenes.shared.settings import delta_setting, seed_setting
from replicability_core import CertificateRounding, binary_search, conjunctions, queries

RUNS = 300


class QueriesScene(Scene):
    name = "queries"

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
        return Trial(kind, learner, distribution, certificate, runs, errors)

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
        return View(
            panels=[
                panels.branches(self, fixed),
                panels.branches(self, adaptive),
                panels.prices(self, trials),
            ],
            readouts=readouts,
            verdict=self._verdict(fixed, adaptive),
            warning=certified and self.luck == "worst",
            key=[
                ("φ", INK, "a query"),
                ("●", INK, "a rounded answer"),
                ("( )", INK, "how many labs took this path to its hypothesis"),
            ],
            controls=[
                "method",
                "d",
                Control("offset", marks=marks),
                "luck" if certified else "epsilon",
            ],
            more=["epsilon", "delta", "seed"] if certified else ["delta", "seed"],
            buttons=[NEW_DATA],
            worked=[_worked(trial) for trial in trials],
            code=self._code(trials),
            results=lambda: _rows(trials),
        )

    def _verdict(self, fixed: Trial, adaptive: Trial) -> str:
        if self.method == "list":
            if self.d == 1:
                return "With one query, both ways of asking are the same: the list has at most 2."
            ending = (
                f"The {RUNS} labs are too few to show them all."
                if self.offset == 0 and adaptive.transcripts < 2**self.d
                else "Whether so many are needed is an open question."
            )
            return (
                f"Answers rounded together have a list of at most d+1 = {self.d + 1}. Rounded one "
                f"by one, each can split the labs, which allows 2ᵈ = {2**self.d}. {ending}"
            )
        if self.luck == "worst":
            return (
                "These certificates were chosen to be bad, so labs need not agree. A certificate "
                f"drawn at random is bad with probability at most δ = {self.delta:g}."
            )
        ending = (
            " Here some labs split: the certificate was bad, or their samples were unlucky."
            if max(fixed.transcripts, adaptive.transcripts) > 1
            else ""
        )
        return (
            f"With a good certificate, labs very likely share one transcript. It takes "
            f"{text.counted(fixed.runs.plan.bits, 'bit')} all at once, and "
            f"{adaptive.runs.plan.bits} one by one.{ending}"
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
