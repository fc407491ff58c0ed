"""Outputs that share no list, against the lists of all biases."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from replicability_core import CertificateRounding, ListRounding, RandomShiftRounding, coins
from tests.core.reference import rows

ROUNDINGS = [
    ListRounding(1, epsilon=0.1),
    ListRounding(2, epsilon=0.25),
    ListRounding(2, epsilon=0.3),
    ListRounding(2, epsilon=0.22, tight=True),
    ListRounding(3, epsilon=0.5),
    ListRounding(3, epsilon=0.3, tight=True),
    ListRounding(3, epsilon=0.4, block_size=2),
    *(CertificateRounding(2, epsilon=0.2, delta=0.5, certificate=r) for r in range(4)),
    RandomShiftRounding(2, epsilon=0.15, delta=0.5, shift=[0.25, 0.6]),
]


def all_lists(rounding):
    """Round every frequency near every bias, both on a grid of half the tolerance."""
    step = Fraction(rounding.tolerance).limit_denominator(10_000) / 2
    line = [float(min(k * step, 1)) for k in range(math.ceil(1 / step) + 1)]
    grid = np.stack(np.meshgrid(*[line] * rounding.d, indexing="ij"), axis=-1)
    answers = np.clip(rounding.round(grid), 0, 1).reshape(-1, rounding.d)
    outputs, index = np.unique(answers, axis=0, return_inverse=True)
    index = index.reshape(grid.shape[:-1])
    near = [slice(max(k - 2, 0), k + 3) for k in range(len(line))]
    boxes = itertools.product(near, repeat=rounding.d)
    return outputs, {frozenset(index[box].ravel().tolist()) for box in boxes}


@pytest.mark.parametrize("rounding", ROUNDINGS, ids=str)
def test_outputs_conflict_exactly_if_no_list_holds_them(rounding):
    outputs, lists = all_lists(rounding)
    everything = range(len(outputs))
    pairs = itertools.combinations(everything, 2)
    one_more = ({*each, extra} for each in lists for extra in everything)
    found = set()
    for chosen in {*map(frozenset, pairs), *map(frozenset, one_more)}:
        held = any(chosen <= each for each in lists)
        assert (coins.conflicting_coins(rounding, outputs[list(chosen)]).size == 0) == held
        found.add(held)
    assert found == {True, False}


@pytest.mark.parametrize("tight", [False, True])
def test_a_full_list_has_no_conflict_and_the_moved_coin_is_named(tight):
    rounding = ListRounding(40, epsilon=0.1, tight=tight)
    bias = coins.hardest_bias(rounding)
    listed = coins.possible_outputs(rounding, bias)
    assert len(rows(listed)) == 41
    assert coins.conflicting_coins(rounding, listed).tolist() == []
    bias[17] = 0.95
    assert coins.conflicting_coins(rounding, [*listed, bias]).tolist() == [17]


def test_no_outputs_or_one_have_no_conflict():
    rounding = ListRounding(2, epsilon=0.1)
    assert coins.conflicting_coins(rounding, np.empty((0, 2))).tolist() == []
    assert coins.conflicting_coins(rounding, [0.2, 0.9]).tolist() == []


@pytest.mark.parametrize("outputs", [[[0.5, 1.2]], [[0.5, np.nan]], [[0.5, 0.5, 0.5]]])
def test_what_is_no_output_is_refused(outputs):
    with pytest.raises(ValueError, match="outputs must"):
        coins.conflicting_coins(ListRounding(2, epsilon=0.1), outputs)
