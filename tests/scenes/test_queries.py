import math

import pytest

from tests.links import page_at, readouts


def prices(query):
    table = page_at(f"queries?{query}").view().panels[-1].table
    return [[row[1], row[2], int(row[3].replace(",", ""))] for row in table.rows]


@pytest.mark.parametrize(("d", "epsilon"), [(1, 0.1), (4, 0.1), (8, 0.3)])
def test_both_lists_are_priced_at_one_nu(d, epsilon):
    def hoeffding(accuracy):
        return math.ceil(math.log(2 * d / 0.05) / (2 * accuracy**2))

    nu = epsilon / 2
    assert prices(f"d={d}&epsilon={epsilon}") == [
        [d + 1, 0, hoeffding(nu / (2 * d))],
        [2**d, 0, d * hoeffding(nu / 2)],
    ]


@pytest.mark.parametrize("d", [1, 3, 8])
def test_adaptive_certificates_take_d_times_the_bits_and_samples(d):
    (_, bits, samples), adaptive = prices(f"method=certificate&d={d}&epsilon=0.5")
    assert adaptive == [1, d * bits, d * samples]


def test_the_presets_show_what_they_say():
    five, easier = readouts("queries?d=5"), readouts("queries?offset=0.4")
    assert (five["non-adaptive-transcripts"], five["adaptive-transcripts"]) == (6, 32)
    assert easier["non-adaptive-transcripts"] < 5 and easier["adaptive-transcripts"] < 16


@pytest.mark.parametrize(
    ("query", "said"), [("d=8", True), ("d=4", False), ("d=8&offset=0.4", False)]
)
def test_too_few_labs_are_blamed_only_when_they_are_the_cause(query, said):
    assert ("too few to show them all" in page_at(f"queries?{query}").view().verdict) == said
