"""The search for the tosses that really suffice, against dense grids and whole distributions."""

import itertools

import numpy as np
import pytest

from replicability_core import CertificateRounding, ListRounding, coins
from replicability_core.coins import _best_list


def grid_risks(rounding, tosses, biases):
    """Weigh every output of the unit cube, with none of the search's code."""
    outputs = np.clip(rounding.window([0] * rounding.d, [1] * rounding.d), 0, 1)
    masses = coins.output_probabilities(rounding, outputs, biases, tosses=tosses)
    for axis in range(rounding.d):
        masses = masses * (abs(outputs[:, axis] - biases[:, [axis]]) <= rounding.epsilon + 1e-15)
    return 1 - np.sort(masses)[:, -rounding.list_size :].sum(axis=1)


def risk(rounding, tosses, bias):
    law = coins.output_distribution(rounding, bias, tosses=tosses)
    accurate = abs(law.outputs - bias).max(axis=1) <= rounding.epsilon + 1e-15
    return 1 - law.probabilities[accurate][: rounding.list_size].sum()


@pytest.mark.parametrize("tight", [False, True])
@pytest.mark.parametrize("d, block_size", [(1, 1), (2, 1), (2, 2), (3, 2), (4, 4)])
@pytest.mark.parametrize("epsilon", [0.15, 0.4, 1.5])
def test_risks_are_those_of_the_whole_distribution(d, block_size, tight, epsilon):
    rounding = ListRounding(d, epsilon=epsilon, block_size=block_size, tight=tight)
    rng = np.random.default_rng(d)
    biases = np.vstack([rng.random((6, d)), rng.integers(0, 41, (6, d)) / 40, np.eye(d)])
    tosses = rng.choice([1, 7, 40, 300], len(biases))
    found = _best_list.risks(rounding, tosses.astype(float), biases, 1e-16)
    expected = [risk(rounding, n, bias) for n, bias in zip(tosses, biases, strict=True)]
    assert found == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    "rounding, delta",
    [
        (ListRounding(1, epsilon=0.1), 0.05),
        (ListRounding(1, epsilon=0.23), 0.001),
        (ListRounding(1, epsilon=0.19), 0.05),
        (ListRounding(2, epsilon=0.1), 0.05),
        (ListRounding(2, epsilon=0.17, tight=True), 0.1),
        (ListRounding(2, epsilon=0.25, block_size=1), 0.01),
    ],
    ids=repr,
)
def test_the_search_agrees_with_a_dense_grid(rounding, delta):
    *_, found = coins.search_tosses(rounding, delta=delta)
    # The risk jumps at multiples of the tolerance, so the grid passes on both sides of them.
    marks = np.arange(0.25, 0.75, rounding.tolerance / (400 if rounding.d == 1 else 6))
    jumps = np.arange(0, 1, rounding.tolerance)
    jumps = jumps[abs(jumps - 0.5) < 0.25]
    line = np.concatenate([marks, jumps - 1e-9, jumps + 1e-9, np.linspace(0, 1, 21)])
    grid = np.array(list(itertools.product(line, repeat=rounding.d)))
    assert grid_risks(rounding, found.tosses, grid).max() <= found.risk * 1.005
    assert grid_risks(rounding, found.tosses - 1, grid).max() > delta * 0.995
    for more in (1, 2, 11):
        assert grid_risks(rounding, found.tosses + more, grid).max() <= delta


def test_the_proofs_own_list_needs_about_1500_tosses():
    rounding, tosses = ListRounding(2, epsilon=0.1), np.arange(1, 2081)
    bias = coins.riskiest_bias(rounding)
    off_list = coins.failure_probabilities(rounding, bias, tosses=tosses).off_list
    assert tosses[off_list > 0.05].max() == pytest.approx(1500, rel=0.05)
    assert risk(rounding, 1500, bias) < 0.001


@pytest.mark.parametrize(
    "rounding",
    [
        ListRounding(5, epsilon=0.1),
        ListRounding(3, epsilon=0.01, block_size=2, tight=True),
        ListRounding(2, epsilon=3),
    ],
    ids=repr,
)
def test_every_state_is_exact_and_no_worse_than_the_last(rounding):
    states = list(coins.search_tosses(rounding, delta=0.05))
    for before, after in itertools.pairwise(states):
        assert (before.tosses, before.risk) <= (after.tosses, after.risk)
        assert 0 <= before.progress <= after.progress
        assert before.progress < 1 and not before.done
    assert states[-1].done and states[-1].progress == 1
    assert states[-1].tosses <= coins.sample_size(rounding, delta=0.05, bound="sharp")
    for state in states[:: len(states) // 5] + states[-1:]:
        assert state.risk <= 0.05
        assert state.risk == pytest.approx(risk(rounding, state.tosses, state.bias), abs=1e-11)


def test_the_search_repeats_itself():
    first, second = (
        [(s.tosses, s.risk, *s.bias) for s in coins.search_tosses(rounding, delta=0.1)]
        for rounding in [ListRounding(2, epsilon=0.3)] * 2
    )
    assert first == second


def test_refusals_come_before_the_first_step():
    with pytest.raises(ValueError, match="d must be at most 6"):
        coins.search_tosses(ListRounding(7, epsilon=0.1), delta=0.05)
    with pytest.raises(ValueError, match="delta must lie"):
        coins.search_tosses(ListRounding(2, epsilon=0.1), delta=1)
    with pytest.raises(ValueError, match="Raise epsilon or delta"):
        coins.search_tosses(ListRounding(2, epsilon=1e-9), delta=0.05)
    with pytest.raises(TypeError, match="must be a ListRounding"):
        coins.search_tosses(
            CertificateRounding(2, epsilon=0.1, delta=0.1, certificate=0), delta=0.1
        )
