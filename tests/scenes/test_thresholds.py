import itertools

import numpy as np
import pytest

from replicability_core import thresholds
from tests.links import page_at, readouts


def panels(link):
    return {panel.name: panel for panel in page_at(link).view().panels}


def certificate(scene):
    return next(c.shown for c in scene.view().controls if getattr(c, "name", c) == "certificate")


@pytest.mark.parametrize(
    "query",
    ["target=0.251,0.999", "epsilon=0.01", "epsilon=0.5", *(f"d={d}" for d in range(1, 11))],
)
def test_the_page_opens_where_the_promise_holds(query):
    scene = page_at(f"thresholds?{query}")
    assert readouts(f"thresholds?{query}")["worst-error"] <= scene.epsilon
    assert f"with an error of at most {scene.epsilon}" in scene.view().verdict


def test_a_large_nu_promises_no_error():
    view = page_at("thresholds?nu=0.06&target=0.251,0.999").view()
    assert view.warning and "too large to guarantee" in view.verdict


@pytest.mark.parametrize("d", [1, 2, 3])
def test_a_smaller_epsilon_takes_a_stronger_magnifier(d):
    loose, tight = (panels(f"thresholds?d={d}&epsilon={e}")["magnifier"] for e in (0.4, 0.04))
    wide, narrow = (p.figure.axes[0].end - p.figure.axes[0].start for p in (loose, tight))
    assert wide > 30 * narrow
    assert f"{round(1 / narrow):,} times" in tight.title


def test_stored_links_and_the_lecture_keep_their_settings():
    stored = page_at("thresholds?v=1")
    assert (stored.nu, stored.certificate) == (0.06, None)
    assert page_at("lecture?step=12").scene.nu == 0.06


@pytest.mark.parametrize("query", ["", "&certificate=good"])
def test_the_certificate_stays_while_the_target_is_dragged(query):
    link = f"thresholds?method=certificate{query}"
    also, before = panels(link)["boxes"].handle.also, certificate(page_at(link))
    for target in ("0.3,0.9", "0.61,0.62", "0.8,0.5"):
        assert certificate(page_at(link, {"set": {"target": target, **also}})) == before


def test_a_fixed_certificate_is_bad_for_a_few_targets():
    targets = np.random.default_rng(0).uniform(0.4, 1, (150, 2))
    scene = page_at("thresholds?method=certificate&delta=0.25")
    bad = [scene.replace(target=tuple(t)).view().warning for t in targets.tolist()]
    assert 0.1 < np.mean(bad) < 0.35


@pytest.mark.parametrize("query", ["d=4", "d=10", "d=10&epsilon=0.01", "d=7&method=none"])
def test_different_hypotheses_print_differently(query):
    corners = [row[2] for row in panels(f"thresholds?{query}")["table"].table.rows]
    assert len(set(corners)) == len(corners) > 4


def test_a_tiny_target_with_very_many_samples_is_drawn():
    link = f"thresholds?d=10&method=certificate&nu=1e-6&target={','.join(['0.02'] * 10)}"
    assert readouts(link)["worst-error"] < 1e-15


@pytest.mark.parametrize("d", [1, 2, 3])
def test_the_least_error_is_the_least_between_opposite_faces(d):
    alpha = 1 - 1 / d
    rests = list(itertools.product(np.linspace(alpha, 1, 5), repeat=d - 1))
    least = min(thresholds.error([alpha, *a], [1, *b]) for a in rests for b in rests)
    shown = readouts(f"thresholds?show=bound&d={d}")
    assert shown["cube-error"] < shown["least-error"] == pytest.approx(least)


@pytest.mark.parametrize("nu", ["guaranteed", "1e-6", "0.06", "0.15"])
def test_on_a_line_the_meeting_point_is_at_a_jump(nu):
    scene = page_at(f"thresholds?show=bound&d=1&nu={nu}")
    figure = scene.view().panels[1].figure
    place = next(mark for mark in figure.marks if mark.kind == "dots").points[0]
    step = (1 - figure.axes[0].start) / 199
    means = thresholds.query_means([[place - step], [min(place + step, 1)]])
    left, right = thresholds.decode(scene.listed.round(means))
    assert left < right


@pytest.mark.parametrize("query", ["", "method=certificate", "d=3", "show=bound", "show=bound&d=1"])
def test_few_controls_and_readouts_are_in_view(query):
    view = page_at(f"thresholds?{query}").view()
    assert len(view.controls) <= 4
    assert sum(not readout.more for readout in view.readouts) <= 3


@pytest.mark.parametrize("d", [1, 2, 3])
def test_hypotheses_meet_at_every_nu_that_the_theorem_covers(d):
    for nu in np.geomspace(1e-6, thresholds.query_tolerance(d, epsilon=1 / (8 * d)), 8).tolist():
        assert readouts(f"thresholds?show=bound&d={d}&nu={nu}")["distinct-outputs"] == d + 1


def test_dashes_start_at_the_magnifiers_edge():
    figure = panels("thresholds")["magnifier"].figure
    (dashed,) = (mark for mark in figure.marks if getattr(mark, "dash", "") == "dash")
    left, corner, bottom = dashed.points.reshape(3, 2)
    assert left == pytest.approx([figure.axes[0].start, corner[1]], abs=1e-5)
    assert bottom == pytest.approx([corner[0], figure.axes[1].start], abs=1e-5)


def test_a_look_at_the_lower_bound_changes_no_setting():
    link = f"thresholds?d=7&method=certificate&certificate=200&target={','.join(['0.9'] * 7)}"
    there, back = ({"set": {"show": show}} for show in ("bound", "learning"))
    assert page_at(link, there, back).texts() == page_at(link).texts()
    assert "4 hypotheses" in page_at(link, there).view().verdict
