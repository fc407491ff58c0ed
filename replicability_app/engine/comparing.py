"""A pinned setting beside the current one: their main pictures on one scale, and what differs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from urllib.parse import parse_qsl

from replicability_app import text
from replicability_app.drawing.axes import axis
from replicability_app.drawing.marks import Axis, Figure
from replicability_app.engine.links import resolve
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import SYMBOLS
from replicability_app.engine.view import Panel, Readout, View

MAX_NAMED = 3  # differences, in a title


def compared(scene: Scene) -> View:
    """Return the scene's view, beside that of its pinned setting if it has one."""
    if "pinned" not in scene.declared() or not scene.pinned:
        return scene.view()
    private = tuple((n, t) for n, t in scene.texts().items() if scene.settings[n].private)
    pinned = _opened(type(scene), scene.pinned, private)
    before, view = (
        _view_of(pinned, pinned.beside(scene)),
        scene.replace(**dict(scene.beside(pinned))).view(),
    )
    if before.work:  # the kept view is from before the latest slices
        before = _view_of.__wrapped__(pinned, pinned.beside(scene))
    view = replace(
        view, hold=None, work=view.work or before.work
    )  # the pinned picture holds the scale
    if not (before.panels and view.panels):
        return view
    left, right = main_panel(before.panels), main_panel(view.panels)
    if (first := left.figure) and (second := right.figure):
        left = replace(left, figure=_on_scale(first, second))
        right = replace(right, figure=_on_scale(second, first))
    was = {readout.name: readout for readout in before.readouts}
    return replace(
        view,
        panels=[
            replace(
                _titled(left, "Pinned", pinned, scene),
                name="pinned",
                handle=None,
                brush="",
                main=False,
            ),
            replace(_titled(right, "Now", scene, pinned), main=True),
        ],
        readouts=[_against(readout, was.get(readout.name)) for readout in view.readouts],
    )


def main_panel(panels: Sequence[Panel]) -> Panel:
    return max(reversed(panels), key=lambda panel: (panel.main, not panel.strip, panel.weight))


@lru_cache(maxsize=32)
def _opened(kind: type[Scene], query: str, private: tuple[tuple[str, str], ...]) -> Scene:
    return resolve(kind, {**dict(parse_qsl(query)), **dict(private), "pinned": ""})[0]


@lru_cache(maxsize=32)
def _view_of(scene: Scene, changes: tuple[tuple[str, object], ...]) -> View:
    return scene.replace(**dict(changes)).view()


def _titled(panel: Panel, word: str, scene: Scene, other: Scene) -> Panel:
    own, others = scene.pinnable(), other.pinnable()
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
        stacked=False,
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
    return replace(figure, axes=axes)  # type: ignore[arg-type]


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
    if now.value == pinned.value:
        return replace(now, note="as pinned")
    if isinstance(now.value, str) or isinstance(pinned.value, str):
        return replace(now, note=f"pinned: {pinned.shown}")
    gap = abs(now.value - pinned.value)
    written = text.count(gap) if isinstance(gap, int) else text.number(gap)
    way = "more" if now.value > pinned.value else "less"
    return replace(now, note=f"{written} {way} than the pinned {pinned.shown}")
