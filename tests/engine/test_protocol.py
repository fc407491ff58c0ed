import json
import subprocess
import sys
from functools import partial

import pytest

from replicability_app import json_text
from replicability_app.data.tables import read_counts
from replicability_app.engine.page import Page
from replicability_app.engine.request import Request, read_request
from replicability_app.engine.response import as_csv, as_json, respond
from replicability_app.hosts.catalog import all_pages
from replicability_app.scenes.list_rounding.scene import ListRoundingScene
from replicability_core import coins
from tests.links import opened


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        '{"values": {"d": 3}}',
        '{"changes": [{"set": []}]}',
        '{"changes": [{"add": {"d": "1"}}]}',
        '{"changes": [{"act": 1}]}',
        '{"changes": [7]}',
        json.dumps({"changes": [{"set": {}}] * 65}).encode(),
        " " * 2_000_001,
    ],
    ids=range(9),
)
def test_malformed_questions_are_refused(body):
    with pytest.raises(ValueError, match=r"\w"):
        read_request(body)


def test_changes_apply_in_order_and_stay_in_range():
    changes = [{"set": {"d": "3"}}, {"add": {"runs": 10**6}}, {"set": {"delta": "0,25"}}]
    scene, notices = opened("list-rounding", {"bias": "0.1,0.2"}, changes)
    assert (scene.bias, scene.runs, scene.delta, notices) == (
        (0.1, 0.2, 0.5),
        1000,
        0.25,
        ["“Labs” stops at 1,000."],
    )


@pytest.mark.parametrize(
    ("texts", "notice"),
    [
        ({"d": "2.5"}, "d must be a whole number from 1 to 50, not “2.5”. Using “2”."),
        ({"bias": "0.1"}, "bias = “0.1” does not fit the other settings. Using “0.1,0.5”."),
        ({"tosses": "1,5"}, "tosses must be “guaranteed” or a whole number"),
        ({"v": "3"}, "newer version"),
    ],
)
def test_notices_name_the_cause(texts, notice):
    assert notice in opened("list-rounding", texts)[1][0]


def test_a_scene_that_fails_keeps_the_last_good_settings():
    class Fragile(ListRoundingScene):
        def view(self, model):
            assert self.d != 4
            return super().view(model)

    sent = json.loads(
        json_text.write(respond(Page(Fragile()), Request({"d": "3"}, [{"set": {"d": "4"}}])))
    )
    assert sent["values"]["d"] == "3"
    assert sent["notices"] == ["Those settings could not be drawn, so they were not applied."]


def test_csv_text_is_never_a_formula():
    assert as_csv([["=1+1", -2, "a,b"]]).decode("utf-8-sig") == '\'=1+1,-2,"a,b"\r\n'


@pytest.mark.parametrize("wrong", [{"d": 51}, {"d": 2.5}, {"method": "bricks"}, {"bias": (2, 0)}])
def test_python_is_held_to_the_rules_of_a_link(wrong):
    for make in (ListRoundingScene, ListRoundingScene().replace):
        with pytest.raises(ValueError, match=f"{min(wrong)} must be"):
            make(**wrong)


def test_uploaded_labs_travel_back_only_when_they_change():
    kind = all_pages()["your-data"]
    lab = {"id": "7", "name": "ann"} | read_counts(b"a,b\n1,0\n").to_json()
    frame = respond(kind, Request({}, [{"act": "add", "with": lab}]))
    assert "ann" in frame.work.changed and "ann" not in str(frame.values)
    asked = partial(Request, frame.values, work={"labs": frame.work.changed})
    assert respond(kind, asked([{"set": {"epsilon": "0.2"}}])).work.changed is None
    assert respond(kind, asked([{"act": "remove", "with": "7"}])).work.changed == ""


@pytest.mark.parametrize(("route", "name"), [("sperner", "boards"), ("your-data", "labs")])
@pytest.mark.parametrize("text", ["{", "7", "[7]", "[1, 1, 2]", '[1, 1, "A3"]', "[1e999, 1, 2]"])
def test_work_that_cannot_be_read_gets_a_notice_and_stays_as_it_is(route, name, text):
    frame = respond(all_pages()[route], Request({}, [], work={name: text}))
    assert frame.panels and frame.work.changed is None
    assert [notice.split(":")[0] for notice in frame.notices] == [
        f"The {name} that this browser kept could not be read"
    ]


def test_the_engine_answers_without_any_host_or_plotly():
    script = """
import sys
from replicability_app.engine.response import respond
from replicability_app.engine.request import Request
from replicability_app.hosts.catalog import all_pages
assert all(respond(kind, Request({}, [])).values for kind in all_pages().values())
assert not {"streamlit", "starlette", "plotly"} & sys.modules.keys()
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_sample_size_past_64_bits_is_sent_whole():
    values = {"d": "4", "method": "certificate", "nu": "1e-06", "delta": "0.001"}
    sent = json.loads(json_text.write(respond(all_pages()["thresholds"], Request(values, []))))
    samples = next(each for each in sent["readouts"] if each["name"] == "samples")
    assert int(samples["value"]) > 2**64
    assert [int(samples["value"])] in [control.get("numbers") for control in sent["more"]]


def test_marks_that_the_browser_has_are_not_sent_again():
    def asked(radius, known):
        request = Request({"d": "3", "radius": radius}, [], known=known)
        return respond(all_pages()["sperner"], request)

    first, whole = asked("0.06", frozenset()), asked("0.07", None)
    known = frozenset(first.digests[0]) - {""}
    second = asked("0.07", known)
    assert len(as_json(second)) < len(as_json(whole)) / 3
    had = dict(zip(first.digests[0], first.panels[0].figure.marks, strict=True))
    sent = iter(second.panels[0].figure.marks)
    marks = [had[digest] if digest in known else next(sent) for digest in second.digests[0]]
    assert json_text.write(marks) == json_text.write(whole.panels[0].figure.marks)


def test_a_held_drag_works_out_nothing_that_is_out_of_sight(monkeypatch):
    drag = partial(Request, {}, [{"set": {"epsilon": "0.123"}}])
    whole = respond(all_pages()["list-rounding"], drag())
    monkeypatch.delattr(coins, "failure_probabilities")
    brief = respond(all_pages()["list-rounding"], drag(brief=True))
    assert (brief.notices, brief.more, brief.worked, brief.code) == ([], [], (), "")
    assert brief.readouts == [each for each in whole.readouts if not each.more] != whole.readouts
