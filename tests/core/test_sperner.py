import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from replicability_core import CertificateRounding, ListRounding, _scipy, coins, sperner

DESCENDS = pytest.mark.skipif(not _scipy.INSTALLED, reason="a tie without a coloring needs SciPy")


def spans(coloring):
    faces = ((coloring.take(0, a), coloring.take(-1, a)) for a in range(coloring.ndim))
    return any(set(np.ravel(first)) & set(np.ravel(last)) for first, last in faces)


def assert_witness(coloring, indices):
    d = coloring.ndim
    assert indices.shape == (d + 1, d)
    assert indices.min() >= 0
    assert np.ptp(indices, axis=0).max() <= 1
    assert len({coloring[tuple(index)] for index in indices}) == d + 1


def random_legal(shape, rng):
    """Each color is barred from one face of each axis; each point takes a color it may have."""
    d = len(shape)
    barred = np.array([*itertools.product([0, 1], repeat=d)] * 2)
    points = np.indices(shape).reshape(d, -1).T[:, None]
    allowed = (points != barred * (np.array(shape) - 1)).all(axis=2)
    apart = 10**10 if rng.random() < 0.5 else 1
    names = (rng.permutation(99)[: len(barred)].astype(np.int64) - 50) * apart
    return names[(rng.random(allowed.shape) * allowed).argmax(axis=1)].reshape(shape)


def set_partitions(n, prefix=()):
    if len(prefix) == n:
        yield prefix
    else:
        for color in range(max(prefix, default=-1) + 2):
            yield from set_partitions(n, (*prefix, color))


def test_every_three_by_three_coloring():
    legal = 0
    for colors in set_partitions(9):
        coloring = np.reshape(colors, (3, 3))
        assert bool(sperner.spanning_colors(coloring)) == spans(coloring)
        if not spans(coloring):
            legal += 1
            assert_witness(coloring, sperner.find_witness(coloring).indices)
            assert_witness(coloring, sperner.door_walks(coloring)[-1][-1])
            assert len(sperner.all_witnesses(coloring)) % 2 == 1
    assert legal > 100


@given(st.lists(st.integers(2, 4), min_size=1, max_size=4), st.integers(0, 10**6))
def test_random_colorings_have_an_odd_number_of_witnesses(shape, seed):
    coloring = random_legal(shape, np.random.default_rng(seed))
    witness, d = sperner.find_witness(coloring), len(shape)
    assert_witness(coloring, witness.indices)
    assert witness.colors.tolist() == [coloring[tuple(index)] for index in witness.indices]
    labels, expected = sperner.labels(coloring), set()
    for corner in np.ndindex(*(n - 1 for n in shape)):
        for order in itertools.permutations(np.eye(d, dtype=int)):
            simplex = tuple(map(tuple, np.cumsum([corner, *order], axis=0).tolist()))
            if len({labels[vertex] for vertex in simplex}) == d + 1:
                expected.add(simplex)
    found = [tuple(map(tuple, simplex)) for simplex in sperner.all_witnesses(coloring).tolist()]
    assert sorted(found) == sorted(expected)
    assert len(found) % 2 == 1


@pytest.mark.parametrize(
    "colors",
    [
        np.array([-128, 127, 0, 5], np.int8),
        np.array([2**64 - 1, 2**64 - 2, 2**64 - 3, 2**64 - 4], np.uint64),
        np.array([-(2**63), 2**63 - 1, 0, 1]),
        np.array([10**30, -(10**30), 3, 4], object),
    ],
)
def test_colors_are_any_integers(colors):
    coloring = np.asfortranarray(colors[[[0, 0, 1], [2, 3, 3]]])
    assert_witness(coloring, sperner.find_witness(coloring).indices)


def test_a_walk_that_leaves_is_followed_by_another():
    coloring = np.array([list(map(ord, row)) for row in ["ABAC", "AAAC", "EEED"]]).T
    left, stuck = sperner.door_walks(coloring)
    assert (sperner.labels(coloring)[tuple(left.reshape(-1, 2).T)] < 3).all()
    assert (left[-1, :, 1] == 0).sum() == 2
    assert_witness(coloring, stuck[-1])


@given(st.integers(0, 10**6))
def test_walks_go_through_doors_and_never_return(seed):
    coloring = random_legal((7, 5), np.random.default_rng(seed))
    labels, walks = sperner.labels(coloring), sperner.door_walks(coloring)
    rooms = [[frozenset(map(tuple, triangle)) for triangle in walk.tolist()] for walk in walks]
    assert len({room for walk in rooms for room in walk}) == sum(map(len, rooms))
    for walk in rooms:
        for before, after in itertools.pairwise(walk):
            assert sorted(labels[vertex] for vertex in before & after) == [1, 2]
    assert_witness(coloring, walks[-1][-1])


