"""What a page says is what it draws, and what it said before does not leak into it."""

import math
import re

import numpy as np
import pytest

from replicability_app.comparison import main_panel
from replicability_app.drawing.marks import Dots, Labels
from replicability_app.scenes.shared import painting
from replicability_app.teaching.lectures.views.parts import Article, Lesson
from replicability_core import ListRounding, coins, costs, sperner, thresholds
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


@pytest.mark.parametrize("rival", ["grid", "bricks", "hexagons", "cells"])
@pytest.mark.parametrize("delta", [0.05, 0.49])
def test_the_search_draws_the_list_and_the_shares_that_it_states(rival, delta):
    link = f"lower-bound?part=beat&rival={rival}&delta={delta}"
    letters, captions = words(link, "shares")
    stated = re.findall(r"([A-H]|rest) ([\d.]+%)", page_at(link).view().verdict)
    assert stated == list(zip(letters, captions, strict=True))
    assert len(set(letters) - {"rest"}) == readouts(link)["list-size"]


@pytest.mark.parametrize("seed", range(24))
def test_no_legal_board_seems_to_beat_the_theorem(seed):
    rng, board = np.random.default_rng(seed), painting.decode(painting.PUZZLES["quarters"])
    for _ in range(40):
        stroke, color = rng.random(4).tolist(), int(rng.integers(6))
        painted = painting.stroked(board, stroke, color, int(rng.choice([1, 3, 5])))
        board = board if sperner.spanning_colors(painted) else painted
    link = f"lower-bound?part=beat&rival=board&board={painting.encode(board)}"
    assert readouts(f"{link}&delta={[0.05, 0.2, 0.3][seed % 3]}")["list-size"] >= 3


@pytest.mark.parametrize("d", [1, 7, 30])
def test_costs_tabulates_and_plots_the_numbers_that_it_states(d):
    view = page_at(f"costs?show=table&d={d}").view()
    shown = {readout.name: readout.shown for readout in view.readouts}
    rows = {row[0]: row for row in view.panels[0].table.rows}
    drawn = [rows["secluded"][1], rows["secluded"][4], rows["certificate"][2], rows["grid"][1]]
    assert drawn == [shown[name] for name in ("list-size", "tosses", "bits", "grid-list-size")]
    dots = [mark.points for mark in marks(f"costs?d={d}", "lists", "") if isinstance(mark, Dots)]
    assert [10 ** point[1] for point in dots] == pytest.approx([2**d, d + 1], rel=0.01)


@pytest.mark.parametrize("bound", ["hoeffding", "sharp"])
@pytest.mark.parametrize("d", [2, 9])
def test_the_plans_bar_is_as_long_as_its_answer(bound, d):
    link = f"plan?solve=tosses&bound={bound}&d={d}"
    _, bar, caption = marks(link, "suffice", bound)
    full = readouts(link.replace("sharp", "hoeffding"))["answer"]
    assert caption.texts == [f"{readouts(link)['answer']:,}, proven"]
    assert bar.points.max() >= 0.02 + 0.97 * readouts(link)["answer"] / full


@pytest.mark.parametrize("way", ["grid", "bricks"])
@pytest.mark.parametrize("seed", range(3))
def test_the_class_piles_up_as_many_answers_as_it_states(way, seed):
    link = f"class?way={way}&seed={seed}"
    panel = main_panel(page_at(link).view().panels)
    assert len(piles(link, panel.name)) == readouts(link)["answers"]


@pytest.mark.parametrize(("tosses", "settles"), [("500", False), ("guaranteed", True)])
def test_rows_are_said_to_settle_only_where_they_do(tosses, settles):
    link = f"list-rounding?d=10&tosses={tosses}"
    title = page_at(link).view().panels[0].title
    assert ("settle" in title) == settles
    assert settles or f"{readouts(link)['distinct-outputs']} different rows" in title


def test_bits_are_called_shared_only_while_they_are():
    labels = [page_at(f"certificates?own={own}").view().readouts[1].label for own in (0, 1)]
    assert labels == ["shared bits, ℓ", "bits in each lab's r, ℓ"]


def test_a_table_that_is_cut_says_so():
    panel = page_at("thresholds?d=5&method=none").view().panels[0]
    assert panel.title.endswith(f"the first {len(panel.table.rows)} of 200")


@pytest.mark.parametrize("view", ["read", "steps"])
@pytest.mark.parametrize("other", [{}, {"tosses": "50"}, {"tight": "1"}, {"bound": "sharp"}])
def test_theorem_4_4_works_its_own_formula_at_the_sliders_values(view, other):
    shown = page_at(
        f"paper?step=theorem-4-4&view={view}", {"set": {"epsilon": "0.2"} | other}
    ).view()
    article = shown.part(Article)
    paragraphs = article.live.paragraphs if article else shown.part(Lesson).statement
    assert f"that is {math.ceil(2 * 4 / 0.2**2 * math.log(4 / 0.05))}." in paragraphs[0].html


@pytest.mark.parametrize(
    ("offset", "ticks"), [("hardest", ["right", "", ""]), ("0.03,0", [""] * 3)]
)
def test_learn_ticks_a_choice_only_while_the_picture_bears_it_out(offset, ticks):
    view = page_at("learn?step=collapse", {"set": {"offset": offset}}, {"act": "reveal"}).view()
    assert [option.state for option in view.part(Lesson).options] == ticks


@pytest.mark.parametrize("view", ["read", "steps"])
def test_learn_promises_nothing_of_a_probe_that_is_too_wide(view):
    shown = page_at(
        f"learn?step=why&view={view}", {"set": {"radius": "0.3"}}, {"act": "reveal"}
    ).view()
    said = shown.part(Article).live.answer if view == "read" else shown.verdict
    assert "wider than the gap" in said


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


def test_a_plan_does_not_offer_to_open_itself():
    buttons = page_at("plan?method=blocks&bound=sharp&solve=tosses").view().buttons
    assert not any(button.goes.startswith("plan") for button in buttons)


def test_both_sides_of_a_pin_show_the_same_picture():
    pinned, now = page_at("sperner", {"act": "pin"}, {"set": {"radius": "0.1"}}).view().panels
    assert (now.name, now.figure.axes) == ("board", pinned.figure.axes)
