"""A step laid over its scene's view. An open question hides whatever could give it away."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from replicability_app.drawing.colors import CLEAR, tint
from replicability_app.engine.page import Page
from replicability_app.engine.settings import Clock, Number
from replicability_app.engine.view import Heading, Panel, Play, View
from replicability_app.offers import Offers
from replicability_app.scenes.home.opening import Opening
from replicability_app.teaching.lectures.lecture import PLACEHOLDER, Step
from replicability_app.teaching.lectures.parts import Option
from replicability_app.teaching.lectures.staging import control_name, differences, numbers, staged
from replicability_app.teaching.lectures.wording import as_asked, filled, inline, opening_numbers
from replicability_app.teaching.live_class.parts import Moves

PLAY_SECONDS = 2.6
HIDDEN = "This is hidden until the answer is revealed."


def shown(
    step: Step,
    inner: Page,
    name: str,
    title: str,
    revealed: bool,
    prompt: str,
    *,
    urgent: bool = False,
) -> View:
    """The view's introduction is the step's question. A scene with steps of its own tells its
    story as they are taken, unless the prompt is `urgent`."""
    view = inner.view().with_extras(step.hide)  # what the question hides, its answer shows
    known = numbers(inner, view)
    # A question speaks of the scene as it was asked, whatever the reveal has changed since.
    question = as_asked(step) if revealed and step.reveal else filled(step, step.ask, known)
    typeset = inline(step, title) if "$" in title or "\\" in title else ""
    staying = [button for button in view.buttons if not button.goes]
    view = replace(view, heading=Heading(title, question, name, typeset), buttons=staying)
    view = view.with_parts(without=(Offers, Opening))
    view = _focused(_without(view, step.omit), step.controls)
    if step.asks and not revealed:
        telling = view.part(Moves) and not urgent
        return _without(view, step.hide) if telling else _concealed(step, view, prompt)
    if not step.answer:
        return view
    # Where the class has broken a hypothesis, or left the view, the scene speaks for itself.
    lost = any(
        found[1] not in known and found[1] in opening_numbers(step, True)
        for found in PLACEHOLDER.finditer(step.answer)
    )
    if lost or (view.warning and differences(inner, staged(step, True)).keys() - _local(inner)):
        return view
    return replace(view, verdict=filled(step, step.answer, known), rich=True, warning=False)


def _local(page: Page) -> set[str]:
    return {name for name, setting in page.settings.items() if setting.local}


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


def lit(view: View, layers: Collection[str]) -> View:
    """Fade all else in each picture that has one of these layers."""

    def faded(mark: Any) -> Any:
        colors = {name: getattr(mark, name, CLEAR) for name in ("fill", "edge", "color")}
        paler = {n: tint(c, 0.25 * float(c.partition("/")[2] or 1)) for n, c in colors.items() if c}
        return mark if mark.layer in layers else replace(mark, **paler)

    def lighted(panel: Panel) -> Panel:
        if not (panel.figure and any(mark.layer in layers for mark in panel.figure.marks)):
            return panel
        figure: Any = panel.figure
        return replace(panel, figure=replace(figure, marks=[*map(faded, figure.marks)]))

    return replace(view, panels=[*map(lighted, view.panels)]) if layers else view


def stands_beside(step: Step) -> bool:
    """Words that would take the picture's height get a column."""
    return bool(step.scene and (step.text or len(step.ask) > 300 or "\n\n" in step.ask))


def options(step: Step, right: Collection[int], pick: int) -> list[Option]:
    """Choices count from 1. The `right` ones are given once they may be shown."""
    return [
        Option(
            inline(step, choice.words),
            {"act": "pick", "with": number},
            "right" if number in right else "wrong" if number == pick else "",
        )
        for number, choice in enumerate(step.choices, 1)
    ]


def motion(before: Page, after: Page, names: Iterable[str]) -> Play | None:
    """Return how the first of these sliders that differs can glide from one page to the other."""
    for name in names:
        setting, start, end = after.settings.get(name), before.values[name], after.values[name]
        if isinstance(setting, Number) and start != end:
            pace = 1 if isinstance(end, int) else min(setting.step, abs(end - start) / 200)
            return Play(name, start, end, PLAY_SECONDS, pace, setting.log, afresh=True)
    return None


def revealing(step: Step) -> Play | None:
    """Return what glides as the answer is revealed: the step's choice, or else any clock."""
    before, after = staged(step, False), staged(step, True)
    clocks = [name for name, _ in step.reveal if isinstance(after.settings.get(name), Clock)]
    return motion(before, after, [step.play] if step.play else clocks)
