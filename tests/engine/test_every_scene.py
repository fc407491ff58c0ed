"""Never a traceback: every scene, over the whole range of its settings and beyond."""

import contextlib
import dataclasses
import functools
import io
import json
import re
import types
import typing
from collections.abc import Mapping, Sequence

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replicability_app import json_text
from replicability_app.drawing.colors import Color
from replicability_app.drawing.plotly_figure import plotly_figure
from replicability_app.engine import settings as kinds
from replicability_app.engine.frame import Frame
from replicability_app.engine.links import resolve
from replicability_app.engine.request import Request
from replicability_app.engine.response import respond
from replicability_app.hosts.catalog import all_pages
from replicability_app.hosts.server.assets import style_sheet
from replicability_app.teaching.explorables import explorables
from replicability_app.teaching.lectures.shelf import built_in
from replicability_app.teaching.lectures.views.parts import Lesson
from tests.teaching.lectures import NEXT, frame, opening, problems

TOKENS = {"", *re.findall(r"--rx-(\w+): #", style_sheet())}
hints_of = functools.cache(typing.get_type_hints)
shape_of = functools.cache(lambda hint: (typing.get_origin(hint), typing.get_args(hint)))
GARBAGE = st.sampled_from(
    ["", " ", "nan", "inf", "-inf", "-1", "0", "1e999", "1e-999", "9" * 5000, "1/0", "0,0,nan", "٣"]
) | st.text(max_size=6)
SCENES = pytest.mark.parametrize("kind", all_pages().values(), ids=all_pages())
OWN_SCENES = pytest.mark.parametrize("kind", explorables().values(), ids=explorables())


# As in "1 tosses". The 1 may also end a sum, or be a name or a list's length.
ONE_OF_MANY = re.compile(
    r".{0,30}(?<![+−×=] )(?<!coin )(?<!query )(?<!Algorithm )(?<!list of )(?<![\w.,/+−×])1 "
    r"(?:different |shared )?(?!(?:is|has|toss|bias|across|hypothesis)\b)[a-z]+s\b"
)


def all_words(view):
    yield from [view.verdict, *view.worked, *(meaning for _, _, meaning in view.key)]
    yield from (f"{readout.shown} {readout.label}" for readout in view.readouts)
    for panel in view.panels:
        yield from [panel.title, panel.description, panel.finding]
        for mark in panel.figure.marks if panel.figure else ():
            yield from getattr(mark, "texts", ())


def valid(setting):
    match setting:
        case kinds.Auto():
            return st.just(setting.word) | valid(setting.inner)
        case kinds.Number():
            low, high = setting.low, setting.high
            inside = st.integers if isinstance(setting, kinds.Integer) else st.floats
            near = inside(low, min(high, low + 3))
            return (st.sampled_from([low, high]) | near | inside(low, high)).map(setting.format)
        case kinds.Choice():
            return st.sampled_from(list(setting.options))
        case kinds.Camera():
            return st.sampled_from(["0,0", "-180,85", "30.5,-20"])
        case kinds.Switch():
            return st.sampled_from("01")
        case kinds.Point():
            ends = st.sampled_from([setting.low, setting.high, 0.5])
            point = st.lists(ends | st.floats(setting.low, setting.high), min_size=1, max_size=5)
            return st.sampled_from(list(setting.words)) | point.map(setting.format)
    if setting.name == "step":
        return st.sampled_from(
            [s.id for name in ("lecture", "learn") for s in built_in(name).steps]
        )
    return st.just(setting.format(setting.default))


def links(declared, garbage):
    values = {name: valid(setting) for name, setting in declared.items()}
    if garbage:
        values = {name: value | GARBAGE for name, value in values.items()}
    return st.fixed_dictionaries({}, optional=values)


def whole_view(page):
    view = page.view()
    return view.with_extras([extra.name for extra in view.extras])


def assert_finite(figure):
    for mark in figure.marks:
        assert mark.kind != ("faces" if figure.kind == "flat" else "heat")
        assert len(mark.points) % len(figure.axes) == 0
        assert np.isfinite(mark.points).all()
        if mark.motion and mark.motion.to is not None:
            assert mark.motion.to.shape == mark.points.shape
            assert np.isfinite(mark.motion.to).all()
        if mark.kind == "labels":
            assert len(mark.points) == len(figure.axes) * len(mark.texts)
    for axis in figure.axes:
        assert np.isfinite([axis.start, axis.end]).all()
        assert axis.start != axis.end


def assert_fits(value, hint):
    """Hold what is really sent to the types that the JavaScript is checked against."""
    origin, parts = shape_of(hint)
    if dataclasses.is_dataclass(hint):
        hints = hints_of(hint)
        if value.keys() != hints.keys() - {
            "module",
            "_",
        }:  # `assert` would take long to explain each try
            raise AssertionError
        for name, item in value.items():
            assert_fits(item, hints[name])
    elif origin in (typing.Union, types.UnionType):
        for part in parts:
            with contextlib.suppress(AssertionError, AttributeError, TypeError):
                return assert_fits(value, part)
        raise AssertionError(value, hint)
    elif origin is typing.Literal:
        assert value in parts
    elif origin in (tuple, Sequence):
        assert isinstance(value, list)
        for item, part in zip(value, parts if origin is tuple else parts * len(value), strict=True):
            assert_fits(item, part)
    elif origin is Mapping:
        for item in value.values():
            assert_fits(item, parts[1])
    elif hint is Color:
        assert value.partition("/")[0] in TOKENS
    elif origin:
        assert set(map(type, value)) <= {int, float}
    else:
        assert hint is typing.Any or type(value) in ((int, float) if hint is float else (hint,))
    return None


