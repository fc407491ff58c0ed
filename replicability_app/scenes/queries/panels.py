"""Each learner's tree of answers, and what it costs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import SERIES
from replicability_app.engine.view import Cell, Panel, Table
from replicability_app.figures.answers import distinct_rows
from replicability_app.scenes.queries.model import Model, Trial
from replicability_app.scenes.queries.trees import tree
from replicability_core import queries

ASKED = {"non-adaptive": "all at once", "adaptive": "one by one"}


def named(hypothesis: int | tuple[int, ...]) -> str:
    if isinstance(hypothesis, int):
        return f"x ≤ {hypothesis}"
    return "".join(text.indexed("x", bit) for bit in hypothesis) or "always 1"


def prices(model: Model, trials: Sequence[Trial]) -> Panel:
    """Price both ways of asking at one ν, since each learner's own reflects its problem."""
    nu, rows = max(trial.learner.tolerance for trial in trials), list[list[Cell]]()
    for trial in trials:
        plan = queries.plan(
            replace(trial.learner, tolerance=nu), delta=model.delta, certificate=trial.certificate
        )
        rows.append([ASKED[trial.kind], plan.list_size, plan.bits, text.count(plan.samples)])
    columns = ["Way of asking", "List", "Bits", f"Samples, ν = {text.number(nu, 4)}"]
    table = Table(columns, rows)
    story = "Upper bounds on the list, the shared bits and the samples, at the same d and ν."
    return Panel("prices", "", story, table=table, strip=0.215)


def branches(model: Model, trial: Trial) -> Panel:
    adaptive = trial.kind == "adaptive"
    order = np.arange(model.d) if adaptive else np.arange(model.d)[::-1]  # as cells are decided
    leaves, index = distinct_rows(trial.runs.transcripts[:, order])
    _, first, counts = np.unique(index, return_index=True, return_counts=True)
    captions = [
        f"{named(trial.runs.hypotheses[run])} ({count})"
        for run, count in zip(first, counts, strict=True)
    ]
    figure = tree(leaves, captions, [text.indexed("φ", i) for i in order], SERIES[adaptive])
    title = "One by one: a binary search" if adaptive else "All at once: learning an AND of bits"
    story = (
        "A tree grows from left to right, a level for each query, and forks where "
        f"labs get different answers. It has {text.counted(len(leaves), 'transcript')} and "
        f"{text.counted(len(trial.errors), 'hypothesis', 'hypotheses')}."
    )
    return Panel(trial.kind, title, story, figure)
