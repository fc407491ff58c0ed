"""A pinned setting beside the current one: their pictures, and what differs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Self, TypeAlias
from urllib.parse import parse_qsl, urlencode

from replicability_app import text
from replicability_app.drawing.axes import axis
from replicability_app.drawing.marks import Axis, Figure
from replicability_app.engine.actions import action
from replicability_app.engine.links import resolve
from replicability_app.engine.page import Page
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import SYMBOLS, Text
from replicability_app.engine.view import Button, Panel, Readout, View
from replicability_app.scenes.shared.comparable import Comparable

MAX_NAMED = 3  # differences, in a title
PIN = Button("pin", "Pin to compare", {"act": "pin"}, more=True)
UNPIN = Button("unpin", "Unpin", {"act": "unpin"})
_Pairs: TypeAlias = tuple[tuple[str, str], ...]


class Comparison(Page):
    """Any scene's own page. Once settings are pinned, it shows both pictures."""

    pinned = Text("The pinned settings, as a query", 4000, exact=True, kept=True)
    also = Text("The extra panels that are shown, by name", 200)

    @action("pin")
    def pin(self) -> Self:
        return self.replace(pinned=urlencode(_pinnable(self.scene), safe=","))

    @action("unpin")
    def unpin(self) -> Self:
        return self.replace(pinned="")

    def view(self) -> View:
        view = self._both() if self.pinned else self._alone()
        pin = [UNPIN] if self.pinned else [PIN] * isinstance(self.scene, Comparable)
        return replace(view, buttons=[*view.buttons, *pin])

    def _alone(self) -> View:
        view, shown = super().view(), set(filter(None, self.also.split(",")))
        switches = [
            Button(
                f"also-{name}",
                label,
                {"set": {"also": ",".join(sorted(shown ^ {name}))}},
                on=name in shown,
                more=True,
            )
            for name, label, _ in view.extras
        ]
        return replace(view.with_extras(shown), buttons=[*switches, *view.buttons])

    def _both(self) -> View:
        scene = self.scene
        # An old pin does not say what a page such as /plan solves for, or how it is colored.
        framing = (
            {}
            if isinstance(scene, Comparable)
            else {n: t for n, t in scene.texts().items() if scene.settings[n].framing}
        )
        pinned = _opened(
            type(scene), self.pinned, tuple(framing.items()), tuple(scene.work.items())
        )
        changes = _framing(pinned, scene)
        if (before := _kept_view(pinned, changes)).slow_work:  # it is from before the latest slices
            before = _view_of(pinned, changes)
        view = _view_of(scene, _framing(scene, pinned))
        view = replace(
            view, hold=None, slow_work=view.slow_work or before.slow_work
        )  # the pin holds the scale
        was = {readout.name: readout for readout in before.readouts}
        view = replace(
            view, readouts=[_against(each, was.get(each.name)) for each in view.readouts]
        )
        if not isinstance(scene, Comparable):  # only an old link pins such a page
            frozen = (
                replace(_marked(p, "Pinned"), name=f"pinned-{p.name}", handle=None, main=False)
                for p in before.panels
            )
            return replace(
                view, panels=[*frozen, *(_marked(panel, "Now") for panel in view.panels)]
            )
        left = main_panel(before.panels)
        right = main_panel([each for each in view.panels if each.name == left.name] or view.panels)
        if (first := left.figure) and (second := right.figure):
            left = replace(left, figure=_on_scale(first, second))
            right = replace(right, figure=_on_scale(second, first))
        left, right = _titled(left, "Pinned", pinned, scene), _titled(right, "Now", scene, pinned)
        return replace(
            view,
            panels=[
                replace(left, name="pinned", handle=None, brush="", main=False),
                replace(right, main=True),
            ],
        )


def _pinnable(scene: Scene[Any]) -> dict[str, str]:
    """Return the settings that a pin holds still. Clocks and the camera move both pictures."""
    moving = {name for name, s in scene.settings.items() if s.private or s.local or s.framing}
    return {name: text for name, text in scene.texts().items() if name not in moving}


