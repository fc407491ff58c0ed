"""Which controls and buttons the page shows: to explore, for the proof, and for the challenge."""

from typing import TYPE_CHECKING, TypeAlias

from replicability_app import text
from replicability_app.engine.view import Button, Control, Play
from replicability_app.scenes.partition.shifts import LAYERS, ROWS

if TYPE_CHECKING:
    from replicability_app.scenes.partition.scene import PartitionScene

Controls: TypeAlias = list[Control | str]

SHIFT = Control("shift", marks=[("grid", 0, "0"), ("bricks", 0.5, "0.5")])
BUILD = Control(
    "build", marks=[("grid", 0, "0"), ("rows", ROWS, f"{ROWS}"), ("layers", LAYERS, f"{LAYERS}")]
)

EXPLORE = Button("explore", "Back to exploring", {"set": {"mode": "explore", "point": "worst"}})
PEEL = Button("peel", "Peel it", play=Play("apart", 0, 1, 3, step=0.002, afresh=True))
CHALLENGE = Button(
    "challenge",
    "Challenge",
    {"set": {"mode": "challenge", "point": "worst", "radius": "0.05", "apart": "0"}},
)


def controls(scene: "PartitionScene") -> tuple[Controls, Controls]:
    """Return those in view, and those under More."""
    d = scene.d
    radius = Control("radius", scene.rho, marks=[("1/(2d)", 1 / (2 * d), "limit")])
    point = Control("point", scene.center.tolist(), sliders=d == 3)
    axes: Controls = [Control("across", high=d), Control("up", high=d)]
    rest: Controls = [point, "sliced", *(axes if scene.sliced else [])] if d == 3 else [point]
    shifts = Control("shifts", scene.chosen, sliders=True)
    if scene.mode == "proof":
        letters = [(text.letter(color), color + 1, str(color + 1)) for color in range(d + 1)]
        return [radius, Control("color", high=d + 1, marks=letters)], rest
    if scene.mode == "challenge":
        return [shifts, Control("radius", scene.rho), "apart"], rest
    match d:
        case 1:
            return ["d", radius, point], []
        case 2:
            return ["d", radius, SHIFT, "map"], rest
        case 3:
            return ["d", radius, BUILD, "apart"], [shifts, *rest]
    return ["d", radius, point], axes


def buttons(scene: "PartitionScene") -> list[Button]:
    home = {"set": {"point": "worst"}}
    if scene.mode == "proof":
        other = _proof(3, "In space") if scene.d == 2 else _proof(2, "In the plane")
        return [Button("worst", "Go to a gap", home), other, EXPLORE]
    prove = _proof(scene.d, "Why d+1?")
    spare = scene.d == 3 and scene.point == "worst"
    worst = Button("worst", "Go to the worst point", home, more=spare)
    if scene.mode == "challenge":
        return [PEEL, EXPLORE, worst]
    if scene.d == 2:
        play = Play("shift", 0, 0.5, 3, step=0.005)
        return [Button("build", "Build it", home, play=play, primary=True), prove, worst]
    if scene.d == 3:
        closed = {"set": {"point": "worst", "apart": "0"}}
        play = Play("build", 0, LAYERS, 8, step=0.01)
        build = Button("build", "Build it", closed, play=play, primary=True)
        return [build, PEEL, prove, CHALLENGE, worst]
    return [worst]


def _proof(d: int, label: str) -> Button:
    """In space it also turns the picture, to look through the gap."""
    turned = {"camera": "-78,12"} if d == 3 else {}
    return Button(
        "proof", label, {"set": {"mode": "proof", "d": str(d), "point": "worst", **turned}}
    )
