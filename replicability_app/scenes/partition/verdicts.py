"""What the page says about its present settings."""

from typing import TYPE_CHECKING

from replicability_app import text
from replicability_app.scenes.partition.shifts import GRID, SECLUDED, safe_radius, written
from replicability_core import RowShiftPartition

if TYPE_CHECKING:
    from replicability_app.scenes.partition.scene import PartitionScene


def verdict(scene: "PartitionScene") -> str:
    if scene.mode == "proof":
        return _proof(scene)
    if scene.mode == "challenge":
        return _challenge(scene)
    d, worst = scene.d, scene.worst
    if worst <= d + 1:
        return f"Wherever it goes, a probe of this radius meets at most d+1 = {d + 1} cubes."
    if d == 2 and scene.shift in (0, 1):
        return "Four squares meet at each crossing, however small the probe. Slide the rows."
    if d == 2 and scene.rho <= 0.25:
        safe = text.number(RowShiftPartition(scene.shift).tolerance)
        return (
            "Each crossing has opened into two T-junctions, but this probe can still cover "
            f"both. This shift keeps to 3 up to radius {safe}."
        )
    if d == 3 and scene.slid != SECLUDED:
        return _unfinished(scene)
    return (
        f"The guarantee does not apply past radius 1/(2d) = {text.number(1 / (2 * d))}: "
        f"some probes now meet {text.count(worst)} cubes."
    )


def _unfinished(scene: "PartitionScene") -> str:
    if scene.slid == GRID:
        return "On the grid, eight cubes meet at each corner, however small the probe."
    if any(scene.slid[1:]):
        return f"The layers are slid against each other, but a probe can still meet {scene.worst}."
    return (
        f"Only the rows are slid. A probe can meet {scene.worst // 2} cubes of one layer, and the "
        f"{scene.worst // 2} right above them: {scene.worst} in all."
    )


def _challenge(scene: "PartitionScene") -> str:
    safe = safe_radius(scene.slid)
    if not safe:
        return (
            f"With these shifts a probe can meet {scene.worst} cubes. "
            "Slide the rows and the layers until the worst point has only 4."
        )
    reached = f"These shifts keep to 4 cubes up to radius {written_radius(safe)}"
    if safe >= safe_radius(SECLUDED):
        return f"{reached}, as far as the secluded partition does. Copy link hands them in."
    now = f", but this larger probe meets up to {scene.worst}" if scene.worst > 4 else ""
    return f"{reached}{now}. Other shifts allow more: find the best. Copy link hands yours in."


def written_radius(radius: float) -> str:
    exact = written(radius)
    return exact if len(exact) <= 7 else text.number(radius)


def _proof(scene: "PartitionScene") -> str:
    d, letter = scene.d, text.letter(scene.color - 1)
    if scene.rho > 1 / (2 * d):
        return (
            f"This probe is wider than the gap of 1/{d}, so it can meet two {letter} cubes at "
            f"once. That is why the guarantee stops at radius 1/{2 * d}."
        )
    reason = "the probe is narrower"
    if scene.rho == 1 / (2 * d):
        reason = "the probe is no wider (a cube does not own its upper faces)"
    return (
        f"Any two {letter} cubes are at least 1/{d} apart, and {reason}. So it meets at most "
        f"one cube of each color, and {d + 1} colors mean at most {d + 1} cubes."
    )
