"""What a page says is what it draws, and what it said before does not leak into it."""

import re

import numpy as np
import pytest

from replicability_app.comparison import main_panel
from replicability_app.drawing.marks import Dots, Labels
from replicability_core import ListRounding, coins, costs, thresholds
from tests.links import page_at, readouts

CHANCE = np.random.default_rng(2304)
POINTS = [",".join(map(str, point)) for point in CHANCE.uniform(0.1, 0.9, (12, 2)).round(3)]
OFFSETS = [",".join(map(str, point)) for point in CHANCE.uniform(-0.4, 0.4, (6, 2)).round(2)]


def marks(link, panel, layer):
    figure = next(each.figure for each in page_at(link).view().panels if each.name == panel)
    return [mark for mark in figure.marks if mark.layer == layer]


def piles(link, panel):
    written = [mark.texts for mark in marks(link, panel, "outputs") if isinstance(mark, Labels)]
    return [int(n) for texts in written for n in re.findall(r": (\d+)", " ".join(texts))]


@pytest.mark.parametrize("target", ["0.7,0.6", "0.218,0.26", *POINTS])
def test_thresholds_draws_as_many_hypotheses_as_it_states(target):
    link = f"thresholds?target={target}"
    outlines = np.concatenate([mark.points for mark in marks(link, "magnifier", "learned")])
    corners, stated = outlines.reshape(-1, 3, 2)[:, 1], readouts(link)
    assert len(corners) == stated["distinct-outputs"]
    errors = thresholds.error(corners, np.array(target.split(","), float))
    assert errors.max() == pytest.approx(stated["worst-error"], abs=1e-4)


@pytest.mark.parametrize("bias", POINTS[:6])
def test_each_stated_output_is_a_pile_and_the_piles_hold_every_lab(bias):
    link = f"list-rounding?round=1&bias={bias}&runs=200"
    counts = piles(link, "magnifier")
    assert (len(counts), sum(counts)) == (readouts(link)["distinct-outputs"], 200)


@pytest.mark.parametrize("coloring", ["wavy", "grid", "secluded", "voronoi"])
def test_sperner_rings_as_many_meeting_points_as_it_states(coloring):
    link = f"sperner?coloring={coloring}"
    rings = marks(link, "board", "meeting-points")[0]
    assert len(rings.points) / 2 == readouts(link)["meeting-points"]


def words(link, panel):
    figure = next(each.figure for each in page_at(link).view().panels if each.name == panel)
    return [mark.texts for mark in figure.marks if isinstance(mark, Labels)]


@pytest.mark.parametrize("offset", OFFSETS)
def test_start_states_as_many_answers_as_it_piles_up(offset):
    link = f"home?round=1&offset={offset}"
    for panel, stated in [("grid", "grid-outputs"), ("secluded", "distinct-outputs")]:
        counts = piles(link, panel)
        assert (len(counts), sum(counts)) == (readouts(link)[stated], 200)


@pytest.mark.parametrize("probe", POINTS[:6])
def test_the_probe_is_cut_into_as_many_pieces_as_it_is_said_to_meet_cubes(probe):
    link = f"partition?probe={probe}"
    assert len(words(link, "pieces")[0]) == readouts(link)["cubes-met"]


@pytest.mark.parametrize("bias", [point.split(",")[0] for point in POINTS[:6]])
def test_one_coins_tallest_bar_is_its_likeliest_output(bias):
    link = f"one-coin?bias={bias}"
    tallest = max(float(text.strip("<>≈ %")) for text in words(link, "bars")[-1])
    assert tallest == pytest.approx(100 * readouts(link)["likeliest"], abs=1)


@pytest.mark.parametrize("algorithm", ["grid", "bricks", "hexagons"])
def test_the_search_draws_the_list_that_it_states(algorithm):
    link = f"lower-bound?part=beat&algorithm={algorithm}"
    assert len(words(link, "shares")[0]) == readouts(link)["list-size"]


