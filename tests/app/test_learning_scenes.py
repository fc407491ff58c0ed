import pytest

from tests.app.scene_tools import readouts, scene_at


@pytest.mark.parametrize(
    ("query", "seen"),
    [
        ("", 3),
        ("method=none", 200),
        ("method=certificate", 1),
        ("d=3", 4),
        ("nu=guaranteed&d=6", 7),
    ],
)
def test_thresholds_give_a_blur_a_list_or_one(query, seen):
    assert readouts(f"thresholds?{query}")["distinct-outputs"] == seen


@pytest.mark.parametrize("d", [1, 2, 3])
@pytest.mark.parametrize("nu", ["0.06", "guaranteed"])
def test_the_lower_bound_finds_its_witness(d, nu):
    shown = readouts(f"thresholds?show=bound&d={d}&nu={nu}&pair=inside")
    assert shown["distinct-outputs"] == d + 1
    assert shown["error"] > shown["cube-error"]


def test_the_trees_really_branch():
    shown = readouts("queries")
    assert (shown["non-adaptive-transcripts"], shown["adaptive-transcripts"]) == (5, 16)
    assert shown["adaptive-hypotheses"] == 16


def test_transcripts_and_hypotheses_are_counted_apart():
    shown = readouts("queries?offset=1")
    assert (shown["adaptive-transcripts"], shown["adaptive-hypotheses"]) == (16, 1)


def test_certificates_stop_the_branching_unless_they_are_bad():
    assert set(readouts("queries?method=certificate").values()) == {1}
    assert readouts("queries?method=certificate&luck=worst")["adaptive-transcripts"] == 16


@pytest.mark.parametrize(
    ("claim", "true_at", "false_at"),
    [
        ("far apart and still agree", "show=bound", "show=bound&d=1"),
        ("hardly two alike", "method=none", "method=none&target=0,0"),
    ],
)
def test_a_claim_is_made_only_where_it_holds(claim, true_at, false_at):
    assert claim in scene_at(f"thresholds?{true_at}").view().verdict
    assert claim not in scene_at(f"thresholds?{false_at}").view().verdict
