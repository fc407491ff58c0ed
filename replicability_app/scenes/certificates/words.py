"""What the page says."""

from replicability_app import text
from replicability_app.figures.cells import Landing
from replicability_app.scenes.certificates.model import Model


def verdict(model: Model, landing: Landing, bad: bool) -> str:
    answers, r = landing.answers, model.certificate
    labs, seen = text.counted(model.runs, "lab"), text.counted(answers.seen, "output")
    if model.own:
        return f"Each lab draws its own r, so nothing makes them agree. Here {labs} gave {seen}."
    if bad:
        return (
            f"r = {r} is bad for this truth: a wall cuts the ε₀-box, so labs may split. Here "
            f"{labs} gave {seen}. A lab does not know the truth, so it cannot avoid a bad r."
        )
    output = text.vector(landing.rounding.round(landing.truth).clip(0, 1), 4)
    return (
        f"r = {r} is good: a lab reports {output} with probability at least 1 − δ. Here "
        f"{model.runs - answers.strays:,} of {labs} did. Another r may give another output."
    )


def code(model: Model, n: int) -> str:
    count = 'print("distinct-outputs", len(np.unique(runs.outputs, axis=0)))'
    if model.own:
        count = f"""\
drawn = np.random.default_rng([{model.seed}, 2]).integers(2**rounding.bits, size={model.runs})
outputs = [
    replace(rounding, certificate=r).round(estimate).clip(0, 1)
    for r, estimate in zip(drawn, runs.estimates)
]
print("distinct-outputs", len(np.unique(outputs, axis=0)))"""
    imports = "from dataclasses import replace\n" if model.own else ""
    return f"""\
{imports}import numpy as np
from replicability_core import CertificateRounding, coins

rounding = CertificateRounding(
    {model.d}, epsilon={model.epsilon}, delta={model.delta}, certificate={model.certificate}
)
bias = {model.truth_code()}
runs = coins.simulate(rounding, bias, tosses={n}, runs={model.runs}, rng={model.seed})
print("bits", rounding.bits)
print("bad-certificates", len(rounding.bad_certificates(bias)))
{count}"""