@pytest.mark.parametrize("bias", POINTS[:6])
def test_certificates_crosses_out_and_counts_what_it_states(bias):
    link = f"certificates?bias={bias}"
    crosses = [mark for mark in marks(link, "certificates", "bad") if isinstance(mark, Dots)]
    assert sum(len(mark.points) for mark in crosses) / 2 == readouts(link)["bad-certificates"]
    assert len(words(link, "bars")[0]) == readouts(link)["distinct-outputs"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("way", ["non-adaptive", "adaptive"])
def test_each_stated_transcript_is_a_leaf(way, seed):
    link = f"queries?seed={seed}"
    assert len(words(link, way)[0]) == readouts(link)[f"{way}-transcripts"]


@pytest.mark.parametrize("epsilon", [0.05, 0.1, 0.2, 0.3])
def test_the_flights_letter_as_many_answers_as_they_state(epsilon):
    link = f"your-data?epsilon={epsilon}"
    for panel, stated in [("random", "random-outputs"), ("months", "distinct-outputs")]:
        written = " ".join(text for texts in words(link, panel) for text in texts)
        assert len(re.findall(r"\b[A-Z]\b", written)) == readouts(link)[stated]


@pytest.mark.parametrize("route", ["plan", "costs", "queries", "thresholds", "your-data"])
def test_pin_is_offered_only_where_it_compares_well_and_old_pins_still_open(route):
    assert "Pin to compare" not in repr(page_at(route).view().parts)
    alone, pinned = page_at(route).page.view(), page_at(route, {"act": "pin"}).page.view()
    titles = [panel.title for panel in alone.panels]
    assert [panel.title for panel in pinned.panels] == [
        f"{side}: {title}" for side in ("Pinned", "Now") for title in titles
    ]


def test_a_pinned_plan_keeps_its_own_answer():
    moves = [{"act": "pin"}, {"set": {"tosses": "40000"}}]
    view = page_at("plan?solve=epsilon&tosses=10000", *moves).page.view()
    before = main_panel(page_at("plan?solve=epsilon&tosses=10000").page.view().panels)
    assert f"Pinned: {before.description}" in [panel.description for panel in view.panels]


def test_the_plan_remembers_the_answer_when_the_question_changes():
    plan = page_at("plan?solve=epsilon&tosses=10000", {"act": "solve-for", "with": "tosses"})
    assert plan.solution[1] == pytest.approx(10_000, rel=0.01)


@pytest.mark.parametrize("before", ["shifts=0.2,0.1,0.4&mode=explore", "radius=0.25"])
def test_build_it_ends_at_four_cubes_whatever_came_before(before):
    finished = {"set": {"build": "2"}}
    assert readouts(f"partition?d=3&{before}", {"act": "build"}, finished)["most-cubes"] == 4


def test_the_proof_gives_the_camera_back():
    there_and_back = [{"act": "prove", "with": 3}, {"act": "explore"}]
    assert page_at("partition?d=3&camera=10,40", *there_and_back).camera == (10, 40)


def test_huge_costs_can_be_printed_and_huge_budgets_spent():
    assert "list_size" in repr(costs.compare(14300, epsilon=0.1, delta=0.05))
    assert (
        0 < coins.supported_epsilon(ListRounding(2, epsilon=0.1), tosses=10**18, delta=0.05) < 1e-7
    )


def test_an_answer_beyond_its_slider_is_kept_as_nearly_as_it_can_be():
    plan = page_at("plan?d=20", {"act": "solve-for", "with": "tosses"})
    assert plan.epsilon == plan.settings["epsilon"].high


def test_a_plan_does_not_offer_to_open_itself():
    buttons = page_at("plan?method=blocks&bound=sharp&solve=tosses").view().buttons
    assert not any(button.goes.startswith("plan") for button in buttons)


def test_both_sides_of_a_pin_show_the_same_picture():
    pinned, now = page_at("sperner", {"act": "pin"}, {"set": {"radius": "0.1"}}).view().panels
    assert (now.name, now.figure.axes) == ("board", pinned.figure.axes)
