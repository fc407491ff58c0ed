from fractions import Fraction

import numpy as np
import pytest

from replicability_core import ListRounding, coins, costs
from tests.core import reference


@pytest.mark.parametrize("n", [1, 2, 7, 200, 10**4, 10**6])
@pytest.mark.parametrize("epsilon", [0.05, 0.2, 0.37])
def test_no_dip_is_above_one_half(epsilon, n):
    path = coins.path_probabilities(ListRounding(1, epsilon=epsilon), [0], [1], tosses=n)
    assert path.probabilities.sum(axis=1) == pytest.approx(1)
    second, first = np.sort(path.probabilities[path.switches], axis=1)[:, -2:].T
    assert first == pytest.approx(second, abs=1e-5)
    assert first.max() < 0.5 + 1e-5


def test_a_dip_lies_slightly_below_its_wall():
    path = coins.path_probabilities(ListRounding(1, epsilon=0.2), [0.5], [0.7], tosses=1000)
    assert 0.599 < path.biases[path.switches].item() < 0.5999


def test_total_variation_is_the_brute_force_one_and_within_the_lemma():
    rounding, n = ListRounding(2, epsilon=0.3), 9
    biases = [[Fraction(3, 10), Fraction(1, 2)], [Fraction(31, 100), Fraction(12, 25)]]
    p, q = (reference.distribution(rounding, bias, n) for bias in biases)
    expected = float(sum(abs(p[output] - q[output]) for output in p) / 2)
    first, second = (coins.output_distribution(rounding, bias, tosses=n) for bias in biases)
    assert coins.total_variation(first, second) == pytest.approx(expected)
    assert expected < coins.total_variation_bound(*biases, tosses=n) == pytest.approx(0.36)


@pytest.mark.parametrize("d", [1, 2, 5, 6, 1000])
def test_the_list_bound_is_d_plus_one_just_below_the_threshold(d):
    assert costs.least_list_size(d, delta=0.999 / (d + 1)) == d + 1
    assert costs.least_list_size(d, delta=1 / (d + 1)) == d
    bits = costs.least_bits(d, delta=0.05)
    assert 2 ** (bits - 1) < 0.95**2 * (d + 1) <= 2**bits
