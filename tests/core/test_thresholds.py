import inspect
import itertools
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from replicability_core import CertificateRounding, ListRounding, coins, queries, thresholds
from tests.core.reference import rows

SIDES = st.sampled_from([0, 1e-200, 1e-6, 0.01, 0.2, 1]) | st.floats(0, 1)


def examples(target, n, rng):
    x = rng.random((n, len(target)))
    return x, (x <= target).all(axis=1)


def test_the_error_is_the_share_of_a_grid_that_disagrees():
    points = (np.indices((10,) * 3).reshape(3, -1).T + 0.5) / 10
    for s, t in np.random.default_rng(0).integers(11, size=(30, 2, 3)) / 10:
        differ = (points <= s).all(axis=1) != (points <= t).all(axis=1)
        assert thresholds.error(s, t) == pytest.approx(differ.mean())


@given(st.lists(SIDES, min_size=1, max_size=6), st.sampled_from([0.01, 0.1, 0.5, 1]), st.booleans())
def test_the_guarantee_against_every_extreme_oracle(target, epsilon, critical):
    d, target = len(target), np.array(target)
    if critical:  # near the volume at which the proof changes case
        target = (0.1 + target) / 1.1
        target[0] = min(1, target[0] * 0.4 * epsilon / target.prod())
    signs = np.array([*itertools.product([-1, 0, 1], repeat=d)])
    answers = (
        thresholds.query_means(target) + thresholds.query_tolerance(d, epsilon=epsilon) * signs
    )
    assert thresholds.error(thresholds.decode(answers), target).max() <= epsilon


def test_decoding_survives_a_product_that_underflows():
    target = np.full(2000, 0.999)
    assert thresholds.decode(thresholds.query_means(target)) == pytest.approx(target)


def test_real_samples_give_d_plus_one_hypotheses_or_one():
    rng = np.random.default_rng(0)
    listed = ListRounding(2, epsilon=0.08)
    target, n = thresholds.hardest_target(listed), coins.sample_size(listed, delta=0.01)
    assert len(rows([thresholds.learn(*examples(target, n, rng), listed) for _ in range(60)])) == 3
    certified = CertificateRounding(2, epsilon=0.08, delta=0.25, certificate=1)
    assert 1 not in certified.bad_certificates(thresholds.query_means(target))
    n = coins.sample_size(certified, delta=0.25)
    assert (
        len(rows([thresholds.learn(*examples(target, n, rng), certified) for _ in range(20)])) == 1
    )


def test_the_generic_reduction_learns_the_same():
    data, learner = (
        examples([0.7, 0.9], 70_000, np.random.default_rng(0)),
        thresholds.learner(2, epsilon=0.5),
    )
    result = queries.learn(learner, data, delta=0.1)
    assert (result.hypothesis == thresholds.learn(*data, result.plan.roundings[0])).all()


@pytest.mark.parametrize("n", [6, 400])
def test_the_fast_simulation_matches_real_sampling(n, stats):
    """Kolmogorov-Smirnov tests, with one false alarm in 10,000 seeds each."""
    target, rng = np.array([0.6, 0.9]), np.random.default_rng(0)
    real = np.array([y @ x / n for x, y in (examples(target, n, rng) for _ in range(2000))])
    runs = thresholds.simulate(ListRounding(2, epsilon=0.1), target, samples=n, runs=2000, rng=1)
    for direction in ([1, 0], [0, 1], [1, 1], [3, -2]):
        assert stats.ks_2samp(real @ direction, runs.queries.estimates @ direction).pvalue > 1e-4


@pytest.mark.parametrize("d", [1, 2, 3, 10])
def test_the_hardest_target_shows_the_whole_list_at_any_n(d):
    rounding = ListRounding(d, epsilon=thresholds.query_tolerance(d, epsilon=0.1))
    target = thresholds.hardest_target(rounding)
    for n in (coins.sample_size(rounding, delta=0.01), 10**18):
        found = thresholds.simulate(rounding, target, samples=n, runs=400, rng=0).hypotheses
        assert len(rows(found)) == d + 1
        assert thresholds.error(found, target).max() <= 0.1


@pytest.mark.parametrize("d", [1, 2, 3, 4])
def test_the_cube_and_its_witness(d):
    alpha = thresholds.cube_corner(d)
    s, t = np.random.default_rng(0).choice([alpha, (alpha + 1) / 2, 1], size=(2, 500, d))
    s[:, 0], t[:, 0] = alpha, 1
    assert thresholds.error(s, t).min() > 1 / (4 * d)
    rounding = ListRounding(d, epsilon=thresholds.query_tolerance(d, epsilon=1 / (8 * d)))
    witness = thresholds.find_witness(rounding, size=9)
    assert len(rows(witness.hypotheses)) == d + 1
    assert np.ptp(witness.targets, axis=0).max() <= (1 - alpha) / 8 + 1e-12
    assert thresholds.error(witness.hypotheses, witness.targets).max() <= 1 / (8 * d)


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([[0.5, 1.5]], [1], r"x must lie in \[0, 1\]"),
        ([[0.5, np.nan]], [0], "x must be finite"),
        ([[0.5, 0.5]], [-1], "y must hold only 0 and 1"),
        ([[0.5, 0.5]], [1, 0], "shape"),
        (np.empty((0, 2)), [], "n at least 1"),
    ],
)
def test_bad_examples_are_refused(x, y, message):
    with pytest.raises(ValueError, match=message):
        thresholds.learn(x, y, ListRounding(2, epsilon=0.1))


@pytest.mark.parametrize(
    ("given", "pair"), [([1, 0.5], [[0.5, 0.5], [1, 0.5]]), ([0.1, 1], [[0, 1], [0.5, 1]])]
)
def test_an_opposite_pair_differs_by_one_over_d_on_the_first_axis(given, pair):
    assert thresholds.opposite_pair(given).tolist() == pair


@pytest.mark.parametrize("side", [1e-9, 3e-9, 0.0, -0.0])
@pytest.mark.parametrize("n", [10**15, 10**17])
def test_a_tiny_box_is_missed_as_often_as_it_should_be(side, n):
    runs = thresholds.simulate(
        ListRounding(2, epsilon=0.1), [side, 1e-9], samples=n, runs=4000, rng=0
    )
    missed = (runs.queries.estimates == 0).all(axis=1).mean()
    assert missed == pytest.approx(np.exp(-n * side * 1e-9), abs=0.03)
    assert not np.signbit(runs.queries.estimates).any()


@pytest.mark.parametrize("name", thresholds.__all__)
def test_every_public_name_documents_its_parts(name):
    member = getattr(thresholds, name)
    listed = re.findall(r"^(\w[\w, ]*) : ", inspect.getdoc(member), re.MULTILINE)
    assert ", ".join(listed).split(", ") == list(inspect.signature(member).parameters)
    assert inspect.isclass(member) or "Returns\n" in member.__doc__
