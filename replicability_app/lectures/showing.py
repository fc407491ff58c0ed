"""A step laid over its scene's view. An open question hides whatever could give it away."""

from collections.abc import Mapping
from dataclasses import replace

from replicability_app.engine.comparing import compared
from replicability_app.engine.markup import rendered
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Clock, Number
from replicability_app.engine.view import Heading, Option, Panel, Play, View
from replicability_app.lectures.lecture import PLACEHOLDER, Step
from replicability_app.lectures.staging import control_name, differences, numbers, staged

PLAY_SECONDS = 2.6
HIDDEN = "This is hidden until the answer is revealed."


def filled(text: str, known: Mapping[str, str]) -> str:
    """A number that the scene has been switched away from is a dash."""
    return PLACEHOLDER.sub(lambda found: known.get(found[1], "–"), text)


def as_asked(step: Step) -> str:
    """Return the question, with the numbers that the step opens on."""
    scene = staged(step, False)
    return filled(step.ask, numbers(scene, scene.view()) if PLACEHOLDER.search(step.ask) else {})


def shown(
    step: Step, guest: Scene, title: str, revealed: bool, prompt: str, *, urgent: bool = False
) -> View:
    """The view's introduction is the step's question. A scene with steps of its own tells its
    story as they are taken, unless the prompt is `urgent`."""
    view = compared(guest)
    known = numbers(guest, view)
    # A question speaks of the scene as it was asked, whatever the reveal has changed since.
    question = as_asked(step) if revealed and step.reveal else filled(step.ask, known)
    staying = [button for button in view.buttons if not button.goes]
    view = replace(view, heading=Heading(title, question), opening="", buttons=staying)
    view = _focused(_without(view, step.omit), step.controls)
    if step.asks and not revealed:
        telling = view.moves and not urgent
        return _without(view, step.hide) if telling else _concealed(step, view, prompt)
    if not step.answer:
        return view
    # Where the class has broken a hypothesis, or left the view, the scene speaks for itself.
    lost = any(found[1] not in known for found in PLACEHOLDER.finditer(step.answer))
    if lost or (view.warning and differences(guest, staged(step, True)).keys() - _local(guest)):
        return view
    return replace(view, verdict=filled(step.answer, known), rich=True, warning=False)


def _local(scene: Scene) -> set[str]:
    return {name for name, setting in scene.settings.items() if setting.local}


def _without(view: View, names: tuple[str, ...]) -> View:
    def thinned(panel: Panel) -> Panel:
        if not panel.figure:
            return panel
        marks = [mark for mark in panel.figure.marks if mark.layer not in names]
        return replace(panel, figure=replace(panel.figure, marks=marks))  # type: ignore[arg-type]

    return replace(
        view,
        readouts=[replace(r, hidden=True) if r.name in names else r for r in view.readouts],
        panels=[thinned(panel) for panel in view.panels if panel.name not in names],
        buttons=[button for button in view.buttons if button.name not in names],
        key=() if "key" in names else view.key,
    )


def _focused(view: View, names: tuple[str, ...]) -> View:
    if not names:
        return view
    controls = [*view.controls, *view.more]
    return replace(
        view,
        controls=[control for control in controls if control_name(control) in names],
        more=[control for control in controls if control_name(control) not in names],
        buttons=[replace(button, more=button.name not in names) for button in view.buttons],
    )


def _concealed(step: Step, view: View, prompt: str) -> View:
    speaks = "verdict" in step.show or (view.warning and "warning" in step.show)
    bare = _without(view, step.hide)
    return replace(
        bare,
        verdict=view.verdict if speaks else prompt,
        rich=not speaks,
        warning=speaks and view.warning,
        readouts=[
            replace(r, note="", more=False, hidden=r.name not in step.show) for r in view.readouts
        ],
        panels=[_undescribed(panel) for panel in bare.panels],
        worked=[HIDDEN],
        code=f"# {HIDDEN}",
        results=lambda: [[HIDDEN]],
    )


def _undescribed(panel: Panel) -> Panel:
    description = f"{panel.title or 'A picture'}. It is described once the answer is revealed."
    return replace(panel, finding="", description=description)


def options(step: Step, revealed: bool, pick: int) -> list[Option]:
    """`pick` counts from 1."""
    return [
        Option(
            rendered(choice.text, inline=True),
            {"act": "pick", "with": number},
            "right"
            if revealed and choice.right
            else "wrong"
            if number == pick and not choice.right
            else "",
        )
        for number, choice in enumerate(step.choices, 1)
    ]


def motion(step: Step) -> Play | None:
    """Return what glides as the answer is revealed: the step's choice, or else any clock."""
    before, after = staged(step, False), staged(step, True)
    clocks = (name for name, _ in step.reveal if isinstance(after.settings.get(name), Clock))
    name = step.play or next(clocks, "")
    setting = after.settings.get(name)
    if not isinstance(setting, Number) or before.values[name] == after.values[name]:
        return None
    start, end = before.values[name], after.values[name]
    whole = isinstance(end, int)
    pace = 1 if whole else min(setting.step, abs(end - start) / 200)
    return Play(name, start, end, PLAY_SECONDS, pace, setting.log, afresh=True)
