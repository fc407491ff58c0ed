import numpy as np
import pytest

from replicability_core import ListRounding, coins
from tests.links import page_at, readouts


@pytest.mark.parametrize("epsilon", [0.05, 0.1, 0.2, 0.335, 0.495])
@pytest.mark.parametrize("tosses", [1, 2, 7, 200, 12_345, 10**6])
def test_a_tie_stays_a_tie_at_any_number_of_tosses(epsilon, tosses):
    ((_, _, tie),) = page_at("one-coin").view().controls[0].marks
    changes = {"set": {"bias": tie}}, {"set": {"tosses": str(tosses), "epsilon": str(epsilon)}}
    view = page_at("one-coin", *changes).view()
    rounding, bias = ListRounding(1, epsilon=epsilon), view.controls[0].shown
    first, second = coins.output_distribution(rounding, [bias], tosses=tosses).probabilities[:2]
    assert second == pytest.approx(first, abs=1e-5)
    assert view.readouts[0].value == pytest.approx(first)
    assert "two outputs tie here" in view.verdict


def test_the_verdict_and_its_number_agree_about_95_percent():
    for bias in np.arange(0.535, 0.545, 0.0005):
        link = f"one-coin?bias={bias}"
        verdict = page_at(link).view().verdict
        assert ("of at least 95%" in verdict) == (readouts(link)["likeliest"] >= 0.95)
        assert "chance of 95%" not in verdict


def test_a_million_tosses_are_not_called_a_cure():
    assert "no cure" in page_at("one-coin?tosses=1000000").view().verdict
