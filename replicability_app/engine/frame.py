"""The frame: all that the browser is told about a scene.

These classes are the one schema. `python -m checks.schema` writes them out as the types that the
JavaScript is checked against.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from replicability_app.engine.comparing import compared
from replicability_app.engine.markup import rendered
from replicability_app.engine.room import Invitation
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import SYMBOLS, Camera, Widget
from replicability_app.engine.view import (
    Button,
    Control,
    Form,
    Heading,
    Hold,
    Key,
    Lesson,
    Moves,
    Panel,
    Readout,
    Uploads,
)

PIN = Button("pin", "Pin, to compare", {"act": "pin"})
UNPIN = Button("unpin", "Unpin", {"act": "unpin"})

_PORTABLE = ("d", "epsilon", "delta")


@dataclass(frozen=True)
class ShownReadout:
    name: str
    label: str
    value: str  # with all its digits
    text: str
    alert: bool
    more: bool


@dataclass(frozen=True)
class ShownControl:
    name: str
    label: str
    help: str
    value: str  # as in a link
    numbers: Sequence[float]  # where its sliders stand
    sliders: bool
    widget: Widget


@dataclass(frozen=True)
class Portable:
    """A setting that can be taken along to another page."""

    name: str
    symbol: str
    text: str
    usual: str
    low: float
    high: float


@dataclass(frozen=True)
class Frame:
    values: Mapping[str, str]  # without the private ones that are as the browser sent them
    private: Sequence[str]  # settings that never go in a link
    local: Sequence[str]  # settings that the browser changes without asking
    camera: str  # the one of them that turns figures in space
    notices: Sequence[str]
    heading: Heading | None
    intro: str  # the heading's, as HTML
    lesson: Lesson | None
    moves: Moves | None
    invitation: Invitation | None
    readouts: Sequence[ShownReadout]
    panels: Sequence[Panel]
    key: Key
    verdict: str
    answer: str  # the verdict as HTML, if it is Markdown
    warning: bool
    controls: Sequence[ShownControl]
    more: Sequence[ShownControl]
    buttons: Sequence[Button]
    tools: Sequence[Button]
    portable: Sequence[Portable]
    opening: str
    form: Form | None
    hold: Hold | None
    progress: float | None  # of slow work, while there is some left
    uploads: Uploads | None
    worked: Sequence[str]
    code: str
    caption: str  # the settings that a figure in a paper must state


def frame_of(
    scene: Scene, notices: Sequence[str], sent: Mapping[str, str], *, idle: bool = False
) -> Frame:
    """Only an `idle` question, which changes nothing, waits for a slice of slow work."""
    view, settings = compared(scene), scene.settings
    if idle and view.work:
        view.work.advance()
        view = compared(scene)
    own = scene.declared()
    private = [name for name, setting in settings.items() if setting.private]
    return Frame(
        values={n: t for n, t in scene.texts().items() if n not in private or t != sent.get(n)},
        private=private,
        local=[name for name, setting in settings.items() if setting.local],
        camera=next((name for name, s in settings.items() if isinstance(s, Camera)), ""),
        notices=[*notices, *view.notices],
        heading=view.heading,
        intro=rendered(view.heading.intro) if view.heading else "",
        lesson=view.lesson,
        moves=view.moves,
        invitation=view.invitation,
        readouts=[_readout(readout) for readout in view.readouts if not readout.hidden],
        panels=view.panels,
        key=view.key,
        verdict=view.verdict,
        answer=rendered(view.verdict) if view.rich else "",
        warning=bool(view.warning),
        controls=[_control(scene, control) for control in view.controls],
        more=[_control(scene, control) for control in view.more],
        buttons=view.buttons,
        tools=[UNPIN if scene.pinned else PIN] if "pinned" in own else [],
        portable=[_portable(scene, name) for name in _PORTABLE if name in own],
        opening=view.opening,
        form=view.form,
        hold=view.hold,
        progress=view.work.progress if view.work else None,
        uploads=view.uploads,
        worked=view.worked,
        code=view.code,
        caption=_caption(scene),
    )


def _portable(scene: Scene, name: str) -> Portable:
    setting = scene.settings[name]
    text, usual, widget = (
        setting.format(scene.values[name]),
        setting.format(setting.default),
        setting.widget(),
    )
    return Portable(name, SYMBOLS[name], text, usual, widget.low, widget.high)


def _caption(scene: Scene) -> str:
    cited = SYMBOLS | {"seed": "seed"}
    return ", ".join(
        f"{symbol} = {scene.settings[name].format(value)}"
        for name, symbol in cited.items()
        if (value := scene.values.get(name)) is not None
    )


def _readout(readout: Readout) -> ShownReadout:
    label = f"{readout.label} ({readout.note})" if readout.note else readout.label
    return ShownReadout(
        readout.name, label, str(readout.value), readout.shown, bool(readout.alert), readout.more
    )


def _control(scene: Scene, control: Control | str) -> ShownControl:
    control = Control(control) if isinstance(control, str) else control
    setting, value = scene.settings[control.name], scene.values[control.name]
    widget = setting.widget()
    high = widget.high if control.high is None else control.high
    marks = [mark for mark in [*control.marks, *widget.marks] if widget.low <= mark[1] <= high]
    options = [option for option in widget.options if option[0] not in control.without]
    shown = value if control.shown is None else control.shown
    numbers: dict[str, Any] = {"slider": [shown], "point": shown}
    return ShownControl(
        setting.name,
        setting.label,
        setting.help,
        setting.format(value),
        numbers.get(widget.kind, ()),
        control.sliders,
        replace(widget, high=high, marks=marks, options=options),
    )
