"""A step's scene as it is written, and the numbers and names that a scene offers."""

import html
import re
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import quote, urlencode

from replicability_app.comparison import Comparison
from replicability_app.engine.links import linked, resolve
from replicability_app.engine.migration import LINK_VERSION
from replicability_app.engine.page import Page
from replicability_app.engine.scene import Scene
from replicability_app.engine.view import Control, View
from replicability_app.teaching.explorables import explorables
from replicability_app.teaching.lectures.format.lecture import PLACEHOLDER, Settings, in_script
from replicability_app.teaching.live_class.page import LiveClass

_IN_ADDRESS = re.compile(r"%7B%7B([\w-]+)%7D%7D")


class NoScene(Scene[None]):
    """Stands in for the scene of a slide of text."""

    name = ""

    def model(self) -> None:
        return None

    def view(self, model: None) -> View:
        return View(panels=[], readouts=[], verdict="", controls=[])


NO_SCENE = Comparison(NoScene())


@lru_cache(maxsize=512)
def staged(scene: str, moves: tuple[Settings, ...]) -> Page:
    """Return a scene that is opened with the first settings, and then given the others in turn."""
    if len(moves) > 1:
        before = staged(scene, moves[:-1])
        return linked(before, dict(moves[-1]), []) if moves[-1] else before
    page = explorables().get(scene, NO_SCENE)
    page = page.as_a_step() if isinstance(page, LiveClass) else page
    # What a page noted by itself, such as the round that it saw, belongs to that run alone.
    noted = {name for name, setting in page.settings.items() if setting.automatic}
    return resolve(page, {name: text for name, text in moves[0] if name not in noted})[0]


def differences(page: Page, base: Page) -> dict[str, str]:
    """Return the public settings in which a scene differs from another of its kind."""
    before = base.texts()
    return {name: text for name, text in page.public_texts().items() if text != before[name]}


def numbers(page: Page, view: View) -> dict[str, str]:
    """Return what each `{{name}}` stands for."""
    settings = {
        name: f"{value:,}" if type(value := page.values[name]) is int else text
        for name, text in page.public_texts().items()
    }
    return settings | dict(view.facts) | {readout.name: readout.shown for readout in view.readouts}


@lru_cache(maxsize=512)
def written_numbers(scene: str, moves: tuple[Settings, ...]) -> Mapping[str, str]:
    return numbers(page := staged(scene, moves), page.view())


@lru_cache(maxsize=512)
def details_in(scene: str, moves: tuple[Settings, ...]) -> frozenset[str]:
    """Return the names of the readouts that a drag does not wait for."""
    details = staged(scene, moves).in_brief().view().details
    return frozenset(readout.name for readout in (details().readouts if details else ()))


def filled(markup: str, known: Mapping[str, str]) -> str:
    """A number that the scene has been switched away from is a dash."""

    def value(found: re.Match[str]) -> str:
        words = (
            f"{{{known.get(found[1], found[1])}}}" if in_script(found) else known.get(found[1], "–")
        )
        return html.escape(words)

    def address(found: re.Match[str]) -> str:
        return _IN_ADDRESS.sub(lambda name: quote(known.get(name[1], ""), safe=""), found[0])

    return re.sub(r'href="(?:/|\?|https?:)[^"]*"', address, PLACEHOLDER.sub(value, markup))


@lru_cache(maxsize=512)
def names_in(scene: str, moves: tuple[Settings, ...]) -> Mapping[str, list[str]]:
    """Return all that a step can name in its scene, by sort."""
    view = (page := staged(scene, moves)).view()
    panels = view.with_extras([extra.name for extra in view.extras]).panels
    marks = (mark for panel in panels if panel.figure for mark in panel.figure.marks)
    return {
        "readouts": [readout.name for readout in view.readouts],
        "sentences": ["verdict", "warning"],
        "panels": [*(panel.name for panel in panels), "key"],
        "layers": list(dict.fromkeys(mark.layer for mark in marks if mark.layer)),
        "controls": [control_name(control) for control in (*view.controls, *view.more)],
        "buttons": [button.name for button in view.buttons],
        "settings": list(page.public_texts()),
        "facts": list(view.facts),
    }


def control_name(control: Control | str) -> str:
    return control if isinstance(control, str) else control.name


def link_to(scene: str, page: Page) -> str:
    """Every setting goes in, so that a new default never changes what the link shows."""
    texts = {n: t for n, t in page.public_texts().items() if not page.settings[n].automatic}
    return f"{scene}?{urlencode(texts | {'v': LINK_VERSION}, safe=',/')}"