@SCENES
@pytest.mark.parametrize("garbage", [False, True])
@settings(max_examples=30)
@given(data=st.data())
def test_any_link_gives_finite_figures(kind, garbage, data):
    texts = data.draw(links(kind.settings, garbage))
    texts = data.draw(links(kind.opened(texts).settings, garbage)) | texts  # a lecture step's own
    scene, _ = resolve(kind, texts)
    view = whole_view(scene)
    assert (view.panels and view.verdict) or view.part(Lesson)
    words = [view.verdict, *view.worked, *(f"{r.value} {r.text}" for r in view.readouts)]
    assert not re.search(r"\b(nan|inf|None)\b", " ".join(words))
    assert not ONE_OF_MANY.findall("\n".join(all_words(view)))
    for panel in view.panels:
        assert panel.description
        if panel.figure:
            assert_finite(panel.figure)
    sent = json.loads(json_text.write(respond(kind, Request(scene.texts(), []))))
    public = {name: text for name, text in scene.texts().items() if name not in sent["private"]}
    assert (sent["values"], sent["notices"]) == (public, list(view.notices))
    assert garbage or not view.notices  # a damaged lecture stays in its link, with its notice
    assert_fits(sent, Frame)
    for part in view.parts:
        assert_fits(sent["parts"][part.module], type(part))
    for named in (view.panels, view.readouts, view.buttons):
        assert len({each.name for each in named}) == len(named)
    figures = [panel.figure for panel in view.panels if panel.figure]
    assert {m.motion.clock for f in figures for m in f.marks if m.motion} <= scene.values.keys()
    assert sent["camera"] or all(figure.kind == "flat" for figure in figures)


@SCENES
@settings(max_examples=10)
@given(data=st.data())
def test_no_view_depends_on_what_the_browser_changes_alone(kind, data):
    scene = resolve(kind, data.draw(links(kind.settings, garbage=False)))[0]
    moved = {n: s.parse(data.draw(valid(s))) for n, s in scene.settings.items() if s.local}
    before, after = whole_view(scene), whole_view(scene.replace(**moved))
    for part in ("readouts", "verdict", "buttons", "key"):
        assert getattr(before, part) == getattr(after, part)
    assert json_text.write(before.panels) == json_text.write(after.panels)


@OWN_SCENES
@settings(max_examples=15)
@given(data=st.data())
def test_the_code_shown_prints_the_numbers_shown(kind, data):
    view = resolve(kind, data.draw(links(kind.settings, garbage=False)))[0].view()
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(view.code, {})
    printed = dict(line.split(maxsplit=1) for line in output.getvalue().splitlines())
    shown = {readout.name: readout.value for readout in view.readouts}
    assert printed
    for name, value in printed.items():
        assert value == str(shown[name]) or float(value) == pytest.approx(shown[name])


@OWN_SCENES
@settings(max_examples=8)
@given(data=st.data())
def test_figures_are_valid_plotly_and_results_are_a_table(kind, data):
    view = resolve(kind, data.draw(links(kind.settings, garbage=False)))[0].view()
    for panel in view.panels:
        if panel.figure:
            traces = plotly_figure(panel.figure).data
            assert len(traces) >= sum(not mark.motion for mark in panel.figure.marks)
            assert {"3d" in trace.type for trace in traces} <= {panel.figure.kind == "solid"}
    assert len({len(row) for row in view.results()}) == 1


@pytest.mark.parametrize("name", explorables())
def test_a_page_opens_with_two_panels_at_most_and_one_primary_button(name):
    view = resolve(all_pages()[name], {})[0].view()
    assert len(view.panels) <= (3 if name == "home" else 2)
    assert sum(button.primary for button in view.buttons) == (name != "class")


def test_an_embed_or_a_lecture_that_names_an_extra_panel_gets_it():
    def names(view):
        return [panel.name for panel in view.panels]

    page = resolve(all_pages()["list-rounding"], {"also": "magnifier,gauge"})[0]
    assert names(page.view()) == ["magnifier", "gauge"]
    text = "## t\nscene: list-rounding\nhide: bars\n### Answer\n!"
    assert problems(text) == []
    assert "bars" in names(frame("lecture", {}, opening(text), NEXT))


@OWN_SCENES
def test_no_number_at_its_least_stands_before_a_plural(kind):
    inner = {name: getattr(setting, "inner", setting) for name, setting in kind.settings.items()}
    for name, setting in inner.items():
        if isinstance(setting, kinds.Integer):
            view = whole_view(resolve(kind, {name: str(setting.low)})[0])
            assert not ONE_OF_MANY.findall("\n".join(all_words(view)))
