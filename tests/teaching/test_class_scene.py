"""The class's experiment, apart from any server."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replicability_app import json_text
from replicability_app.engine.request import Request
from replicability_app.engine.response import respond_with_page
from replicability_app.hosts.catalog import all_pages
from replicability_app.teaching.live_class import experiment
from replicability_app.teaching.rooms.snapshot import Counts, Invitation, Room, Roster, Setup
from replicability_core import ListRounding, coins
from tests.engine.test_every_scene import assert_finite
from tests.links import readouts


@pytest.mark.parametrize("epsilon", [0.01, 0.1, 0.135, 0.5])
@pytest.mark.parametrize("d", [1, 2, 3, 5])
@pytest.mark.parametrize("seed", range(3))
def test_the_truth_is_a_hardest_point_of_both_grid_and_bricks(d, epsilon, seed):
    round_, labs = experiment.rehearsal(Setup(d, epsilon, 0.05), "raw", False, 4000, seed)
    truth = round_.secret.truth
    assert len(coins.possible_outputs(ListRounding(d, epsilon=epsilon), truth)) == d + 1
    for way, size in [("grid", 2**d), ("bricks", d + 1)]:
        answers = experiment.outcome_of(round_, labs, way).among(labs)
        assert answers.seen == size
        assert answers.counts.min() > 4000 / size / 3
        assert np.abs(answers.points - truth).max() <= epsilon


def test_the_truth_cannot_be_looked_up_and_a_set_one_slides_nothing():
    plan, rng = Setup(2, 0.1, 0.05), np.random.default_rng(0)
    assert len({tuple(experiment.secret_for(plan, None, rng).truth) for _ in range(50)}) > 15
    secret = experiment.secret_for(plan, (0.2, 0.9), rng)
    assert (secret.truth.tolist(), secret.slide) == ([0.2, 0.9], None)


def test_labs_toss_on_for_a_certificate_and_few_certificates_split_them():
    round_, labs = experiment.rehearsal(Setup(2, 0.1, 0.05), "raw", False, 200, 0)
    assert {*labs.first.tosses, *labs.longer.tosses} == {3506, 925_704}
    assert (labs.longer.heads >= labs.first.heads).all()
    outcomes = [
        experiment.outcome_of(replace(round_, certificate=r), labs, "certificate")
        for r in range(64)
    ]
    assert sum(outcome.letters.max() > 0 for outcome in outcomes) <= 2


@settings(max_examples=150)
@given(data=st.data())
def test_any_state_of_a_room_is_drawn(data):
    ends = {"epsilon": [0.01, 0.1, 0.5], "delta": [0.001, 0.5], "d": [1, 2, 3, 4, 10]}
    plan = Setup(**{name: data.draw(st.sampled_from(each)) for name, each in ends.items()})
    way, count = data.draw(st.sampled_from(list(experiment.WAYS))), data.draw(st.integers(0, 5))
    round_, labs = experiment.rehearsal(plan, way, data.draw(st.booleans()), 5, 0)
    if data.draw(st.booleans()):
        truth = (data.draw(st.sampled_from([0.0, 0.5, 1.0])),) * plan.d
        round_ = replace(
            round_, secret=experiment.secret_for(plan, truth, np.random.default_rng(0))
        )
    flags = st.lists(st.booleans(), min_size=count, max_size=count).map(lambda f: np.array(f, bool))
    typed = data.draw(flags)
    heads = np.where(typed[:, None], data.draw(st.integers(0, 2)), labs.first.heads[:count])
    counts = Counts(np.where(typed, 2, labs.first.tosses[:count]), heads)
    sources = ["typed" if each else "phone" for each in typed]
    labs = Roster(labs.names[:count], sources, data.draw(flags), counts, counts)
    room = Room(Invitation("link", "address", "BCDFG", count), [(round_, labs)])
    tool = data.draw(st.sampled_from(["", "roll", "ending"]))
    scene, frame = respond_with_page(
        all_pages()["class"].in_room(room), Request({"tool": tool, "followed": "1"}, [])
    )
    assert frame.notices == [] and scene.live
    assert frame.readouts[0].value == str(count - labs.removed.sum())
    assert b"nan" not in json_text.write(frame)
    for panel in frame.panels:
        assert panel.table or assert_finite(panel.figure) is None
    assert [len(row) for row in scene.view().results()] == [13 + 7 * plan.d] * (count + 1)


def test_the_rehearsal_follows_a_bias_that_was_set():
    inside = {"set": {"truth": "0.25,0.65"}}  # the middle of a square of the grid
    assert readouts("class?way=grid")["answers"] == 4
    seen = readouts("class?way=grid&shown=1", inside)
    assert (seen["answers"], seen["true-bias"]) == (1, "(0.25, 0.65)")
    assert readouts("class?shown=1", inside, {"set": {"d": "3"}})["true-bias"].endswith(", 0.5)")
