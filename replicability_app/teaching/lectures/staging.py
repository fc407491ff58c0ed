"""A step's scene, as it is asked and as it is revealed."""

from collections.abc import Mapping
from functools import lru_cache

from replicability_app.comparison import Comparison
from replicability_app.engine.links import linked, resolve
from replicability_app.engine.page import Page
from replicability_app.engine.scene import Scene
from replicability_app.engine.view import Control, View
from replicability_app.teaching.explorables import explorables
from replicability_app.teaching.lectures.lecture import Step


class Slide(Scene[None]):
    """Stands in for the scene of a step that has none."""

    name = ""

    def model(self) -> None:
        return None

    def view(self, model: None) -> View:
        return View(panels=[], readouts=[], verdict="", controls=[])


SLIDE = Comparison(Slide())


def changed(page: Page, texts: Mapping[str, str]) -> Page:
    return linked(page, texts, [])


@lru_cache(maxsize=256)
def staged(step: Step, revealed: bool) -> Page:
    if revealed:
        return changed(staged(step, False), dict(step.reveal))
    page = explorables().get(step.scene, SLIDE)
    # What a page noted by itself, such as the round that it saw, belongs to that run alone.
    noted = {name for name, setting in page.settings.items() if setting.automatic}
    return resolve(page, {name: text for name, text in step.asked if name not in noted})[0]


def differences(page: Page, base: Page) -> dict[str, str]:
    """Return the public settings in which a scene differs from another of its kind."""
    before = base.texts()
    return {
        name: text
        for name, text in page.texts().items()
        if text != before[name] and not page.settings[name].private
    }


def numbers(page: Page, view: View) -> dict[str, str]:
    """Return what each `{{name}}` stands for."""
    settings = {
        name: f"{value:,}" if type(value := page.values[name]) is int else text
        for name, text in page.texts().items()
        if not page.settings[name].private
    }
    return settings | dict(view.facts) | {readout.name: readout.shown for readout in view.readouts}


def control_name(control: Control | str) -> str:
    return control if isinstance(control, str) else control.name
