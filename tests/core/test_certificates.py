import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from replicability_core import CertificateRounding, ListRounding, RandomShiftRounding, coins, costs
from tests.core.reference import VECTORS, floats


def every_certificate(d, epsilon, delta):
    bits = CertificateRounding(d, epsilon=epsilon, delta=delta, certificate=0).bits
    return [
        CertificateRounding(d, epsilon=epsilon, delta=delta, certificate=r) for r in range(2**bits)
    ]


@pytest.mark.parametrize("case", VECTORS["certificate_rounding"])
def test_vectors(case):
    epsilon, delta = floats([case["epsilon"], case["delta"]])
    rounding = CertificateRounding(
        case["d"], epsilon=epsilon, delta=delta, certificate=case["certificate"]
    )
    assert rounding.bits == case["bits"]
    assert rounding.round(floats(case["point"])).tolist() == floats(case["rounded"])
    assert rounding.bad_certificates(floats(case["point"])).tolist() == case["bad_certificates"]


@given(
    st.lists(st.integers(-100, 200), min_size=1, max_size=3), st.sampled_from([9, 10, 17, 18, 34])
)
def test_every_certificate_by_brute_force(hundredths, percent):
    roundings = every_certificate(len(hundredths), percent / 100, 0.25)
    size, point = len(roundings), [Fraction(x, 100) for x in hundredths]
    tolerance = Fraction(percent, 100) / (size + 1)

    def nearest(x, r):
        m = r + size * math.floor((x / (2 * tolerance) - r) / size + Fraction(1, 2))
        return 2 * tolerance * m

    cut = []
    for r, rounding in enumerate(roundings):
        assert rounding.round(floats(point)).tolist() == [float(nearest(x, r)) for x in point]
        if any(nearest(x - tolerance, r) != nearest(x + tolerance, r) for x in point):
            cut.append(r)
        assert (len(rounding.candidates(floats(point))) > 1) == (r in cut)
    assert roundings[0].bad_certificates(floats(point)).tolist() == cut
    assert len(cut) <= 0.25 * size


@pytest.mark.parametrize(("d", "delta"), [(1, 0.5), (2, 0.25), (3, 0.2), (6, 0.4)])
def test_both_probabilities_of_the_definition(d, delta):
    roundings = every_certificate(d, 0.1, delta)
    n, hardest = coins.sample_size(roundings[0], delta=delta), coins.hardest_bias(roundings[0])
    for bias in [hardest, *np.random.default_rng(d).random((2, d))]:
        exact = [coins.output_distribution(rounding, bias, tosses=n) for rounding in roundings]
        likeliest = np.array([each.probabilities[0] for each in exact])
        bad = roundings[0].bad_certificates(bias)
        assert np.delete(likeliest, bad).min() >= 1 - delta
        assert len(bad) / len(roundings) <= delta
        assert max(np.abs(each.outputs[0] - bias).max() for each in exact) <= 0.1
        if bias is hardest:
            assert likeliest[bad] == pytest.approx([0.5] * d, abs=0.03)


def test_twenty_bits_and_a_sample_too_large_to_simulate():
    rounding = CertificateRounding(1000, epsilon=0.001, delta=0.001, certificate=2**20 - 1)
    bias, n = coins.hardest_bias(rounding), coins.sample_size(rounding, delta=0.001)
    assert (rounding.bits, len(rounding.bad_certificates(bias))) == (20, 1000)
    assert n == pytest.approx(math.log(2e6) / 2 * ((2**20 + 1) * 1000) ** 2)
    with pytest.raises(ValueError, match="too large to simulate"):
        coins.simulate(rounding, bias, tosses=n, runs=1)


def test_a_random_shift_cuts_a_delta_share_and_runs_agree():
    """On one axis the shifts can be swept evenly, so nothing here is random."""
    shifts = (np.arange(400) + 0.5) / 400
    roundings = [RandomShiftRounding(1, epsilon=0.1, delta=0.1, shift=[s]) for s in shifts]
    n = coins.sample_size(roundings[0], delta=0.1)
    assert np.mean([len(r.candidates([0.37])) > 1 for r in roundings]) == pytest.approx(0.1)
    assert np.mean([coins.agreement_probability(r, [0.37], tosses=n) for r in roundings]) > 0.7


def test_two_runs_on_the_grid_almost_never_agree():
    grid = ListRounding(50, epsilon=0.1, block_size=1)
    agreement = coins.agreement_probability(grid, coins.hardest_bias(grid), tosses=10**6 + 1)
    assert agreement == pytest.approx(2.0**-50, rel=1e-6, abs=0)


@pytest.mark.parametrize(
    ("d", "plain", "certificate", "bits"),
    [(1, 185, 200860, 5), (2, 220, 925704, 6), (3, 240, 1011358, 6), (100, 415, 1741087316, 11)],
)
def test_the_table_of_costs(d, plain, certificate, bits):
    table = costs.compare(d, epsilon=0.1, delta=0.05)
    assert (table["plain"].tosses, table["certificate"].tosses) == (plain, certificate)
    assert table["certificate"].bits == bits >= costs.least_bits(d, delta=0.05)
    assert (table["grid"].list_size, table["secluded"].list_size) == (2**d, d + 1)
    shifted = RandomShiftRounding(d, epsilon=0.1, delta=0.05, shift=np.zeros(d))
    assert table["random shift"].tosses == coins.sample_size(shifted, delta=0.05)
    assert costs.hoeffding_bound(d, tolerance=0.1, tosses=plain) <= 0.05
    assert costs.hoeffding_bound(d, tolerance=0.1, tosses=plain - 1) > 0.05


@pytest.mark.parametrize("d", [1, 2, 30, 1000])
def test_no_block_size_enters_a_ruled_out_region(d):
    for f in range(1, d + 1):
        partition = ListRounding(d, epsilon=1, block_size=f).partition
        assert (
            math.log10(partition.degree)
            >= costs.log_volume_bound(d, radius=partition.tolerance) - 1e-9
        )
        assert partition.degree > d + 1 or partition.tolerance <= costs.largest_tolerance(d)


@pytest.mark.parametrize("delta", ["0.001", "0.05", "0.2", "0.25", "0.5", "0.75"])
def test_least_bits_is_the_least_that_reaches_the_bound(delta):
    for d in [*range(1, 130), 1000]:
        size = (1 - Fraction(delta)) ** 2 * (d + 1)
        least = min(bits for bits in range(11) if 2**bits >= size)
        assert costs.least_bits(d, delta=float(delta)) == least
