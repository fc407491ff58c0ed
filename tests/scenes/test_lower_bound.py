import re

import numpy as np
import pytest

from replicability_app.scenes.lower_bound.scene import STEPS
from tests.links import page_at


def view_at(query):
    return page_at(f"lower-bound?{query}").view()


@pytest.mark.parametrize(
    ("part", "panels", "readouts"),
    [
        ("color", ["whole", "bars"], []),
        ("zoom", ["whole", "zoomed"], []),
        ("merge", ["zoomed", "merging"], ["total-variation", "variation-bound"]),
        ("overflow", ["overflow", "achieved"], ["mass-needed"]),
        ("bits", ["bits"], ["least-bits"]),
    ],
)
def test_each_step_shows_only_its_own_idea(part, panels, readouts):
    view = view_at(f"part={part}")
    assert [panel.name for panel in view.panels] == panels
    assert [readout.name for readout in view.readouts if not readout.more] == readouts


@pytest.mark.parametrize("part", [part for part in STEPS if part != "beat"])
def test_an_old_link_keeps_its_overflow_bar(part):
    assert "overflow" in [panel.name for panel in view_at(f"part={part}&v=1").panels]


def test_next_gives_what_the_list_of_steps_gives():
    changes = []
    for part in STEPS:
        scene = page_at("lower-bound", *changes)
        assert scene.texts() == page_at("lower-bound", {"set": {"part": part}}).texts()
        changes += [each.change for each in scene.view().buttons if each.name == "next-step"]


def test_starting_again_parts_the_biases():
    link = "lower-bound?part=bits&gap=1e-05"
    _, again = page_at(link).view().buttons
    assert page_at(link, again.change).texts() == page_at("lower-bound").texts()


@pytest.mark.parametrize("d", [1, 2, 3])
def test_the_threshold_has_three_cases(d):
    below, at, above = (
        view_at(f"part=overflow&d={d}&delta={1 / (d + 1) + step}") for step in (-1e-5, 0, 1e-5)
    )
    assert float(re.search(r"([\d.]+) in all, which is more than 1", below.verdict)[1]) > 1
    assert f"exactly δ = 1/{d + 1}" in at.verdict
    assert f"a list of {d} exists" in above.verdict
    assert [view.warning for view in (below, at, above)] == [False, True, True]
    assert [np.sign(float(view.readouts[2].shown) - 1) for view in (below, at, above)] == [1, 0, -1]


@pytest.mark.parametrize("d", [1, 2, 3])
@pytest.mark.parametrize("epsilon", np.linspace(0.25, 0.45, 9).round(3))
def test_the_list_shown_keeps_its_promise(d, epsilon):
    for delta in np.linspace(1 / (d + 1) + 1e-4, 0.7, 6):
        scene = page_at(f"lower-bound?part=overflow&d={d}&epsilon={epsilon}&delta={delta}")
        view = scene.view()
        marks = view.panels[1].figure.marks
        labels = [label for mark in marks if mark.kind == "labels" for label in mark.texts]
        kept = [label for label in labels if label.isupper()]
        dropped, held = re.search(r"Drop (\w).* holds (.*)", view.panels[1].title).groups()
        assert sorted([*kept, dropped]) == list("ABCD"[: d + 1])
        assert float(held) >= 1 - delta
        assert float(re.search(r"probability ([\d.]+) here", view.verdict)[1]) <= delta


@pytest.mark.parametrize(("delta", "bits"), [("0.05", 2), ("1/3", 1), ("0.7", 0)])
def test_the_last_step_keeps_its_text(delta, bits):
    view = view_at(f"part=bits&delta={delta}")
    assert f"ℓ is at least {bits}." in view.verdict
    assert not view.warning


@pytest.mark.parametrize("part", ["zoom", "merge"])
def test_the_four_biases_show_through_the_solids(part):
    (panel,) = (p for p in view_at(f"d=3&part={part}").panels if p.name == "zoomed")
    fills = [mark.fill for mark in panel.figure.marks if mark.kind == "faces"]
    assert len(fills) == 4
    assert all(float(fill.partition("/")[2]) <= 0.3 for fill in fills)
    assert [len(mark.points) for mark in panel.figure.marks if mark.kind == "dots"] == [4 * 3]
