"""A step's scene, as it is asked and as it is revealed."""

from collections.abc import Mapping
from functools import lru_cache

from replicability_app.engine.links import assigned, resolve
from replicability_app.engine.scene import Scene
from replicability_app.engine.view import Control, View
from replicability_app.lectures.lecture import Step
from replicability_app.scenes import all_scenes


class Slide(Scene):
    """Stands in for the scene of a step that has none."""

    name = ""

    def view(self) -> View:
        return View(panels=[], readouts=[], verdict="", controls=[])


def changed(scene: Scene, texts: Mapping[str, str]) -> Scene:
    return assigned(scene, {**scene.implied(texts), **texts}, [])


@lru_cache(maxsize=256)
def staged(step: Step, revealed: bool) -> Scene:
    if revealed:
        return changed(staged(step, False), dict(step.reveal))
    return resolve(all_scenes().get(step.scene, Slide), dict(step.asked))[0]


def differences(scene: Scene, base: Scene) -> dict[str, str]:
    """Return the public settings in which a scene differs from another of its kind."""
    before = base.texts()
    return {
        name: text
        for name, text in scene.texts().items()
        if text != before[name] and not scene.settings[name].private
    }


def numbers(scene: Scene, view: View) -> dict[str, str]:
    """Return what each `{{name}}` stands for."""
    settings = {
        name: f"{value:,}" if type(value := scene.values[name]) is int else text
        for name, text in scene.texts().items()
        if not scene.settings[name].private
    }
    return settings | dict(view.facts) | {readout.name: readout.shown for readout in view.readouts}


def control_name(control: Control | str) -> str:
    return control if isinstance(control, str) else control.name


def handles(scene: Scene, view: View) -> dict[str, str]:
    """Return the id of every control and button, with words for it."""
    names = map(control_name, [*view.controls, *view.more])
    buttons = {button.name: f"button: {button.label}" for button in view.buttons}
    return buttons | {name: scene.settings[name].label for name in names}


def parts(view: View) -> dict[str, str]:
    """Return the id of all that a question can hide, with words for it."""
    marks = (mark for panel in view.panels if panel.figure for mark in panel.figure.marks)
    return {
        **{button.name: f"button: {button.label}" for button in view.buttons},
        **{mark.layer: f"layer: {mark.layer}" for mark in marks if mark.layer},
        **{panel.name: f"picture: {panel.title or panel.name}" for panel in view.panels},
        **({"key": "the key"} if view.key else {}),
    }
