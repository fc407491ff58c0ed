import itertools

import numpy as np
import pytest

from replicability_core import CertificateRounding, ListRounding, coins, sperner
from tests.core.reference import binomial_masses


@pytest.mark.parametrize("d", [1, 2, 3])
@pytest.mark.parametrize("excess", [1e-9, 0.001, 0.1, 0.45])
def test_a_list_of_d_exists_past_the_threshold(d, excess):
    rounding, delta = ListRounding(d, epsilon=0.3), 1 / (d + 1) + excess
    tosses = coins.shorter_list(rounding, np.zeros(d), delta=delta).tosses
    worst = sperner.find_tie(rounding, tosses=tosses).bias
    for bias in [worst, np.zeros(d), np.ones(d), *np.random.default_rng(d).random((20, d))]:
        short = coins.shorter_list(rounding, bias, delta=delta)
        assert short.tosses == tosses
        assert 1 <= len(short.outputs) <= d
        assert short.risk <= delta
        assert np.abs(short.outputs - bias).max() <= 0.3 + 1e-12


def test_the_shorter_lists_risk_is_the_brute_force_one():
    rounding = ListRounding(2, epsilon=0.45)
    bias = coins.hardest_bias(rounding)
    short = coins.shorter_list(rounding, bias, delta=0.5)
    heads = np.array(list(itertools.product(range(short.tosses + 1), repeat=2)))
    outputs = coins.estimate(rounding, heads, tosses=short.tosses)
    chances = np.outer(*(binomial_masses(short.tosses, p) for p in bias)).ravel()
    *kept, removed = (
        chances[(outputs == output).all(axis=1)].sum()
        for output in [*short.outputs, *short.removed]
    )
    assert short.probabilities == pytest.approx(kept)
    assert short.risk == pytest.approx(1 - sum(kept))
    assert 0 < removed <= min(kept)


@pytest.mark.parametrize("delta", [0.05, 0.333, 1 / 3])
def test_no_shorter_list_is_promised_up_to_the_threshold(delta):
    with pytest.raises(ValueError, match="delta must be above 1/3"):
        coins.shorter_list(ListRounding(2, epsilon=0.3), [0.5, 0.5], delta=delta)


def test_only_a_list_rounding_has_a_shorter_list():
    rounding = CertificateRounding(1, epsilon=0.1, delta=0.25, certificate=0)
    with pytest.raises(TypeError, match="must be a ListRounding"):
        coins.shorter_list(rounding, [0.5], delta=0.6)
