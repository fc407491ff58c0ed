"""What the teacher can press and set: before a round, during one, and at the end."""

from dataclasses import replace
from typing import TYPE_CHECKING

from replicability_app.engine.room import Way
from replicability_app.engine.view import Button, Control, View
from replicability_app.scenes.classroom import words
from replicability_app.scenes.classroom.experiment import WAYS
from replicability_app.scenes.shared.coin_scene import NEW_DATA

if TYPE_CHECKING:
    from replicability_app.scenes.classroom.scene import ClassScene

SIMULATED_AT_ONCE = 10
# Each button, and the step at which it begins. Pressed during that, it skips to its own.
_BUTTONS: dict[Way, Way] = {"raw": "raw", "grid": "grid", "bricks": "bricks", "certificate": "bits"}
_CLOSE = {"set": {"tool": ""}}
_END = Button("ending", "End the class…", {"set": {"tool": "ending"}}, more=True)


def added(scene: "ClassScene", view: View) -> View:
    if view.invitation and scene.tool == "ending":
        return _ending(view)
    return _running(scene, view) if scene.live else _rehearsing(scene, view)


def _steps(scene: "ClassScene") -> list[Button]:
    round_ = scene.played[0]
    steps = [
        Button(
            name,
            WAYS[name],
            {"act": "show", "with": [round_.number, name if round_.way == first else first]},
            on=round_.way in (first, name),
        )
        for name, first in _BUTTONS.items()
    ]
    reveal = {"act": "reveal-truth", "with": round_.number}
    return [*steps, Button("reveal-truth", "Truth", reveal, on=round_.revealed)]


def _rehearsing(scene: "ClassScene", view: View) -> View:
    again = replace(NEW_DATA, more=True)
    view = replace(view, controls=["d", "epsilon", "delta"], more=[*view.more, "shown"])
    if not scene.room:
        verdict = f"{view.verdict} {words.NO_CLASSROOM}"
        return replace(view, verdict=verdict, buttons=[*_steps(scene), again])
    label = f"Start round {scene.coming}" if scene.room.invitation else "Start the class"
    buttons = [Button("start-class", label, {"act": "begin", "with": scene.coming}, primary=True)]
    if scene.latest:
        buttons.append(Button("return", f"Back to round {scene.coming - 1}", {"act": "return"}))
    if scene.room.invitation:
        buttons.append(_END)
    bias = "the one that you set" if scene.bias else "a hardest one"
    waiting = f"Set d, ε and δ, and start. The true bias will be {bias}, and stays hidden."
    return replace(
        view,
        verdict=waiting if scene.way == "raw" and not scene.shown else view.verdict,
        more=[Control("truth", scene.bias or ()), *view.more],
        buttons=[*buttons, *(replace(step, more=True) for step in _steps(scene)), again],
    )


def _running(scene: "ClassScene", view: View) -> View:
    round_, labs = scene.played
    number = round_.number
    simulated = [n for n, s in zip(labs.names, labs.sources, strict=True) if s == "simulated"]
    if scene.tool == "roll":
        buttons = [Button("close-roll", "Close the list", _CLOSE, primary=True)]
        if simulated:
            every = {"act": "remove", "with": [number, *simulated]}
            buttons.append(Button("remove-simulated", "Remove the simulated labs", every))
        return replace(view, buttons=buttons)
    buttons, raw = _steps(scene), round_.way == "raw" and not round_.revealed
    if round_.way == "certificate":
        draw = {"act": "draw", "with": [number, round_.draws + 1]}
        buttons.append(Button("draw", "Draw again", draw))
    add = {"act": "simulate", "with": [number, len(simulated) + SIMULATED_AT_ONCE]}
    buttons += [
        Button(
            "new-round",
            "New round",
            {"act": "again", "with": scene.coming},
            more=not round_.revealed,
        ),
        Button("simulate", f"Add {SIMULATED_AT_ONCE} simulated labs", add, more=not raw),
        Button("roll", "Remove a lab…", {"set": {"tool": "roll"}}, more=True),
        Button("plan", "Other settings…", {"set": {"planned": str(scene.coming)}}, more=True),
        _END,
    ]
    return replace(view, buttons=buttons)


def _ending(view: View) -> View:
    warning = "Ending the class deletes all its rounds and votes. To keep the rounds, press CSV."
    keep = Button("keep-class", "Keep the class", _CLOSE, primary=True)
    buttons = [keep, Button("end-class", "End it", {"act": "end"})]
    return replace(view, verdict=warning, warning=True, buttons=buttons)
