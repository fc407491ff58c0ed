import math
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.stats import binom

from replicability_app.scenes.lower_bound.algorithm import Algorithm
from tests.links import page_at, readouts


def test_more_tosses_narrow_the_dips_and_never_lift_them():
    few, many = (readouts(f"one-coin?tosses={n}") for n in (100, 10**6))
    assert many["unsure"] < few["unsure"] / 20
    assert many["highest-dip"] == pytest.approx(0.5, abs=1e-5)


@pytest.mark.parametrize("d", [1, 2, 3])
def test_each_merging_bias_keeps_its_own_color(d):
    for epsilon in np.linspace(0.25, 0.45, 9):
        algorithm = Algorithm(d, epsilon)
        for gap in (1e-6, 1e-3, 0.06):
            likeliest = algorithm.probabilities(
                algorithm.tie.rivals(algorithm.rounding, gap)
            ).argmax(axis=1)
            assert likeliest.tolist() == list(range(d + 1))


def test_the_variation_falls_with_the_distance():
    far, near = (readouts(f"lower-bound?gap={gap}") for gap in (0.03, 0.00001))
    assert near["total-variation"] < far["total-variation"] / 100
    assert near["total-variation"] <= near["variation-bound"]


def test_no_lower_bound_is_claimed_where_answering_one_half_is_accurate():
    def curves(epsilon):
        figure = page_at(f"costs?epsilon={epsilon}").view().panels[-1].figure
        return [name for mark in figure.marks if mark.kind == "labels" for name in mark.texts]

    assert "at least" in curves(0.495)
    assert curves(0.5) == ["certificate"]
    assert not page_at("one-coin?epsilon=0.495").view().warning
    view = page_at("one-coin?epsilon=0.5").view()
    assert view.warning and "needs ε < 1/2" in view.verdict


def cell_chances(biases, n, epsilon):
    """Return, for each bias of one coin, the chance that its frequency lies in each cell."""
    cells = [math.floor(Fraction(heads, n) / Fraction(epsilon)) for heads in range(n + 1)]
    chances = binom.pmf(np.arange(n + 1), n, np.asarray(biases)[..., None])
    return chances @ np.equal.outer(cells, np.unique(cells))


@pytest.mark.parametrize(
    ("bias", "n", "epsilon"), [(0.59, 200, "0.2"), (0.33, 37, "0.1"), (0.8, 500, "0.15")]
)
def test_one_coin_against_the_binomial(bias, n, epsilon):
    biases = np.linspace(0, 1, 2001)
    leader = cell_chances(biases, n, epsilon).argmax(axis=1)

    def dip(i):
        def lead(p):
            return np.subtract(*cell_chances(p, n, epsilon)[leader[i : i + 2]])

        return cell_chances(brentq(lead, biases[i], biases[i + 1]), n, epsilon).max()

    shown = readouts(f"one-coin?bias={bias}&tosses={n}&epsilon={epsilon}")
    assert shown["likeliest"] == pytest.approx(cell_chances(bias, n, epsilon).max())
    assert shown["highest-dip"] == pytest.approx(max(map(dip, np.flatnonzero(np.diff(leader)))))


@pytest.mark.parametrize(("n", "epsilon"), [(1, "0.2"), (200, "0.2"), (500, "0.15")])
def test_the_unsure_share_is_right_to_the_digit_shown(n, epsilon):
    likeliest = cell_chances((np.arange(20_000) + 0.5) / 20_000, n, epsilon).max(axis=1)
    shown = readouts(f"one-coin?tosses={n}&epsilon={epsilon}")
    assert shown["unsure"] == pytest.approx(np.mean(likeliest < 0.95), abs=0.0003)


@pytest.mark.parametrize(("gap", "epsilon"), [(0.03, "0.3"), (0.001, "0.45")])
def test_the_variation_of_two_biases_against_the_binomial(gap, epsilon):
    link = f"lower-bound?d=1&gap={gap}&epsilon={epsilon}"
    _, *rows = page_at(link).view().results()
    n = math.ceil(2 * math.log(2 / 0.05) / float(epsilon) ** 2)
    first, second = cell_chances([row[0] for row in rows], n, epsilon)
    shown = readouts(link)
    assert shown["total-variation"] == pytest.approx(np.abs(first - second).sum() / 2)
    assert shown["variation-bound"] == pytest.approx(n * 2 * gap)


@pytest.mark.parametrize(
    ("d", "delta", "mass", "bits"),
    [(1, 0.05, 1.9, 1), (1, 0.3, 1.4, 0), (2, 0.1, 1.35, 2), (2, 0.2, 1.2, 1), (3, 0.4, 0.8, 1)],
)
def test_what_a_shorter_list_or_certificate_would_need(d, delta, mass, bits):
    shown = readouts(f"lower-bound?d={d}&delta={delta}")
    assert (shown["mass-needed"], shown["least-bits"]) == (pytest.approx(mass), bits)
