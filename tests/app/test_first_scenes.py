import numpy as np
import pytest

from tests.app.scene_tools import readouts, scene_at


def test_home_opens_on_nearly_200_against_4_against_3():
    shown = readouts("home")
    assert shown["unrounded-outputs"] > 190
    assert (shown["grid-outputs"], shown["distinct-outputs"]) == (4, 3)


@pytest.mark.parametrize("d", [1, 2, 3, 4, 10, 50])
def test_the_worst_point_meets_d_plus_one_cubes(d):
    assert readouts(f"partition?d={d}")["cubes-met"] == d + 1


@pytest.mark.parametrize("query", ["shift=0", "shift=0.2", "radius=0.255"])
def test_the_fours_come_back(query):
    assert readouts(f"partition?{query}")["cubes-met"] == 4


@pytest.mark.parametrize("d", [1, 2, 3, 10, 25, 50])
def test_the_hardest_bias_follows_d(d):
    shown = readouts(f"list-rounding?d={d}")
    assert shown["distinct-outputs"] == shown["list-size"] == d + 1


def test_delta_acts_on_the_tosses_and_on_the_cloud():
    def width(delta):
        magnifier = scene_at(f"list-rounding?delta={delta}").view().panels[1].figure
        dots = [t["x"] for t in magnifier["data"] if t.get("marker", {}).get("size") == 5]
        return np.concatenate(dots).std()

    assert width(0.5) > 1.7 * width(0.001)
    assert readouts("list-rounding?delta=0.5")["tosses"] < readouts("list-rounding")["tosses"]


def test_too_few_tosses_fail_and_say_so():
    view = scene_at("list-rounding?tosses=40").view()
    assert view.warning and "does not apply" in view.verdict
    assert readouts("list-rounding?tosses=40")["distinct-outputs"] > 3


def test_the_grid_gets_the_same_tosses():
    shown = readouts("list-rounding?d=50&method=grid")
    assert shown["list-size"] == 2**50
    assert shown["tosses"] == readouts("list-rounding?d=50")["tosses"]
