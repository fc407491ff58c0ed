"""What the teacher can press and set: before a round, during one, and at the end."""

from dataclasses import replace

from replicability_app.engine.view import Button, Control, View
from replicability_app.scenes.shared.coin_scene import NEW_DATA
from replicability_app.teaching.live_class import words
from replicability_app.teaching.live_class.experiment import WAYS
from replicability_app.teaching.live_class.model import Cloud
from replicability_app.teaching.rooms.snapshot import Room, Round, Way

SIMULATED_AT_ONCE = 10
# Each button, and the step at which it begins. Pressed during that, it skips to its own.
_BUTTONS: dict[Way, Way] = {"raw": "raw", "grid": "grid", "bricks": "bricks", "certificate": "bits"}
_CLOSE = {"set": {"tool": ""}}
_END = Button("ending", "End the class…", {"set": {"tool": "ending"}}, more=True)


def _steps(round_: Round) -> list[Button]:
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


def rehearsing(
    view: View, cloud: Cloud, room: Room | None, truth: tuple[float, ...] | None
) -> View:
    again = replace(NEW_DATA, more=True)
    view = replace(view, controls=["d", "epsilon", "delta"], more=[*view.more, "shown"])
    if not room:
        verdict = f"{view.verdict} {words.NO_CLASSROOM}"
        return replace(view, verdict=verdict, buttons=[*_steps(cloud.round), again])
    coming = room.rounds[-1][0].number + 1 if room.rounds else 1
    label = f"Start round {coming}" if room.invitation else "Start the class"
    buttons = [Button("start-class", label, {"act": "begin", "with": coming}, primary=True)]
    if room.rounds:
        buttons.append(Button("return", f"Back to round {coming - 1}", {"act": "return"}))
    if room.invitation:
        buttons.append(_END)
    bias = "the one that you set" if truth else "a hardest one"
    waiting = f"Set d, ε and δ, and start. The true bias will be {bias}, and stays hidden."
    return replace(
        view,
        verdict=waiting if cloud.round.way == "raw" and not cloud.round.revealed else view.verdict,
        more=[Control("truth", truth or ()), *view.more],
        buttons=[*buttons, *(replace(step, more=True) for step in _steps(cloud.round)), again],
    )


def running(view: View, cloud: Cloud) -> View:
    round_, labs = cloud.round, cloud.labs
    number, coming = round_.number, round_.number + 1
    simulated = [n for n, s in zip(labs.names, labs.sources, strict=True) if s == "simulated"]
    if cloud.listed:
        buttons = [Button("close-roll", "Close the list", _CLOSE, primary=True)]
        if simulated:
            every = {"act": "remove", "with": [number, *simulated]}
            buttons.append(Button("remove-simulated", "Remove the simulated labs", every))
        return replace(view, buttons=buttons)
    buttons, raw = _steps(cloud.round), round_.way == "raw" and not round_.revealed
    if round_.way == "certificate":
        draw = {"act": "draw", "with": [number, round_.draws + 1]}
        buttons.append(Button("draw", "Draw again", draw))
    add = {"act": "simulate", "with": [number, len(simulated) + SIMULATED_AT_ONCE]}
    buttons += [
        Button(
            "new-round",
            "New round",
            {"act": "again", "with": coming},
            more=not round_.revealed,
        ),
        Button("simulate", f"Add {SIMULATED_AT_ONCE} simulated labs", add, more=not raw),
        Button("roll", "Remove a lab…", {"set": {"tool": "roll"}}, more=True),
        Button("plan", "Other settings…", {"set": {"planned": str(coming)}}, more=True),
        _END,
    ]
    return replace(view, buttons=buttons)


def over(view: View, coming: int) -> View:
    again = Button("start-class", f"Start round {coming}", {"act": "begin", "with": coming})
    return replace(view, buttons=[again, _END])


def ending(view: View) -> View:
    warning = "Ending the class deletes all its rounds and votes. To keep them, see Share."
    keep = Button("keep-class", "Keep the class", _CLOSE, primary=True)
    buttons = [keep, Button("end-class", "End it", {"act": "end"})]
    return replace(view, verdict=warning, warning=True, buttons=buttons)
