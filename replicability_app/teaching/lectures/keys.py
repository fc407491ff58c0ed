"""The `key: value` lines under a step's title. Reading, writing, checking and the editor's form
all go by this table."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from replicability_app.engine.page import Page
from replicability_app.engine.view import View
from replicability_app.teaching.explorables import explorables
from replicability_app.teaching.lectures.lecture import Settings, Step
from replicability_app.teaching.lectures.staging import control_name

_NOT_SETTINGS = ("present", "embed", "embed_options", "panels", "controls")  # in a pasted link


@dataclass(frozen=True)
class Names:
    """What a key that lists names can name."""

    label: str  # in the editor
    kind: str  # in a message
    offered: Callable[[Page, View], dict[str, str]]  # each name, with words for it
    unlisted: tuple[str, ...] = ()  # names that the editor does not offer


@dataclass(frozen=True)
class StepKey:
    read: Callable[[str], dict[str, Any]]  # gives fields of a `Step`, or raises ValueError
    write: Callable[[Step], str]
    names: Names | None = None


def _settings(query: str) -> Settings:
    pairs = parse_qsl(query, keep_blank_values=True)
    return tuple((name.strip(), text.strip()) for name, text in pairs if name not in _NOT_SETTINGS)


def _query(settings: Settings) -> str:
    return urlencode(settings, safe=",/")


def _read_id(value: str) -> dict[str, Any]:
    if not re.fullmatch(r"[\w-]{1,40}", value):
        raise ValueError("an id is up to 40 letters, digits and hyphens")
    return {"id": value}


def _read_goal(value: str) -> dict[str, Any]:
    goal = parse_settings(value)
    if not all(re.fullmatch(r"\d+(\.\d+)?", number) for _, number in goal):
        raise ValueError("a goal is a readout and a number, such as most-cubes=3")
    return {"goal": goal}


def _read_scene(value: str) -> dict[str, Any]:
    if not value:
        return {}
    try:
        link = urlsplit(value.strip("<>"))
    except ValueError:
        raise ValueError("this is neither a scene's name nor a link") from None
    name = link.path.rstrip("/").rpartition("/")[2]
    if link.netloc and name not in explorables() and "offset=" in link.query:
        name = ""  # Start, under a path of the host's own
    return {"scene": "home" if name in ("", "start") else name, "asked": _settings(link.query)}


def parse_settings(value: str) -> Settings:
    words = " ".join(value.rpartition("?")[2].split())  # or each space would start a search
    query = re.sub(r" ?& ?|[,;]? (?=[\w-]+=)", "&", words)
    return _settings(query)


def _listing(key: str, names: Names) -> dict[str, StepKey]:
    def read(value: str) -> dict[str, Any]:
        return {key: tuple(value.replace(",", " ").split())}

    return {key: StepKey(read, lambda step: ", ".join(getattr(step, key)), names)}


def _readouts(_: Page, view: View) -> dict[str, str]:
    return {readout.name: readout.label for readout in view.readouts}


def _showable(page: Page, view: View) -> dict[str, str]:
    return _readouts(page, view) | {"verdict": "the scene's sentence"}


def _hidable(_: Page, view: View) -> dict[str, str]:
    every = view.with_extras([extra.name for extra in view.extras]).panels
    marks = (mark for panel in every if panel.figure for mark in panel.figure.marks)
    return {
        **{button.name: f"button: {button.label}" for button in view.buttons},
        **{mark.layer: f"layer: {mark.layer}" for mark in marks if mark.layer},
        **{panel.name: f"picture: {panel.title or panel.name}" for panel in view.panels},
        **{extra.name: f"picture: {extra.label}" for extra in view.extras},
        "key": "the key",
    }


def _omissible(page: Page, view: View) -> dict[str, str]:
    return _readouts(page, view) | _hidable(page, view)


def _controls(page: Page, view: View) -> dict[str, str]:
    names = map(control_name, [*view.controls, *view.more])
    buttons = {button.name: f"button: {button.label}" for button in view.buttons}
    return buttons | {name: page.settings[name].label for name in names}


KEYS = {
    "id": StepKey(_read_id, lambda step: step.id),
    "scene": StepKey(
        _read_scene, lambda step: f"{step.scene}?{_query(step.asked)}" if step.asked else step.scene
    ),
    "reveal": StepKey(
        lambda value: {"reveal": parse_settings(value)}, lambda step: _query(step.reveal)
    ),
    "play": StepKey(lambda value: {"play": value}, lambda step: step.play),
    "judge": StepKey(lambda value: {"judge": value}, lambda step: step.judge),
    "number": StepKey(lambda value: {"number": value}, lambda step: step.number),
    "goal": StepKey(_read_goal, lambda step: _query(step.goal)),
    # "warning" shows the scene's sentence only while a hypothesis fails.
    **_listing("show", Names("Show while asking", "readout", _showable, ("warning",))),
    **_listing("hide", Names("Hide while asking", "panel or layer", _hidable)),
    **_listing("omit", Names("Leave out altogether", "panel, layer or readout", _omissible)),
    **_listing("controls", Names("Keep only these controls in view", "control", _controls)),
}
LISTS = {key: each.names for key, each in KEYS.items() if each.names}
