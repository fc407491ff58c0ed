"""What each step of the lower bound says."""

from typing import TYPE_CHECKING

from replicability_app import text

if TYPE_CHECKING:
    from replicability_app.scenes.lower_bound.scene import LowerBoundScene


def mass_needed(scene: "LowerBoundScene") -> str:
    return "1" if scene.delta == scene.threshold else text.beside(scene.needed, 1)


def verdict(scene: "LowerBoundScene") -> str:
    d = scene.d
    match scene.part:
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
            return _overflow(scene)
        case _:
            return (
                "Drawing a certificate of ℓ bits at random gives a list of 2ˡ, so the same "
                f"argument shows that 2ˡ ≥ (1−δ)²(d+1). With {text.counted(d, 'coin')} at this δ, "
                f"ℓ is at least {scene.least_bits}."
            )
    if scene.delta < scene.threshold:
        return said
    return f"{said} But δ is not below 1/{d + 1}, so step 4 finds no contradiction."


def _overflow(scene: "LowerBoundScene") -> str:
    d = scene.d
    if short := scene.shorter:
        return (
            f"With δ above 1/{d + 1}, a list of {d} exists: drop the lightest output. With "
            f"{text.count(short.tosses)} tosses per coin, a lab misses the rest with probability "
            f"{text.beside(short.risk, scene.delta)} here, and at most δ at every bias."
        )
    if scene.delta == scene.threshold:
        return (
            f"At exactly δ = 1/{d + 1} the shares add up to 1, so the proof finds no "
            "contradiction. Dropping the lightest output promises nothing yet either: "
            "that needs a larger δ."
        )
    return (
        f"With a list of {d}, each bias gives its own color a chance of at least (1−δ)/{d}. Once "
        f"they merge, one distribution needs all {d + 1} shares: {mass_needed(scene)} in all, "
        "which is more than 1."
    )


def worked(scene: "LowerBoundScene") -> list[str]:
    d, algorithm, delta, rivals = scene.d, scene.algorithm, scene.delta, scene.rivals
    lines = [
        f"The coloring is Algorithm 1's, with n = {algorithm.tosses:,} tosses per coin. At "
        f"{text.vector(algorithm.tie.bias, 5)}, {d + 1} outputs tie, each with probability "
        f"{algorithm.tie.probability:.4f}.",
        f"Total variation: {text.number(rivals.variation)} ≤ n·d·‖a − b‖ = "
        f"{text.number(rivals.bound)}.",
        f"(d+1)(1−δ)/d = {d + 1} · (1 − {delta:.12g})/{d} = {mass_needed(scene)}.",
        f"2ˡ ≥ (1−δ)²(d+1) = {text.beside((1 - delta) ** 2 * (d + 1), 1, 2)}, "
        f"so ℓ ≥ {scene.least_bits}.",
    ]
    if short := scene.shorter:
        full_risk = (delta - scene.threshold) * (d + 1) / d
        lines.append(
            f"With {text.count(short.tosses)} tosses per coin, the list of {d + 1} fails with "
            f"probability at most η = ((d+1)δ − 1)/d = {text.number(full_risk)}. "
            "Without its lightest output, it fails with at most η + (1−η)/(d+1) = δ."
        )
    return lines
