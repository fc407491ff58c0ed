"""The notebook widget, and the figures of somebody's own function."""

import numpy as np
import pytest

from replicability_app import plot, widget
from replicability_app.teaching.explorables import explorables
from replicability_core import ListRounding, coins
from tests.links import page_at, readouts


@pytest.mark.parametrize("route", explorables())
def test_every_scene_opens_with_its_readouts_and_takes_its_own_settings_back(route):
    shown = widget(route)
    assert shown.readouts == readouts(route)
    assert widget(route, **shown.settings).settings == shown.settings


def test_assigning_settings_changes_one_widget_alone():
    first, second = (widget("list-rounding", d=3, epsilon=0.2) for _ in range(2))
    first.settings = {"d": np.int64(2), "bias": [0.5, 0.25], "tight": True}
    assert [first.settings[n] for n in ("d", "epsilon", "bias")] == [2, 0.2, (0.5, 0.25)]
    assert (first.readouts["list-size"], second.readouts["list-size"]) == (3, 4)
    second.settings["d"] = 5
    assert (second.settings["d"], second.readouts["list-size"]) == (5, 6)


def test_a_bad_name_lists_the_good_ones_and_changes_nothing():
    with pytest.raises(ValueError, match=r"no page 'list'; .*list-rounding"):
        widget("list")
    shown = widget("costs")
    for wrong, told in [({"eps": 1}, "there are: .*epsilon"), ({"d": 0}, "d must be")]:
        with pytest.raises(ValueError, match=told):
            shown.settings = wrong
    assert shown.settings["d"] == 10


@pytest.mark.parametrize("d", [1, 2, 3, 5])
def test_runs_of_a_function_or_a_rounding_are_drawn_in_any_dimension(d):
    for algorithm in (lambda x: np.round(x, 1), ListRounding(d, epsilon=0.1, block_size=1)):
        bias = np.full(d, 0.55 if callable(algorithm) else 0.5)
        runs = coins.simulate(algorithm, bias, tosses=10**5, runs=600, rng=0)
        assert plot.runs(runs).layout.title.text == f"{2**d} outputs from 600 runs"


def test_a_functions_cells_are_drawn():
    def grid(x):
        return np.round(x * 4) / 4

    assert plot.partition(grid).layout.title.text == "25 cells"
    for d in (1, 2, 3):
        assert f"at least {2**d} cells" in plot.partition(grid, point=[0.375] * d).layout.title.text


@pytest.mark.parametrize(
    ("rival", "size"), [("grid", 4), ("bricks", 3), ("hexagons", 3), ("cells", 3)]
)
def test_nothing_on_the_page_beats_the_bound(rival, size):
    assert readouts(f"lower-bound?part=beat&rival={rival}")["list-size"] == size


def test_a_painted_board_is_attacked_unless_it_breaks_the_rule():
    link = "lower-bound?part=beat&rival=board&board="
    assert readouts(link + "A12B13" * 10 + "C12B13" * 5 + "C12D13" * 10)["list-size"] == 3
    assert "not accurate" in page_at(link + "A8B9C8" * 25).view().verdict
