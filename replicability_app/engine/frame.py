"""The frame: all that the browser is told about a page.

These classes are the one schema. `python -m checks.schema` writes them out as the types that the
JavaScript is checked against.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from replicability_app.drawing.colors import CLEAR
from replicability_app.engine.page import Page
from replicability_app.engine.repeats import without_repeats
from replicability_app.engine.request import Request
from replicability_app.engine.settings import SYMBOLS, Camera, Setting, Widget
from replicability_app.engine.state import work_of
from replicability_app.engine.view import Button, Control, Heading, Hold, Key, Panel, Readout
from replicability_app.text import number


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
    action: str
    widget: Widget


@dataclass(frozen=True)
class ShownWork:
    """The work that the scene on the screen reads or makes."""

    name: str
    changed: str | None  # its new text, if the request has changed it
    screen: Mapping[str, str]  # the settings that Undo puts back; none if the work is only read


@dataclass(frozen=True)
class Frame:
    values: Mapping[str, str]  # without the private ones that are as the browser sent them
    private: Sequence[str]  # settings that never go in a link
    local: Sequence[str]  # settings that the browser changes without asking
    camera: str  # the one of them that turns figures in space
    work: ShownWork | None
    notices: Sequence[str]
    heading: Heading | None
    readouts: Sequence[ShownReadout]
    panels: Sequence[Panel]
    digests: Sequence[Sequence[str]] | None  # see `without_repeats`
    brief: bool  # it lacks its details, the controls under More, and the words below the picture
    key: Key
    keys: Mapping[str, Key]
    verdict: str
    answer: str  # the verdict as HTML, if it has formulas or other markup
    warning: bool
    controls: Sequence[ShownControl]
    more: Sequence[ShownControl]
    buttons: Sequence[Button]
    parts: Mapping[str, Any]  # by the module that shows each
    hold: Hold | None
    progress: float | None  # of slow work, while there is some left
    worked: Sequence[str]
    code: str
    caption: str  # the settings that a figure in a paper must state


def frame_of(page: Page, notices: Sequence[str], request: Request) -> Frame:
    """Only a request that changes nothing waits for a slice of slow work."""
    page = page.in_brief() if request.brief else page
    view, settings, sent = page.view(), page.settings, request.values
    if not request.changes and view.slow_work:
        view.slow_work.advance()
        view = page.view()
    if request.brief:
        view = replace(view, more=(), worked=(), code="")
    panels, digests = view.panels, None
    if request.known is not None:
        panels, digests = without_repeats(panels, request.known)
    private = [name for name, setting in settings.items() if setting.private]
    texts, work, making = page.texts(), work_of(type(page.scene)), None
    if work:
        made = page.work.get(work.name)
        screen = {name: texts[name] for name in work.shown_by}
        making = ShownWork(work.name, None if made == request.work.get(work.name) else made, screen)
    return Frame(
        values={n: t for n, t in texts.items() if n not in private or t != sent.get(n)},
        private=private,
        local=[name for name, setting in settings.items() if setting.local],
        camera=next((name for name, s in settings.items() if isinstance(s, Camera)), ""),
        work=making,
        notices=[*notices, *view.notices, *(work.problems(page) if work else ())],
        heading=view.heading,
        readouts=[_readout(readout) for readout in view.readouts if not readout.hidden],
        panels=panels,
        digests=digests,
        brief=request.brief,
        key=view.key,
        keys=view.keys,
        verdict=view.verdict,
        answer=view.verdict_html,
        warning=bool(view.warning),
        controls=[_control(page, control) for control in view.controls],
        more=[_control(page, control) for control in view.more],
        buttons=view.buttons,
        parts={part.module: part for part in view.parts},
        hold=view.hold,
        progress=view.slow_work.progress if view.slow_work else None,
        worked=view.worked,
        code=view.code,
        caption=_caption(page, view.in_effect),
    )


def _caption(page: Page, in_effect: Mapping[str, float | None]) -> str:
    cited = SYMBOLS | {"seed": "seed"}
    texts = {
        name: page.settings[name].format(value)
        for name in cited
        if (value := page.values.get(name)) is not None and name not in in_effect
    }
    texts |= {
        n: str(v) if isinstance(v, int) else number(v)
        for n, v in in_effect.items()
        if v is not None
    }
    return ", ".join(f"{symbol} = {texts[name]}" for name, symbol in cited.items() if name in texts)


def _readout(readout: Readout) -> ShownReadout:
    label = f"{readout.label} ({readout.note})" if readout.note else readout.label
    return ShownReadout(
        readout.name, label, str(readout.value), readout.shown, bool(readout.alert), readout.more
    )


def _control(page: Page, control: Control | str) -> ShownControl:
    if isinstance(control, str):
        return _plain_control(page.settings[control], page.values[control])
    return _shown_control(page.settings[control.name], page.values[control.name], control)


@lru_cache(maxsize=256)
def _plain_control(setting: Setting[Any], value: Any) -> ShownControl:
    """Kept, since a drag moves one control and leaves a dozen alone."""
    return _shown_control(setting, value, Control(setting.name))


def _shown_control(setting: Setting[Any], value: Any, control: Control) -> ShownControl:
    widget = setting.widget
    high = widget.high if control.high is None else control.high
    marks = [mark for mark in [*control.marks, *widget.marks] if widget.low <= mark[1] <= high]
    options = [(*option, CLEAR) for option in control.options.items()] or widget.options
    shown = value if control.shown is None else control.shown
    numbers: dict[str, Any] = {"slider": [shown], "scrubber": [shown], "point": shown}
    return ShownControl(
        setting.name,
        setting.label,
        setting.help,
        control.shown if isinstance(control.shown, str) else setting.format(value),
        numbers.get(widget.kind, ()),
        control.sliders,
        control.action,
        replace(widget, high=high, marks=marks, snaps=control.snaps, options=options),
    )
