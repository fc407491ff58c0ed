"""Each learner's tree of answers, and what it costs."""

from collections.abc import Sequence
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Trial:
    """Many runs of one learner."""

    kind: str
    distribution: queries.FiniteDistribution
    certificate: int | None
    runs: queries.Runs[Any]
    errors: dict[Any, float]  # of each hypothesis seen

    @property
    def transcripts(scene) -> int:
        return len(distinct_rows(scene.runs.transcripts)[0])


def named(hypothesis: int | tuple[int, ...]) -> str:
    if isinstance(hypothesis, int):
        return f"x ≤ {hypothesis}"
    return "".join(text.indexed("x", bit) for bit in hypothesis) or "always 1"


def prices(trials: Sequence[Trial]) -> Panel:
    rows: list[list[Cell]] = [
        [
            trial.kind,
            trial.runs.plan.list_size,
            trial.runs.plan.bits,
            text.number(trial.runs.plan.roundings[0].epsilon),
            text.count(trial.runs.plan.samples),
            text.number(max(trial.errors.values())),
        ]
        for trial in trials
    ]
    table = Table(
        ["Learner", "List", "Shared bits", "Its own ν", "Samples for that ν", "Worst error"], rows
    )
    return Panel("prices", "", "What each learner costs.", table=table, strip=0.215)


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
    title = "Adaptive: binary search" if adaptive else "Non-adaptive: conjunctions, last axis first"
    story = f"A tree with {len(leaves)} leaves and {len(trial.errors)} different hypotheses."
    return Panel(trial.kind, title, story, figure)