@pytest.mark.parametrize(
    ("coloring", "message"),
    [
        ([[1, 2], [3, 3]], "color 3 spans axis 1"),
        ([[1, 2, 3]], "color 1 spans axis 0"),
        ([[0.5, 1], [2, 3]], "must hold integers"),
        ([[1, 2], [3]], "rectangular"),
        (7, "1 to 8 dimensions"),
        ([], "1 to 16,777,216 entries"),
        (np.broadcast_to(np.int8(0), (40_000, 40_000)), "1 to 16,777,216 entries"),
    ],
)
def test_bad_colorings_are_refused(coloring, message):
    with pytest.raises(ValueError, match=message):
        sperner.find_witness(coloring)


@pytest.mark.parametrize("steps", [0, 1, 2, 50])
def test_color_counts_are_the_brute_force_ones(steps):
    coloring = np.random.default_rng(0).integers(150, size=(6, 7, 5))
    counts = sperner.color_counts(coloring, steps)
    for index in np.ndindex(coloring.shape):
        ball = tuple(slice(max(i - steps, 0), i + steps + 1) for i in index)
        assert counts[index] == len(np.unique(coloring[ball]))


@pytest.mark.parametrize("kind", ["grid", "secluded", "voronoi", "wavy"])
@pytest.mark.parametrize(("d", "size"), [(1, 30), (2, 2), (2, 25), (3, 12), (4, 5)])
def test_examples_are_legal_and_meet_the_bounds(kind, d, size):
    coloring = sperner.example_coloring(kind, d, size=size, rng=d)
    assert not spans(coloring)
    for point in sperner.meeting_points(coloring):
        assert len(sperner.colors_in_ball(coloring, point, 1e-9)) > d
    for radius in (0.001, 0.1, 0.4):
        centers = [
            sperner.richest_ball(coloring, radius),
            *np.random.default_rng(0).random((40, d)),
        ]
        most, *others = (len(sperner.colors_in_ball(coloring, c, radius)) for c in centers)
        assert most >= max(d + 1, sperner.neighborhood_bound(d, radius), *others)


def test_an_algorithm_colors_each_bias_by_its_likeliest_output():
    rounding = ListRounding(2, epsilon=0.3)
    colored = sperner.algorithm_coloring(rounding, tosses=23, size=7)
    assert not spans(colored.coloring)
    for index, color in np.ndenumerate(colored.coloring):
        bias = (np.array(index) + 0.5) / 7
        own = coins.output_probabilities(rounding, colored.outputs[color], bias, tosses=23)
        best = coins.output_distribution(rounding, bias, tosses=23).probabilities[0]
        assert own == pytest.approx([best])


@pytest.mark.parametrize("d", [1, 2, 3, *(pytest.param(d, marks=DESCENDS) for d in range(4, 9))])
def test_at_a_tie_d_plus_one_outputs_share_the_mass(d):
    rounding = ListRounding(d, epsilon=0.3)
    tosses = max(800, coins.sample_size(rounding, delta=0.05))
    tie = sperner.find_tie(rounding, tosses=tosses)
    exact = coins.output_distribution(rounding, tie.bias, tosses=tosses)
    assert exact.probabilities[: d + 1] == pytest.approx([1 / (d + 1)] * (d + 1), abs=1e-4)


@DESCENDS
@pytest.mark.parametrize("tosses", [10, 10**5])
@pytest.mark.parametrize(
    "rounding",
    [
        ListRounding(3, epsilon=0.02),  # too many outputs for a coloring of size 20
        ListRounding(4, epsilon=0.3, block_size=1),
        ListRounding(5, epsilon=0.05),
        ListRounding(5, epsilon=0.3, block_size=2, tight=True),
        CertificateRounding(4, epsilon=0.3, delta=0.25, certificate=3),
    ],
)
def test_the_default_finds_a_tie_of_the_likeliest_outputs(rounding, tosses):
    tie = sperner.find_tie(rounding, tosses=tosses)
    own = coins.output_probabilities(rounding, tie.outputs, tie.bias, tosses=tosses)
    best = coins.output_distribution(rounding, tie.bias, tosses=tosses).probabilities[0]
    assert len(np.unique(tie.outputs, axis=0)) == rounding.d + 1
    assert [*own, tie.probability] == pytest.approx([best] * (rounding.d + 2), rel=1e-7)


@pytest.mark.parametrize("d", [1, 2, 3])
def test_up_to_three_coins_the_default_size_is_twenty(d):
    rounding = ListRounding(d, epsilon=0.3)
    default, chosen = (sperner.find_tie(rounding, tosses=800, size=size) for size in (None, 20))
    assert default.bias.tolist() == chosen.bias.tolist()


@pytest.mark.parametrize(
    ("d", "epsilon", "tosses", "message"),
    [
        (9, 0.3, 800, "d must be from 1 to 8, got 9"),
        (2, 0.3, 0, "tosses must be"),
        (4, 0.3, 0, "tosses must be"),
        (2, 5, 800, "no 3 outputs were found to tie, with cells of side 5"),
        (4, 9, 800, "no 5 outputs were found to tie, with cells of side 9"),
    ],
)
def test_a_tie_that_cannot_be_found_is_refused(d, epsilon, tosses, message):
    with pytest.raises(ValueError, match=message):
        sperner.find_tie(ListRounding(d, epsilon=epsilon), tosses=tosses)
