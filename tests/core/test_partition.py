import itertools
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from replicability_core import RowShiftPartition, SecludedPartition
from tests.core import reference
from tests.core.reference import VECTORS, floats, rows

# Sixtieths lie on the walls of every partition up to d = 6; hundredths are what people type.
COORDINATES = st.builds(Fraction, st.integers(-400, 400), st.sampled_from([1, 60, 100]))


@st.composite
def placed(draw, max_d=5):
    d = draw(st.integers(1, max_d))
    return draw(st.lists(COORDINATES, min_size=d, max_size=d)), draw(st.integers(1, d))


@pytest.mark.parametrize("case", VECTORS["partition"])
def test_vectors(case):
    partition = SecludedPartition(case["d"], block_size=case["block_size"])
    point = floats(case["point"])
    assert partition.center(point).tolist() == floats(case["center"])
    assert partition.neighbors(point, floats(case["radius"])).tolist() == floats(case["neighbors"])


@pytest.mark.parametrize("d", range(1, 7))
def test_seclusion_exhaustively(d):
    """Every ball of the tolerance is one of d^d fine cells with its 2^d upper neighbors."""
    partition = SecludedPartition(d)
    middles = (np.stack(np.indices((d + 1,) * d), axis=-1) + 0.5) / d
    twice = np.rint(2 * d * partition.center(middles)).astype(int)
    names, colors = twice @ (100 ** np.arange(d)), partition.color(middles)

    def distinct(values):
        views = itertools.product([slice(0, d), slice(1, d + 1)], repeat=d)
        ordered = np.sort([values[view].ravel() for view in views], axis=0)
        return 1 + (np.diff(ordered, axis=0) != 0).sum(axis=0)

    counts = distinct(names)
    assert counts.max() == d + 1
    assert (distinct(colors) == counts).all()
    known = {2: [1, 1, 2], 3: [8, 7, 6, 6], 4: [81, 65, 50, 36, 24]}
    if d in known:
        assert np.bincount(counts)[1:].tolist() == known[d]


@given(placed())
def test_center_is_the_definition(case):
    point, f = case
    found = SecludedPartition(len(point), block_size=f).center(floats(point))
    assert found.tolist() == floats(list(reference.center(point, f)))


@given(placed(max_d=4), st.sampled_from([0, 5, 10, 15, 17, 20, 30, 45]))
def test_neighbors_are_the_definition(case, sixtieths):
    point, f = case
    radius = Fraction(sixtieths, 60)
    partition = SecludedPartition(len(point), block_size=f)
    expected = {tuple(map(float, c)) for c in reference.neighbors(point, radius, f)}
    assert rows(partition.neighbors(floats(point), float(radius))) == expected
    assert partition.count(floats(point), float(radius)) == len(expected)


@given(placed(max_d=9))
def test_touched_cubes_are_few_and_differ_in_color(case):
    point, f = case
    partition = SecludedPartition(len(point), block_size=f)
    colors = partition.color(partition.neighbors(floats(point), partition.tolerance))
    assert len(set(colors)) == len(colors)
    assert 0 <= colors.min() <= colors.max() < partition.degree


@pytest.mark.parametrize(("d", "f"), [(1, 1), (7, 3), (8, 2), (50, 50), (50, 1), (70, 1)])
def test_the_degree_is_attained(d, f):
    partition = SecludedPartition(d, block_size=f)
    point = partition.worst_point(partition.tolerance)
    assert partition.count(point, partition.tolerance) == partition.degree
    assert partition.color(point - 0.1) < partition.degree


@pytest.mark.parametrize(("d", "most"), [(2, 4), (3, 7), (4, 10), (5, 14)])
def test_the_radius_is_sharp(d, most):
    partition = SecludedPartition(d)
    radius = partition.tolerance * 1.001
    assert partition.count(partition.worst_point(radius), radius) == most


@pytest.mark.parametrize("radius", [0.15, 0.3, 0.45, 0.5])
def test_no_point_beats_the_worst(radius):
    partition = SecludedPartition(4)
    rivals = np.random.default_rng(0).random((200, 4))
    best = partition.count(partition.worst_point(radius), radius)
    assert best >= max(partition.count(point, radius) for point in rivals)


def test_a_slice_lists_the_cubes_of_its_points():
    partition = SecludedPartition(5)
    xs = np.linspace(-1, 1, 41)
    points = [[0.3, x, -0.7, y, 2.1] for x in xs for y in xs]
    assert rows(partition.window(points[0], points[-1])) == rows(partition.center(points))


def test_astronomical_lists_are_refused():
    with pytest.raises(ValueError, match=r"too many cells.*200,000"):
        SecludedPartition(50, block_size=1).neighbors(np.zeros(50), 0.5)
    with pytest.raises(ValueError, match="too many cells"):
        SecludedPartition(2).neighbors([0, 0], 1e9)
    with pytest.raises(ValueError, match="too many squares"):
        RowShiftPartition(0.3).window([0, 0], [1e6, 1e6])


@given(st.tuples(COORDINATES, COORDINATES), st.sampled_from([(0, 1), (0.5, 2), (1, 1)]))
def test_row_shifts_include_grid_and_bricks(point, case):
    shifted, partition = RowShiftPartition(case[0]), SecludedPartition(2, block_size=case[1])
    point = floats(list(point))
    assert shifted.center(point).tolist() == partition.center(point).tolist()
    assert shifted.neighbors(point, 0.25).tolist() == partition.neighbors(point, 0.25).tolist()


@given(st.integers(0, 100), st.tuples(COORDINATES, COORDINATES))
def test_row_shifts_keep_to_their_degree(percent, point):
    partition = RowShiftPartition(percent / 100)
    colors = partition.color(partition.neighbors(floats(list(point)), partition.tolerance))
    assert len(set(colors)) == len(colors) <= partition.degree
    assert partition.count(partition.worst_point(0.001), 0.001) == partition.degree
    past = min(0.5, partition.tolerance + 0.001)
    assert partition.count(partition.worst_point(past), past) == 4


@pytest.mark.parametrize(("shift", "radius"), [(0, 0.2), (0.3, 0.1), (0.3, 0.2), (0.5, 0.5)])
def test_the_count_map_tiles_the_window_with_true_counts(shift, radius):
    partition = RowShiftPartition(shift)
    boxes, counts = partition.count_map([-1, -1], [1.5, 1], radius)
    assert np.prod(boxes[:, 1] - boxes[:, 0], axis=1).sum() == pytest.approx(5)
    assert counts.tolist() == [partition.count(box.mean(axis=0), radius) for box in boxes]
