import itertools
import math
from fractions import Fraction

import pytest

from tests.links import page_at, readouts


@pytest.mark.parametrize(
    ("query", "seen"),
    [
        ("", 3),
        ("method=none", 200),
        ("method=certificate", 1),
        ("d=3", 4),
        ("nu=guaranteed&d=6", 7),
    ],
)
def test_thresholds_give_a_blur_a_list_or_one(query, seen):
    assert readouts(f"thresholds?{query}")["distinct-outputs"] == seen


@pytest.mark.parametrize("d", [1, 2, 3])
@pytest.mark.parametrize("nu", ["0.06", "guaranteed"])
def test_the_lower_bound_finds_its_witness(d, nu):
    shown = readouts(f"thresholds?show=bound&d={d}&nu={nu}&pair=inside")
    assert shown["distinct-outputs"] == d + 1
    assert shown["error"] > shown["cube-error"]


def test_the_trees_really_branch():
    shown = readouts("queries")
    assert (shown["non-adaptive-transcripts"], shown["adaptive-transcripts"]) == (5, 16)
    assert shown["adaptive-hypotheses"] == 16


def test_transcripts_and_hypotheses_are_counted_apart():
    shown = readouts("queries?offset=1")
    assert (shown["adaptive-transcripts"], shown["adaptive-hypotheses"]) == (16, 1)


def test_certificates_stop_the_branching_unless_they_are_bad():
    assert set(readouts("queries?method=certificate").values()) == {1}
    assert readouts("queries?method=certificate&luck=worst")["adaptive-transcripts"] == 16


@pytest.mark.parametrize(
    ("claim", "true_at", "false_at"),
    [
        ("far apart and still agree", "show=bound", "show=bound&d=1"),
        ("hardly two alike", "method=none", "method=none&target=0,0"),
    ],
)
def test_a_claim_is_made_only_where_it_holds(claim, true_at, false_at):
    assert claim in page_at(f"thresholds?{true_at}").view().verdict
    assert claim not in page_at(f"thresholds?{false_at}").view().verdict


@pytest.mark.parametrize(
    ("query", "d", "delta", "tolerance"),
    [
        ("method=none&nu=0.06", 2, 0.05, 0.06),
        ("method=list&nu=0.06", 3, 0.1, 0.06 / 6),
        ("method=certificate&nu=0.09", 2, 0.25, 0.09 / 9),
        ("nu=guaranteed&epsilon=0.5", 2, 0.05, 0.5**2 / (28 + 12 * 0.5) / 4),
    ],
)
def test_the_samples_are_hoeffdings(query, d, delta, tolerance):
    shown = readouts(f"thresholds?{query}&d={d}&delta={delta}")
    assert shown["samples"] == math.ceil(math.log(2 * d / delta) / (2 * tolerance**2))


@pytest.mark.parametrize(
    ("target", "nu"), [("0.6,0.8", "0.02"), ("0.9,0.7", "0.06"), ("0.9,0.87", "0.05")]
)
def test_a_targets_list_is_the_bricks_around_its_query_means(target, nu):
    corner = [Fraction(t) for t in target.split(",")]
    means = [math.prod(corner) * t / 2 / Fraction(nu) for t in corner]  # in sides of a brick
    box = itertools.product(*[(mean - Fraction(1, 4), mean + Fraction(1, 4)) for mean in means])
    bricks = {(math.floor(x - Fraction(math.floor(y), 2)), math.floor(y)) for x, y in box}
    assert readouts(f"thresholds?target={target}&nu={nu}")["list-size"] == len(bricks)


@pytest.mark.parametrize("pair", [(1,), (0.7, 0.4), (0.9, 0.5, 0.2)])
def test_two_thresholds_disagree_on_a_slab(pair):
    d = len(pair)
    shown = readouts(f"thresholds?show=bound&d={d}&pair={','.join(map(str, pair))}")
    assert (shown["distance"], shown["cube-error"]) == pytest.approx((1 / d, 1 / (4 * d)))
    assert shown["error"] == pytest.approx(math.prod(pair[1:]) / d)


@pytest.mark.parametrize(
    ("query", "tolerance", "list_size", "guaranteed"),
    [
        # Eleven labs have 8,618 flights from each of three airports.
        ("epsilon=0.1", 0.1 / 6, 4, 11),
        ("epsilon=0.095", 0.095 / 6, 4, 0),
        ("epsilon=0.07&method=tight", 0.07 / 4, 4, 11),
        ("epsilon=0.2&method=certificate", 0.2 / 65, 1, 0),
    ],
)
def test_the_flights_are_held_to_hoeffdings_bound(query, tolerance, list_size, guaranteed):
    shown = readouts(f"your-data?source=random&{query}")
    assert shown["tosses-needed"] == math.ceil(math.log(6 / 0.05) / (2 * tolerance**2))
    assert (shown["list-size"], shown["guaranteed-labs"]) == (list_size, guaranteed)