def _framing(scene: Scene[Any], other: Any) -> tuple[tuple[str, Any], ...]:
    shares = isinstance(scene, Comparable) and scene.on_scale_with(other)
    return tuple(shares.items()) if shares else ()


@lru_cache(maxsize=32)
def _opened(kind: type[Scene[Any]], query: str, shared: _Pairs, work: _Pairs) -> Scene[Any]:
    page = Page(kind()).with_work(dict(work))
    return resolve(page, {**dict(parse_qsl(query)), **dict(shared)})[0].scene


def _view_of(scene: Scene[Any], changes: tuple[tuple[str, object], ...]) -> View:
    return Page(scene.replace(**dict(changes))).view()


_kept_view = lru_cache(maxsize=32)(_view_of)


def main_panel(panels: Sequence[Panel]) -> Panel:
    return max(reversed(panels), key=lambda panel: (panel.main, not panel.strip, panel.weight))


def _marked(panel: Panel, word: str) -> Panel:
    return replace(
        panel,
        title=f"{word}: {panel.title}".removesuffix(": "),
        description=f"{word}: {panel.description}",
    )


def _titled(panel: Panel, word: str, scene: Scene[Any], other: Scene[Any]) -> Panel:
    own, others = _pinnable(scene), _pinnable(other)
    differing = [name for name in own if own[name] != others[name]]
    stated = [f"{SYMBOLS.get(name, name)} = {own[name]:.18}" for name in differing]
    told = ", ".join(stated[:MAX_NAMED] + ["…"] * (len(stated) > MAX_NAMED))
    title = f"{word}, {told}" if told else word
    return replace(
        panel,
        title=title,
        description=f"{word}: {panel.description}",
        weight=1,
        strip=0,
    )


def _on_scale(figure: Figure, other: Figure) -> Figure:
    """Widen a figure until a unit is as long as in the other. A window on a space keeps its middle,
    and a chart takes in both ranges. Pictures of different kinds stay as they are."""
    if [each.title for each in figure.axes] != [each.title for each in other.axes]:
        return figure
    window = figure.kind == "solid" or figure.square
    axes = tuple(
        _widened(own, theirs, window) for own, theirs in zip(figure.axes, other.axes, strict=True)
    )
    core = {"core": max(figure.core, other.core)} if figure.kind == other.kind == "flat" else {}
    return replace(figure, axes=axes, **core)  # type: ignore[arg-type]


def _widened(own: Axis, other: Axis, window: bool) -> Axis:
    span, theirs = own.end - own.start, other.end - other.start
    if span * theirs < 0 or (own.start, own.end) == (other.start, other.end):
        return own
    wider = max(own, other, key=lambda each: abs(each.end - each.start))
    if window:
        middle, half = (own.start + own.end) / 2, (wider.end - wider.start) / 2
        return (
            own
            if wider is own
            else axis((middle - half, middle + half), own.title, None if own.ticks else {})
        )
    ends = sorted([own.start, own.end, other.start, other.end], reverse=span < 0)
    return Axis(ends[0], ends[-1], own.title, wider.ticks)


def _against(now: Readout, pinned: Readout | None) -> Readout:
    if pinned is None:
        return now
    if (now.label, now.shown) != (pinned.label, pinned.shown) and now.value == pinned.value:
        return replace(now, note=f"pinned: {pinned.shown} {pinned.label}")
    if now.value == pinned.value:
        return replace(now, note="as pinned")
    if isinstance(now.value, str) or isinstance(pinned.value, str) or "%" in now.shown:
        return replace(now, note=f"pinned: {pinned.shown}")
    gap = abs(now.value - pinned.value)
    written = text.count(gap) if isinstance(gap, int) else text.number(gap)
    way = "more" if now.value > pinned.value else "less"
    return replace(now, note=f"{written} {way} than the pinned {pinned.shown}")
