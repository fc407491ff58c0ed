"""What each step of the lower bound says."""

from replicability_app import text
from replicability_app.drawing.colors import ALERT, FAINT, INK, tint
from replicability_app.engine.view import Key, Readout
from replicability_app.scenes.lower_bound.model import Model


def mass_needed(model: Model) -> str:
    return "1" if model.delta == model.threshold else text.beside(model.needed, 1)


def verdict(model: Model) -> str:
    d = model.d
    match model.part:
        case "color":
            said = (
                "Color each bias by the likeliest output on its list. That output is within "
                "ε < 1/2 of the bias, so no color touches two opposite sides."
            )
        case "zoom":
            said = (
                f"By Sperner's lemma, {d + 1} colors meet at some point. However far you zoom in, "
                "you can pick one bias of each color."
            )
        case "merge":
            said = (
                "Biases that are close enough give almost the same tosses, and so almost the "
                "same outputs. As they slide together, the total variation falls to 0."
            )
        case "overflow":
            return _overflow(model)
        case _:
            return (
                "Drawing a certificate of ℓ bits at random gives a list of 2ˡ, so the same "
                f"argument shows that 2ˡ ≥ (1−δ)²(d+1). With {text.counted(d, 'coin')} at this δ, "
                f"ℓ is at least {model.least_bits}."
            )
    if model.delta < model.threshold:
        return said
    return f"{said} But δ is not below 1/{d + 1}, so step 4 finds no contradiction."


def _overflow(model: Model) -> str:
    d = model.d
    if short := model.shorter:
        return (
            f"With δ above 1/{d + 1}, a list of {d} exists: drop the lightest output. With "
            f"{text.count(short.tosses)} tosses per coin, a lab misses the rest with probability "
            f"{text.beside(short.risk, model.delta)} here, and at most δ at every bias."
        )
    if model.delta == model.threshold:
        return (
            f"At exactly δ = 1/{d + 1} the shares add up to 1, so the proof finds no "
            "contradiction. Dropping the lightest output promises nothing yet either: "
            "that needs a larger δ."
        )
    return (
        f"With a list of {d}, each bias gives its own color a chance of at least (1−δ)/{d}. Once "
        f"they merge, one distribution needs all {d + 1} shares: {mass_needed(model)} in all, "
        "which is more than 1."
    )


def worked(model: Model) -> list[str]:
    d, algorithm, delta, rivals = model.d, model.algorithm, model.delta, model.rivals
    lines = [
        f"The coloring is Algorithm 1's, with n = {algorithm.tosses:,} tosses per coin. At "
        f"{text.vector(algorithm.tie.bias, 5)}, {d + 1} outputs tie, each with probability "
        f"{algorithm.tie.probability:.4f}.",
        f"Total variation: {text.number(rivals.variation)} ≤ n·d·‖a − b‖ = "
        f"{text.number(rivals.bound)}.",
        f"(d+1)(1−δ)/d = {d + 1} · (1 − {delta:.12g})/{d} = {mass_needed(model)}.",
        f"2ˡ ≥ (1−δ)²(d+1) = {text.beside((1 - delta) ** 2 * (d + 1), 1, 2)}, "
        f"so ℓ ≥ {model.least_bits}.",
    ]
    if short := model.shorter:
        full_risk = (delta - model.threshold) * (d + 1) / d
        lines.append(
            f"With {text.count(short.tosses)} tosses per coin, the list of {d + 1} fails with "
            f"probability at most η = ((d+1)δ − 1)/d = {text.number(full_risk)}. "
            "Without its lightest output, it fails with at most η + (1−η)/(d+1) = δ."
        )
    return lines


def readouts(model: Model) -> list[Readout]:
    rivals, merging = model.rivals, model.part == "merge"
    return [
        Readout(
            "total-variation",
            "largest total variation between two biases",
            rivals.variation,
            text.chance(rivals.variation),
            more=not merging,
        ),
        Readout(
            "variation-bound",
            "its upper bound, n·d·‖a−b‖",
            rivals.bound,
            text.beside(rivals.bound, 1),
            note="no help above 1" if rivals.bound > 1 else "",
            more=not merging,
        ),
        Readout(
            "mass-needed",
            f"total chance that a list of {model.d} needs",
            model.needed,
            mass_needed(model),
            alert=model.delta < model.threshold,
            more=not (model.ahead or model.part == "overflow"),
        ),
        Readout(
            "least-bits",
            f"{text.noun(model.least_bits, 'certificate bit')}, at least",
            model.least_bits,
            more=model.part != "bits",
        ),
    ]


def key(model: Model) -> Key:
    color = ("A", INK, "likeliest output")
    match model.part:
        case "color":
            return [color, ("●", INK, "the bias to inspect")]
        case "zoom":
            return [color, ("●", INK, "the meeting point, and near it one bias of each color")]
        case "merge":
            return [color, ("●", INK, "one bias of each color")]
        case "bits":
            return [("●", INK, f"the lower bound at d = {model.d}")]
    if model.delta < model.threshold:
        return [("■", tint(ALERT, 0.4), "more than a distribution can hold")]
    return [("■", FAINT, "off the list")] if model.shorter else []
