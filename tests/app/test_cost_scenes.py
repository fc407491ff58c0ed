import orjson

from replicability_app.scenes.costs.scene import CostsScene
from replicability_app.stage import frames
from replicability_app.engine.question import Question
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
    sent = orjson.loads(frames.frame(CostsScene, question))
    assert (sent["readouts"][0]["value"], sent["readouts"][0]["text"]) == (
        str(2**1000),
        "1.07 × 10³⁰¹",
    )
    assert f"grid,{2**1000},0,0.05," in frames.results_csv(CostsScene, question).decode()
