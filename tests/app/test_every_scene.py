"""Never a traceback: every scene, over the whole range of its settings and beyond."""

import contextlib
import io
import re

import numpy as np
import orjson
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replicability_app.engine import settings as kinds
from replicability_app.scenes import all_scenes
from replicability_app.engine.links import resolve
from replicability_app.stage import frames
from replicability_app.engine.question import Question

GARBAGE = st.sampled_from(
    ["", " ", "nan", "inf", "-inf", "-1", "0", "1e999", "1e-999", "9" * 5000, "1/0", "0,0,nan", "٣"]
) | st.text(max_size=6)
SCENES = pytest.mark.parametrize("kind", all_scenes().values(), ids=all_scenes())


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
        case kinds.Switch():
            return st.sampled_from("01")
        case kinds.Point():
            ends = st.sampled_from([setting.low, setting.high, 0.5])
            point = st.lists(ends | st.floats(setting.low, setting.high), min_size=1, max_size=5)
            return st.sampled_from(list(setting.words)) | point.map(setting.format)
    return st.just(setting.format(setting.default))


def links(kind, garbage):
    values = {name: valid(setting) for name, setting in kind.declared().items()}
    if garbage:
        values = {name: value | GARBAGE for name, value in values.items()}
    return st.fixed_dictionaries({}, optional=values)


def assert_finite(figure):
    for trace in figure["data"]:
        if "x" in trace:
            coordinates = np.array([trace[axis] for axis in "xyz" if axis in trace])
            gaps = np.isnan(coordinates).all(axis=0) & (trace.get("mode") == "lines")
            assert np.isfinite(coordinates[:, ~gaps]).all()
    for name, axis in figure["layout"].get("scene", figure["layout"]).items():
        if name.endswith("axis"):
            assert np.isfinite(axis["range"]).all()
            assert axis["range"][0] != axis["range"][1]


@SCENES
@pytest.mark.parametrize("garbage", [False, True])
@settings(max_examples=60)
@given(data=st.data())
def test_any_link_gives_finite_figures(kind, garbage, data):
    texts = data.draw(links(kind, garbage))
    texts = data.draw(links(type(kind.opened(texts)), garbage)) | texts  # a lecture step's own
    scene, _ = resolve(kind, texts)
    view = scene.view()
    assert view.panels and view.verdict
    words = [view.verdict, *view.worked, *(f"{r.value} {r.text}" for r in view.readouts)]
    assert not re.search(r"\b(nan|inf|None)\b", " ".join(words))
    for panel in view.panels:
        assert panel.description
        if panel.figure:
            assert_finite(panel.figure)
    sent = orjson.loads(frames.frame(kind, Question(scene.texts(), [], dark=True, large=True)))
    assert (sent["values"], sent["notices"]) == (scene.texts(), [])


@SCENES
@settings(max_examples=15)
@given(data=st.data())
def test_the_code_shown_prints_the_numbers_shown(kind, data):
    view = resolve(kind, data.draw(links(kind, garbage=False)))[0].view()
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(view.code, {})
    printed = dict(line.split(maxsplit=1) for line in output.getvalue().splitlines())
    shown = {readout.name: readout.value for readout in view.readouts}
    assert printed
    for name, value in printed.items():
        assert value == str(shown[name]) or float(value) == pytest.approx(shown[name])


@SCENES
@settings(max_examples=8)
@given(data=st.data())
def test_figures_are_valid_plotly_and_results_are_a_table(kind, data):
    view = resolve(kind, data.draw(links(kind, garbage=False)))[0].view()
    for panel in view.panels:
        if panel.figure:
            assert len(go.Figure(panel.figure).data) == len(panel.figure["data"])
    assert len({len(row) for row in view.results()}) == 1
