import numpy as np
import pytest

from replicability_app.scenes.sperner import painting
from replicability_app.engine.links import resolve
from replicability_app.scenes.lower_bound.scene import Algorithm
from replicability_app.scenes.sperner.scene import SpernerScene
from tests.app.scene_tools import readouts, scene_at


def test_more_tosses_narrow_the_dips_and_never_lift_them():
    few, many = (readouts(f"one-coin?tosses={n}") for n in (100, 10**6))
    assert many["unsure"] < few["unsure"] / 20
    assert many["highest-dip"] == pytest.approx(0.5, abs=1e-5)


@pytest.mark.parametrize("d", [2, 3])
def test_the_neighborhood_starts_at_a_witness(d):
    assert readouts(f"sperner?d={d}")["colors-in-neighborhood"] == d + 1
    for coloring in ["wavy", "grid", "secluded", "voronoi", "algorithm"]:
        shown = readouts(f"sperner?d={d}&coloring={coloring}&radius=0.005")
        assert shown["colors-in-neighborhood"] >= d + 1


def test_a_board_survives_its_text_form():
    board = np.random.default_rng(0).integers(3, size=(25, 25))
    assert (painting.decode(painting.encode(board)) == board).all()


@pytest.mark.parametrize("stroke", [None, [0, 0], [0, 0, "1", 1], [0, 0, 1e300, 0], [None] * 4])
def test_a_bad_stroke_changes_nothing(stroke):
    scene, notices = resolve(SpernerScene, {}, [{"act": "paint", "with": stroke}])
    assert (scene.coloring, notices) == (
        "wavy",
        ["Nothing changed: a stroke must be four numbers."],
    )


@pytest.mark.parametrize("d", [1, 2, 3])
def test_each_merging_bias_keeps_its_own_color(d):
    for epsilon in np.linspace(0.25, 0.45, 9):
        algorithm = Algorithm(d, epsilon)
        for gap in (1e-6, 1e-3, 0.06):
            likeliest = algorithm.probabilities(algorithm.rivals(gap)).argmax(axis=1)
            assert likeliest.tolist() == list(range(d + 1))


def test_the_variation_falls_with_the_distance():
    far, near = (readouts(f"lower-bound?gap={gap}") for gap in (0.03, 0.00001))
    assert near["total-variation"] < far["total-variation"] / 100
    assert near["total-variation"] <= near["variation-bound"]


@pytest.mark.parametrize(("delta", "silent"), [("0.33", False), ("1/3", True), ("0.4", True)])
def test_the_theorem_is_silent_from_one_over_d_plus_one(delta, silent):
    assert ("silent" in scene_at(f"lower-bound?delta={delta}").view().verdict) == silent


def test_no_lower_bound_is_claimed_where_answering_one_half_is_accurate():
    def curves(epsilon):
        figure = scene_at(f"costs?epsilon={epsilon}").view().panels[1].figure
        return [name for trace in figure["data"] for name in trace.get("text", [])]

    assert "at least" in curves(0.495)
    assert curves(0.5) == ["certificate"]
    assert not scene_at("one-coin?epsilon=0.495").view().warning
    view = scene_at("one-coin?epsilon=0.5").view()
    assert view.warning and "needs ε < 1/2" in view.verdict
