"""Each learner's tree of answers, and what it costs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import SERIES
from replicability_app.engine.view import Cell, Panel, Table
from replicability_app.figures.answers import distinct_rows
from replicability_app.figures.trees import tree
from replicability_core import queries

if TYPE_CHECKING:
    from replicability_app.scenes.queries.scene import QueriesScene

Learner = queries.NonAdaptiveLearner[Any] | queries.AdaptiveLearner[Any]
ASKED = {"non-adaptive": "all at once", "adaptive": "one by one"}


@dataclass(frozen=True)
class Trial:
    """Many runs of one learner."""

    kind: str
    learner: Learner
    distribution: queries.FiniteDistribution
    certificate: int | None
    runs: queries.Runs[Any]
    errors: dict[Any, float]  # of each hypothesis seen

    @property
    def transcripts(self) -> int:
        return len(distinct_rows(self.runs.transcripts)[0])


def named(hypothesis: int | tuple[int, ...]) -> str:
    if isinstance(hypothesis, int):
        return f"x ≤ {hypothesis}"
    return "".join(text.indexed("x", bit) for bit in hypothesis) or "always 1"


def prices(scene: "QueriesScene", trials: Sequence[Trial]) -> Panel:
    """Price both ways of asking at one ν, since each learner's own reflects its problem."""
    nu, rows = max(trial.learner.tolerance for trial in trials), list[list[Cell]]()
    for trial in trials:
        plan = queries.plan(
            replace(trial.learner, tolerance=nu), delta=scene.delta, certificate=trial.certificate
        )
        rows.append([ASKED[trial.kind], plan.list_size, plan.bits, text.count(plan.samples)])
    columns = ["Way of asking", "List", "Bits", f"Samples, ν = {text.number(nu, 4)}"]
    table = Table(columns, rows)
    story = "Upper bounds on the list, the shared bits and the samples, at the same d and ν."
    return Panel("prices", "", story, table=table, strip=0.215)


def branches(scene: "QueriesScene", trial: Trial) -> Panel:
    adaptive = trial.kind == "adaptive"
    order = np.arange(scene.d) if adaptive else np.arange(scene.d)[::-1]  # as cells are decided
    leaves, index = distinct_rows(trial.runs.transcripts[:, order])
    _, first, counts = np.unique(index, return_index=True, return_counts=True)
    captions = [
        f"{named(trial.runs.hypotheses[run])} ({count})"
        for run, count in zip(first, counts, strict=True)
    ]
    figure = tree(leaves, captions, [text.indexed("φ", i) for i in order], SERIES[adaptive])
    title = "One by one: a binary search" if adaptive else "All at once: learning an AND of bits"
    story = (
        f"A tree with {text.counted(len(leaves), 'transcript')} and "
        f"{text.counted(len(trial.errors), 'hypothesis', 'hypotheses')}."
    )
    return Panel(trial.kind, title, story, figure)
