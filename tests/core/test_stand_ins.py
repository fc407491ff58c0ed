"""Without SciPy, the core gives the answers that it gives with it."""

import numpy as np
import pytest

from replicability_core import ListRounding, _scipy, _stand_ins, coins, sperner

special = pytest.importorskip("scipy.special", reason="SciPy is the oracle")


@pytest.fixture
def both(monkeypatch):
    def answers(question):
        expected = question()
        with monkeypatch.context() as patch:
            patch.setattr(_scipy, "INSTALLED", False)
            return question(), expected

    return answers


@pytest.mark.parametrize("most", [10, 300, 10**5, 4 * 10**9])
def test_tails_from_the_mean_to_where_they_vanish(most):
    rng, count = np.random.default_rng(most), 5000
    n = np.floor(most ** rng.random(count))
    rare = 0.5 * (100 * n) ** -(rng.random(count) ** 2)
    p = np.where(rng.random(count) < 0.5, rare, 1 - rare)
    beyond = 35 * rng.random(count) ** 3 * np.sqrt(n * p * (1 - p) + 1)
    k = np.minimum(np.floor(n * p + beyond) + 1, n)
    found, expected = _stand_ins.beta_tail(k, n - k + 1, p), special.betainc(k, n - k + 1, p)
    np.testing.assert_allclose(found, expected, rtol=1e-9, atol=1e-250)


@pytest.mark.parametrize("n", [1, 2, 65, 10**6, 10**12, coins.MAX_TOSSES])
@pytest.mark.parametrize("p", [0, 5e-324, 1e-300, 2e-16, 1e-12, 0.5, 1 - 1e-12, 1 - 2**-53, 1])
def test_tails_at_the_ends_of_every_range(both, n, p):
    heads = np.concatenate([[0, 1, 2, n - 1, n, n + 1], np.floor(n * p) + np.arange(-3, 4)])
    found, expected = both(lambda: coins._binomial.tails(heads, float(n), p))
    np.testing.assert_allclose(found, expected, rtol=1e-9, atol=1e-250)


def test_the_normal_law():
    z = np.linspace(-37, 9, 500)
    np.testing.assert_allclose(_stand_ins.normal_cdf(z), special.ndtr(z), rtol=1e-12)


@pytest.mark.parametrize(("d", "size"), [(1, 9), (2, 120), (3, 12), (8, 3)])
def test_voronoi_colorings(both, d, size):
    found, expected = both(lambda: sperner.example_coloring("voronoi", d, size=size, rng=d))
    assert np.array_equal(found, expected)


@pytest.mark.parametrize(("d", "tosses"), [(1, 40), (2, 30), (2, 800), (2, 10**5), (3, 4000)])
def test_ties(both, d, tosses):
    found, expected = both(lambda: sperner.find_tie(ListRounding(d, epsilon=0.3), tosses=tosses))
    assert found.bias == pytest.approx(expected.bias, rel=1e-9)
    assert found.probability == pytest.approx(expected.probability, rel=1e-9)
    assert np.array_equal(found.outputs, expected.outputs)


def test_a_tie_without_a_coloring_names_what_it_needs(monkeypatch):
    monkeypatch.setattr(_scipy, "INSTALLED", False)
    with pytest.raises(ModuleNotFoundError, match="needs SciPy"):
        sperner.find_tie(ListRounding(4, epsilon=0.3), tosses=4000)
