"""What the page says."""

from collections.abc import Sequence

from replicability_app import text
from replicability_app.scenes.queries.model import RUNS, Model, Trial


def verdict(model: Model, fixed: Trial, adaptive: Trial) -> str:
    if model.method == "list":
        if model.d == 1:
            return "With one query, both ways of asking are the same: the list has at most 2."
        ending = (
            f"The {RUNS} labs are too few to show them all."
            if model.offset == 0 and adaptive.transcripts < 2**model.d
            else "Whether so many are needed is an open question."
        )
        return (
            f"Answers rounded together have a list of at most d+1 = {model.d + 1}. Rounded one "
            f"by one, each can split the labs, which allows 2ᵈ = {2**model.d}. {ending}"
        )
    if model.luck == "worst":
        return (
            "These certificates were chosen to be bad, so labs need not agree. A certificate "
            f"drawn at random is bad with probability at most δ = {model.delta:g}."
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


def code(model: Model, trials: Sequence[Trial]) -> str:
    lines = [
        "import numpy as np",
        "from replicability_core import binary_search, conjunctions, queries",
    ]
    for trial, module in zip(trials, ("conjunctions", "binary_search"), strict=True):
        source = trial.distribution
        lines.append(f"""
learner = {module}.learner({model.d}, epsilon={model.epsilon})
x = {source.x.tolist()}
chances = {source.probabilities.tolist()}
source = queries.FiniteDistribution(x, [1] * len(x), chances)
runs = queries.simulate(
    learner, source, delta={model.delta}, runs={RUNS},
    certificate={trial.certificate}, rng={model.seed}
)
print("{trial.kind}-transcripts", len(np.unique(runs.transcripts, axis=0)))
print("{trial.kind}-hypotheses", len(set(runs.hypotheses)))""")
    return "\n".join(lines)
