import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binom

from tests.links import page_at, readouts


def test_home_opens_on_nearly_200_against_4_against_3():
    shown = readouts("home")
    assert shown["unrounded-outputs"] > 190
    assert (shown["grid-outputs"], shown["distinct-outputs"]) == (4, 3)


@pytest.mark.parametrize("d", [1, 2, 3, 4, 10, 50])
def test_the_worst_point_meets_d_plus_one_cubes(d):
    assert readouts(f"partition?d={d}")["cubes-met"] == d + 1


@pytest.mark.parametrize("query", ["shift=0", "shift=0.2", "radius=0.255"])
def test_the_fours_come_back(query):
    assert readouts(f"partition?{query}")["cubes-met"] == 4


@pytest.mark.parametrize("d", [1, 2, 3, 10, 25, 50])
def test_the_hardest_bias_follows_d(d):
    shown = readouts(f"list-rounding?d={d}")
    assert shown["distinct-outputs"] == shown["list-size"] == d + 1


def test_delta_acts_on_the_tosses_and_on_the_cloud():
    def width(delta):
        magnifier = page_at(f"list-rounding?delta={delta}").view().panels[0].figure
        dots = [m.points[::2] for m in magnifier.marks if m.kind == "dots" and m.sizes[0] == 5]
        return np.concatenate(dots).std()

    assert width(0.5) > 1.7 * width(0.001)
    assert readouts("list-rounding?delta=0.5")["tosses"] < readouts("list-rounding")["tosses"]


def test_too_few_tosses_fail_and_say_so():
    view = page_at("list-rounding?tosses=40").view()
    assert view.warning and "does not apply" in view.verdict
    assert readouts("list-rounding?tosses=40")["distinct-outputs"] > 3


def test_the_grid_gets_the_same_tosses():
    shown = readouts("list-rounding?d=50&method=grid")
    assert shown["list-size"] == 2**50
    assert shown["tosses"] == readouts("list-rounding?d=50")["tosses"]


def brick(point, side, shift):
    """Name the square that holds a point of the plane, each row slid by `shift` on the last."""
    row = math.floor(point[1] / side)
    return math.floor(point[0] / side - row * shift), row


def bricks_met(point, radius, side, shift):
    """A box that is narrower than a square has a corner in every square that it meets."""
    corners = itertools.product(*[(x - radius, x + radius) for x in point])
    return {brick(corner, side, shift) for corner in corners}


@pytest.mark.parametrize(
    ("method", "bias", "epsilon", "n"),
    [
        ("secluded", "0.6,0.6", "0.2", 10),
        ("secluded", "0.31,0.72", "0.1", 60),
        ("secluded", "0.37,0.38", "0.25", 45),
        ("grid", "0.43,0.58", "0.2", 25),
    ],
)
def test_the_chance_of_leaving_the_list_by_counting_every_outcome(method, bias, epsilon, n):
    truth, side = [Fraction(p) for p in bias.split(",")], Fraction(epsilon)
    shift, tolerance = (0, side / 2) if method == "grid" else (Fraction(1, 2), side / 4)
    listed = bricks_met(truth, tolerance, side, shift)
    first, second = (binom.pmf(range(n + 1), n, float(p)) for p in truth)
    off_list = sum(
        first[i] * second[j]
        for i, j in itertools.product(range(n + 1), repeat=2)
        if brick((Fraction(i, n), Fraction(j, n)), side, shift) not in listed
    )
    shown = readouts(f"list-rounding?method={method}&bias={bias}&epsilon={epsilon}&tosses={n}")
    assert shown["off-list"] == pytest.approx(off_list)


@pytest.mark.parametrize(
    ("d", "epsilon", "delta"), [(1, 0.3, 0.5), (3, 0.1, 0.05), (12, 0.05, 0.01)]
)
def test_the_tosses_are_hoeffdings(d, epsilon, delta):
    def hoeffding(tolerance):
        return math.ceil(math.log(2 * d / delta) / (2 * tolerance**2))

    query = f"d={d}&epsilon={epsilon}&delta={delta}"
    assert readouts(f"home?{query}")["tosses"] == hoeffding(epsilon / (2 * d))
    assert readouts(f"list-rounding?{query}")["tosses"] == hoeffding(epsilon / (2 * d))
    assert readouts(f"list-rounding?{query}&tight=1")["tosses"] == hoeffding(epsilon / (d + 1))


@pytest.mark.parametrize(
    ("shift", "radius", "point"),
    [("0.5", "0.25", "0.4,0.5"), ("0.2", "0.1", "0.6,0.95"), ("0.2", "0.15", "0.9,0.5")],
)
def test_the_probe_and_the_worst_point_by_trying_a_lattice(shift, radius, point):
    def met(center):
        return len(bricks_met(center, Fraction(radius), 1, Fraction(shift)))

    lattice = itertools.product([Fraction(i, 40) for i in range(40)], repeat=2)
    shown = readouts(f"partition?shift={shift}&radius={radius}&point={point}")
    assert shown["cubes-met"] == met([Fraction(x) for x in point.split(",")])
    assert shown["most-cubes"] == max(map(met, lattice))


@pytest.mark.parametrize("d", [1, 3, 10])
def test_the_promise_stands_beside_the_grids_worst(d):
    shown = readouts(f"partition?d={d}")
    assert (shown["degree"], shown["grid-cubes"]) == (d + 1, 2**d)
