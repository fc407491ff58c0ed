import itertools
import math
from fractions import Fraction

import orjson
import pytest
from scipy.stats import binom

from replicability_app.engine.answer import answer, as_json, results_csv
from replicability_app.engine.question import Question
from replicability_app.scenes.costs.scene import CostsScene
from tests.app.scene_tools import readouts, scene_at


def test_certificates_open_on_eight_with_two_bad():
    shown = readouts("certificates")
    assert (shown["bits"], shown["bad-certificates"], shown["distinct-outputs"]) == (3, 2, 1)


def test_good_certificates_give_one_answer_each_and_bad_ones_split():
    answers = [
        list(scene_at(f"certificates?certificate={r}").view().results())[1:] for r in range(8)
    ]
    assert [len(rows) for rows in answers] == [1, 1, 2, 2, 1, 1, 1, 1]
    assert len({tuple(rows[0][3:]) for rows in answers if len(rows) == 1}) == 6


def test_without_sharing_agreement_collapses():
    assert readouts("certificates?own=1")["distinct-outputs"] == 10


def test_the_certificate_is_capped_when_the_bits_shrink():
    assert (
        scene_at("certificates?delta=0.01&certificate=200", {"set": {"delta": "0.5"}}).certificate
        == 3
    )


def test_two_to_the_thousand_prints_and_downloads():
    question = Question({"d": "1000", "show": "table"}, [])
    sent = orjson.loads(as_json(answer(CostsScene, question)))
    assert (sent["readouts"][0]["value"], sent["readouts"][0]["text"]) == (
        str(2**1000),
        "1.07 × 10³⁰¹",
    )
    assert f"grid,{2**1000},0,0.05," in results_csv(CostsScene, question).decode()


def bits_for(d, delta):
    return next(bits for bits in itertools.count() if 2**bits * Fraction(delta) >= d)


@pytest.mark.parametrize(
    ("bias", "epsilon", "delta"),
    [
        ("0.37", "0.1", "0.5"),
        ("0.31,0.72", "0.1", "0.25"),
        ("0.41,0.41", "0.2", "0.05"),
        ("0.13,0.52,0.87", "0.3", "0.1"),
    ],
)
def test_the_chances_of_a_bad_certificate_and_of_a_bad_sample(bias, epsilon, delta):
    truth = [Fraction(p) for p in bias.split(",")]
    d, bits = len(truth), bits_for(len(truth), delta)
    total, tolerance = 2**bits, Fraction(epsilon) / (2**bits + 1)

    def cell(x, r):
        return math.floor((x / (2 * tolerance) - r) / total + Fraction(1, 2))

    bad = sum(
        any(cell(p - tolerance, r) != cell(p + tolerance, r) for p in truth) for r in range(total)
    )
    n = math.ceil(math.log(2 * d / float(delta)) / (2 * tolerance**2))
    inside = math.prod(
        binom.cdf(math.floor(n * (p + tolerance)), n, float(p))
        - binom.cdf(math.ceil(n * (p - tolerance)) - 1, n, float(p))
        for p in truth
    )
    shown = readouts(f"certificates?d={d}&bias={bias}&epsilon={epsilon}&delta={delta}")
    assert (shown["bits"], shown["bad-certificates"]) == (bits, bad)
    assert shown["bad-share"] == bad / total > 0
    assert shown["bad-sample"] == pytest.approx(1 - inside)


@pytest.mark.parametrize(
    ("d", "epsilon", "delta"), [(1, 0.5, "0.5"), (16, 0.1, "0.25"), (100, 0.05, "0.01")]
)
def test_the_costs_follow_their_formulas(d, epsilon, delta):
    assert readouts(f"costs?d={d}&epsilon={epsilon}&delta={delta}") == {
        "grid-list-size": 2**d,
        "list-size": d + 1,
        "tosses": math.ceil(2 * d**2 * math.log(2 * d / float(delta)) / epsilon**2),
        "bits": bits_for(d, delta),
    }
