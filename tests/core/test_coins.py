from fractions import Fraction

import numpy as np
import pytest

from replicability_core import ListRounding, coins
from tests.core.reference import VECTORS, as_dict, binomial_below, binomial_masses, floats, rows


@pytest.mark.parametrize(
    ("d", "paper", "tight"),
    [
        (1, 738, 738),
        (2, 3506, 1972),
        (3, 8618, 3830),
        (10, 119830, 36249),
        (100, 16588100, 4230381),
    ],
)
def test_sample_sizes(d, paper, tight):
    assert coins.sample_size(ListRounding(d, epsilon=0.1), delta=0.05) == paper
    assert coins.sample_size(ListRounding(d, epsilon=0.1, tight=True), delta=0.05) == tight


@pytest.mark.parametrize("case", VECTORS["coin_distribution"])
def test_distribution_vectors(case):
    rounding = ListRounding(len(case["bias"]), epsilon=floats(case["epsilon"]))
    found = as_dict(coins.output_distribution(rounding, floats(case["bias"]), tosses=case["n"]))
    expected = {tuple(floats(row["output"])): row["probability"] for row in case["outputs"]}
    assert found == pytest.approx(expected, rel=1e-9, abs=0)


def test_coins_may_have_their_own_numbers_of_tosses():
    rounding = ListRounding(2, epsilon=0.2)
    assert coins.estimate(rounding, [6, 60], tosses=[10, 100]).tolist() == [0.6, 0.7]


@pytest.mark.parametrize("tight", [False, True])
@pytest.mark.parametrize("epsilon", [0.01, 0.1, 0.37])
@pytest.mark.parametrize("d", [1, 2, 3, 10, 50])
def test_the_hardest_bias_shows_the_whole_list(d, epsilon, tight):
    rounding = ListRounding(d, epsilon=epsilon, tight=tight)
    bias, n = coins.hardest_bias(rounding), coins.sample_size(rounding, delta=0.05)
    exact = coins.output_distribution(rounding, bias, tosses=n)
    assert rows(exact.outputs[: d + 1]) == rows(coins.possible_outputs(rounding, bias))
    assert exact.probabilities[d] > 0.85 / (2 * (d + 1))
    assert exact.dropped < 1e-12


def test_the_hardest_bias_with_blocks_and_with_huge_cells():
    rounding = ListRounding(7, epsilon=0.1, block_size=3)
    assert len(coins.possible_outputs(rounding, coins.hardest_bias(rounding))) == 4 * 4 * 2
    assert coins.hardest_bias(ListRounding(3, epsilon=5)).tolist() == [0.5] * 3


def test_a_wide_distribution_keeps_its_heaviest_part():
    rounding = ListRounding(2, epsilon=0.01)
    whole = coins.output_distribution(rounding, [0.3, 0.6], tosses=400)
    part = coins.output_distribution(rounding, [0.3, 0.6], tosses=400, max_outputs=40)
    assert part.probabilities == pytest.approx(whole.probabilities[:40])
    assert part.dropped == pytest.approx(whole.probabilities[40:].sum())


def test_the_grid_at_fifty_coins_reports_what_it_drops():
    grid = ListRounding(50, epsilon=0.1, block_size=1)
    bias, n = coins.hardest_bias(grid), coins.sample_size(grid, delta=0.05)
    exact = coins.output_distribution(grid, bias, tosses=n, max_outputs=100)
    assert len(exact.outputs) == 100
    assert exact.dropped > 0.999
    assert 0 < coins.failure_probabilities(grid, bias, tosses=n).off_list < 0.05


def test_cells_far_narrower_than_one_head():
    exact = coins.output_distribution(ListRounding(1, epsilon=1e-9), [0.3], tosses=10)
    heads = np.rint(exact.outputs[:, 0] * 10)
    assert exact.probabilities == pytest.approx(binomial_masses(10, 0.3)[heads.astype(int)])
    assert len(heads) == 11


@pytest.mark.parametrize("n", [10**9, 10**10, 10**12])
def test_huge_samples_match_the_binomial_law(n):
    bias = 0.3 + 1 / np.sqrt(n)
    exact = as_dict(coins.output_distribution(ListRounding(1, epsilon=0.1), [bias], tosses=n))
    below = binomial_below(int(n * Fraction(3, 10)), n, bias)
    assert exact[(0.25,)] == pytest.approx(below, abs=1e-9)


def test_more_runs_extend_fewer_runs():
    rounding = ListRounding(3, epsilon=0.1)
    few, many = (coins.simulate(rounding, [0.2] * 3, tosses=99, runs=r, rng=4) for r in (5, 50))
    assert (few.estimates == many.estimates[:5]).all()
