"""What a plan promises, or what it would take to promise anything."""

import math

from replicability_app import text
from replicability_app.engine.settings import SYMBOLS
from replicability_app.engine.view import Readout
from replicability_app.scenes.plan.experiment import MAX_COINS, METHODS, Experiment, method_name
from replicability_app.scenes.plan.model import ANSWERS, Model
from replicability_app.scenes.shared.planning import USELESS_EPSILON, supported


def exactly(value: float) -> str:
    """Write a quantity in full, since rounding it could break the promise."""
    if isinstance(value, int):
        return f"{value:,}" if value < 10**16 else f"about {text.scientific(value)}"
    digits = len(f"{value:.11e}".partition("e")[0].replace(".", "").rstrip("0"))
    return f"{value:.12g}" if 1e-4 <= value < 1e12 else text.scientific(value, digits)


def list_size(size: int) -> str:
    if size < 10**300:
        return text.count(size)
    return text.power(10, math.ceil(math.log10(size)))


def _tosses(n: int) -> str:
    return f"{exactly(n)} {text.noun(n, 'toss', 'tosses')}"


def promise(plan: Experiment, unknown: str) -> str:
    cost, epsilon, delta = plan.cost, exactly(plan.epsilon), exactly(plan.delta)
    coins = "1 coin" if plan.d == 1 else f"each of {plan.d:,} coins"
    if unknown == "d" and plan.d == MAX_COINS:
        coins += " (the most that this page tries)"
    start, near = f"With {_tosses(plan.tosses)} of {coins}", f"within {epsilon} of the truth"
    risk = f"except with chance at most {delta}"
    if cost.list_size is None:
        return f"{start}, a lab's estimate is {near}, {risk}, but no list is promised."
    if cost.bits == 0:
        size = list_size(cost.list_size)
        return f"{start}, a lab lands on a list of at most {size} outputs, all {near}, {risk}."
    shared = text.counted(cost.bits, "random bit") if cost.bits else "a random shift"
    return (
        f"{start} and {shared} to share, a lab gets the one common output, {near}, unless what "
        f"is shared is bad or its tosses stray: each has chance at most {delta}."
    )


def remedy(model: Model) -> str:
    """Say why there is no answer, and what would give one."""
    plan, found = model.costed, model.solution[1]
    enough = f"{_tosses(plan.solved('tosses'))} per coin would suffice"
    if model.solve == "epsilon":
        coins = plan.solved("d")
        other = f"; so would these, for at most {text.counted(coins, 'coin')}" if coins else ""
        support = supported(found) if found else "no ε at all"
        return f"These tosses support {support}. For ε = {plan.epsilon}, {enough}{other}."
    lacking = "even for one coin. For one"
    if model.solve == "delta":
        lacking = f"at any δ below 1. For δ = {exactly(plan.delta)}"
    epsilon = plan.solved("epsilon") or math.inf
    other = f"; so would these, at ε = {exactly(epsilon)}" if epsilon <= USELESS_EPSILON else ""
    return f"These tosses promise nothing, {lacking}, {enough}{other}."


def _answer(model: Model, answer: float | None) -> str:
    return f"{model.at_limit(answer)} {exactly(answer)}".lstrip() if answer else "none"


def readouts(model: Model, plan: Experiment, answer: float | None, useless: bool) -> list[Readout]:
    label = ANSWERS[model.solve]
    if answer is None:
        return [Readout("answer", label, "none", alert=True)]
    if model.at_limit(answer):
        label = f"{SYMBOLS[model.solve]}: this page looks no further"
    size, bits = plan.cost.list_size, plan.cost.bits
    written = "no list" if size is None else list_size(size)
    listed = size if size and size < 10**300 else written
    return [
        Readout("answer", label, answer, _answer(model, answer), alert=useless),
        Readout("list-size", f"longest list, by the {method_name(model.method)}", listed, written),
        Readout("bits", "random bits to share", "real numbers" if bits is None else bits),
    ]


def worked(model: Model, plan: Experiment) -> list[str]:
    bound = "the sharp bound" if model.bound == "sharp" else "Hoeffding's bound"
    answers = {method: plan.but(method=method).solved(model.solve) for method in METHODS}
    return [
        f"At d = {plan.d:,}, ε = {exactly(plan.epsilon)} and "
        f"δ = {exactly(plan.delta)}, the {method_name(model.method)} has "
        f"ε₀ = {text.number(plan.cost.tolerance)}, and {bound} asks for "
        f"n = {exactly(plan.solved('tosses'))}.",
        f"Each method's answer for {SYMBOLS[model.solve]}: "
        + "; ".join(f"{m} {_answer(model, a)}" for m, a in answers.items())
        + ".",
    ]


def code(model: Model, asked: Experiment) -> str:
    given = ", ".join(f"{name}={value!r}" for name, value in asked.given(model.solve).items())
    return f"""\
from replicability_core import costs

answer = costs.solve({given})
print("answer", answer or "none")"""
