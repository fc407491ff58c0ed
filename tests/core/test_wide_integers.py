"""Counts and indices about 2^31 and 2^32, where a browser's default integer ends."""

import numpy as np
import pytest

from replicability_core import (
    CertificateRounding,
    ListRounding,
    binary_search,
    coins,
    queries,
    sperner,
    thresholds,
)

COUNTS = pytest.mark.parametrize("n", [2**31 - 1, 2**31, 2**32 + 1, 10**10, 10**15])


def assert_spread(estimates, mean, deviation):
    scores = (estimates - mean) / deviation
    assert abs(scores.mean()) < 5 / np.sqrt(scores.size)
    assert scores.std() == pytest.approx(1, abs=0.15)


@COUNTS
def test_coins_are_tossed_that_often(n):
    runs = coins.simulate(ListRounding(1, epsilon=0.1), [0.75], tosses=n, runs=1000, rng=0)
    assert_spread(runs.estimates, 0.75, np.sqrt(0.75 * 0.25 / n))


@COUNTS
def test_examples_are_drawn_that_often(n):
    runs = thresholds.simulate(ListRounding(1, epsilon=0.1), [1], samples=n, runs=1000, rng=0)
    assert_spread(runs.queries.estimates, 0.5, np.sqrt(1 / 12 / n))


@pytest.mark.parametrize("d", [30, 31, 32, 33, 62])
def test_a_search_reaches_the_last_point(d):
    last = queries.FiniteDistribution([0, 2**d - 1], [1, 1], [0.25, 0.75])
    learner = binary_search.learner(d, epsilon=0.3)
    runs = queries.simulate(learner, last, delta=0.1, samples=10**15, runs=3, rng=0)
    assert runs.hypotheses == (2**d - 1,) * 3


@pytest.mark.parametrize("epsilon", [1e-8, 2e-9, 1e-9, 5e-10, 2e-10, 1e-11])
def test_the_hardest_bias_among_that_many_fine_cells(epsilon):
    listed = ListRounding(2, epsilon=epsilon)
    certified = CertificateRounding(2, epsilon=10 * epsilon, delta=0.25, certificate=0)
    for rounding in (listed, certified):
        assert coins.hardest_bias(rounding) == pytest.approx([0.5, 0.5], abs=30 * epsilon)
    assert coins.count_possible_outputs(listed, coins.hardest_bias(listed)) == 3
    assert len(certified.bad_certificates(coins.hardest_bias(certified))) == 2


@pytest.mark.parametrize("lowest", [2**31 - 6, 2**32 - 6, -(2**31) - 6, 2**40])
def test_colors_that_large_get_the_labels_of_small_ones(lowest):
    coloring = np.array([[7, 7, 8], [5, 6, 8], [5, 4, 4]], np.int64)
    assert np.array_equal(sperner.labels(coloring + lowest), sperner.labels(coloring))
