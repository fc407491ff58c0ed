import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from replicability_core import ListRounding, coins

SETTINGS = (st.integers(1, 12), st.floats(0.03, 0.9), st.floats(0.001, 0.9))


@pytest.mark.parametrize(
    ("d", "n"), [(1, 424), (2, 2080), (3, 5251), (10, 78_779), (100, 12_072_529)]
)
def test_the_sharp_sizes(d, n):
    assert coins.sample_size(ListRounding(d, epsilon=0.1), delta=0.05, bound="sharp") == n


@given(*SETTINGS)
def test_the_sharp_bound_keeps_the_promise_at_every_bias(stats, d, epsilon, delta):
    rounding = ListRounding(d, epsilon=epsilon)
    n, tolerance = coins.sample_size(rounding, delta=delta, bound="sharp"), rounding.tolerance
    assert n <= coins.sample_size(rounding, delta=delta)
    # The risk jumps where an end of the box passes a head count, so try just beside those too.
    edges = np.arange(max(0, n // 2 - 100), min(n, n // 2 + 100) + 1) / n + tolerance + 1e-9
    p = np.concatenate([np.linspace(0, 1, 201), edges.clip(0, 1)])
    high, low = np.floor(n * (p + tolerance)), np.ceil(n * (p - tolerance))
    inside = stats.binom.cdf(high, n, p) - stats.binom.cdf(low - 1, n, p)
    assert 1 - inside.min() ** d <= delta


@given(st.integers(1, 50), st.integers(1, 10**9), st.floats(0.001, 0.9))
def test_the_supported_epsilon_is_the_least(d, tosses, delta):
    def needed(epsilon):
        return coins.sample_size(ListRounding(d, epsilon=epsilon), delta=delta, bound="sharp")

    rounding = ListRounding(d, epsilon=0.1)
    epsilon = coins.supported_epsilon(rounding, tosses=tosses, delta=delta, bound="sharp")
    assert needed(epsilon) <= tosses < needed(0.989 * epsilon)


@pytest.mark.parametrize("d", range(1, 11))
def test_the_riskiest_bias_uses_much_of_delta(d):
    rounding = ListRounding(d, epsilon=0.1)
    bias, n = coins.riskiest_bias(rounding), coins.sample_size(rounding, delta=0.05, bound="sharp")
    assert coins.count_possible_outputs(rounding, bias) == (1 if d > 1 else 2)
    assert 0.345 < coins.failure_probabilities(rounding, bias, tosses=n).off_list / 0.05 < 0.525


def test_an_unknown_bound_is_named():
    with pytest.raises(ValueError, match="got 'chernoff'"):
        coins.sample_size(ListRounding(1, epsilon=0.1), delta=0.1, bound="chernoff")


def test_runs_leave_the_box_as_often_as_they_should():
    rounding = ListRounding(2, epsilon=0.2)  # with 20 tosses, its edges are head counts
    runs = coins.simulate(rounding, [0.6, 0.35], tosses=20, runs=40_000, rng=0)
    exact = coins.failure_probabilities(rounding, [0.6, 0.35], tosses=20).outside_tolerance
    assert 1 - runs.within_tolerance.mean() == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize("n", [1, 2, 3506, 10**10])
def test_a_history_is_a_possible_way_to_the_totals(n):
    runs = coins.simulate(ListRounding(3, epsilon=0.1), [0, 0.3, 1], tosses=n, runs=2, rng=0)
    tosses, heads = runs.history(1, rng=0)
    assert (tosses[0], tosses[-1]) == (1, n)
    assert (heads[-1] / n == runs.estimates[1]).all()
    gained = np.diff(heads, axis=0, prepend=0)
    assert ((gained >= 0) & (gained <= np.diff(tosses, prepend=0)[:, None])).all()
