"""What the page says."""

from replicability_app import text
from replicability_app.drawing.colors import ALERT, INK, MUTED, tint
from replicability_app.drawing.marks import Floats
from replicability_app.engine.view import Key
from replicability_app.figures.cells import Landing
from replicability_app.scenes.shared import coin_scene as shared
from replicability_app.scenes.shared.planning import supported
from replicability_app.scenes.thresholds.model import RUNS, Model
from replicability_core import CertificateRounding, Rounding


def key(model: Model) -> Key:
    if model.d > 3:
        return shared.BANDS_KEY
    examples = [("●", MUTED, "label 1"), ("○", MUTED, "label 0")]
    if model.d == 3:
        return [("□", INK, "true box"), *examples]
    wrong = ("■", tint(ALERT, 0.4), "where the worst learned hypothesis is wrong")
    return [("- -", INK, "true box"), *examples, wrong]


def verdict(model: Model, seen: int, support: float | None, split: bool, possible: int) -> str:
    found = text.counted(seen, "hypothesis", "hypotheses")
    if support:
        return (
            "These are too few samples for the guarantee to apply. They support a query "
            f"accuracy of {supported(support, 'ν')}. The labs learn {found}."
        )
    if model.method == "none":
        blur = ": hardly two alike" if seen > 0.9 * RUNS else ""
        return f"Without rounding, {RUNS} labs learn {found}{blur}."
    if split:
        return (
            "This certificate is bad for this target: a wall between cells passes close to "
            f"the query means, so labs may disagree. They learn {found}."
        )
    promise = (
        "the one hypothesis that this good certificate gives"
        if model.method == "certificate"
        else f"one of at most d+1 = {model.d + 1}"
    )
    if model.listed.epsilon <= model.guaranteed_nu:
        ending = f", with an error of at most {model.epsilon:g}."
    elif model.method == "list" and model.target == "hardest" and possible <= model.d:
        ending = f". Lower ν to see all {model.d + 1}, and to guarantee the error."
    else:
        ending = f". This ν is too large to guarantee an error of at most {model.epsilon:g}."
    return (
        f"The labs learn {found}. With probability at least {1 - model.delta:g}, a lab gets "
        f"{promise}{ending}"
    )


def code(model: Model, rounding: Rounding, target: Floats, n: int) -> str:
    made = f"ListRounding({model.d}, epsilon={rounding.epsilon})"
    if isinstance(rounding, CertificateRounding):
        made = (
            f"CertificateRounding(\n    {model.d}, epsilon={rounding.epsilon}, "
            f"delta={model.delta}, certificate={rounding.certificate}\n)"
        )
    learned = (
        "thresholds.decode(runs.queries.estimates)" if model.method == "none" else "runs.hypotheses"
    )
    hardest = isinstance(model.target, str)
    return f"""\
import numpy as np
from replicability_core import {type(rounding).__name__}, thresholds

rounding = {made}
target = {"thresholds.hardest_target(rounding)" if hardest else target.tolist()}
runs = thresholds.simulate(rounding, target, samples={n}, runs={RUNS}, rng={model.seed})
hypotheses = {learned}
print("distinct-outputs", len(np.unique(hypotheses, axis=0)))
print("worst-error", thresholds.error(hypotheses, target).max())"""


def unreached(landing: Landing | None) -> Key:
    count = int((landing.answers.counts == 0).sum()) if landing else 0
    return [("···", MUTED, f"{count} more on the list, which no lab learned")] if count else []
