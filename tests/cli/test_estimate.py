import io
import itertools
import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest

from replicability_app.cli import main
from replicability_app.data import labs, uploads
from replicability_app.data.report import Agreement, make_report
from tests.data.exports import EXPORTS, FILES
from tests.links import opened, page_at, readouts

YEAR = "coin,heads,tosses\nLGA,23404,101140\nEWR,30847,117127\nJFK,25849,109079\n"


@pytest.fixture
def estimate(capsys, monkeypatch):
    def run(text, *flags, file="-"):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        try:
            status = main(["estimate", file, "--epsilon", "0.1", "--delta", "0.05", *flags])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_the_json_report(estimate):
    status, out, err = estimate(YEAR, "--json")
    report = json.loads(out)
    assert (status, err, report["format_version"], report["guaranteed"]) == (0, "", 1, True)
    assert (report["coins"], report["heads"][0], report["tosses"][0]) == (
        ["EWR", "JFK", "LGA"],
        30847,
        117127,
    )
    assert report["estimate"] == [17 / 60, 13 / 60, 1 / 4]
    assert report["fingerprint"] in estimate(YEAR)[1]


def test_the_fingerprint_follows_the_answer_alone(estimate):
    def fingerprint(text, *flags):
        return json.loads(estimate(text, "--json", *flags)[1])["fingerprint"]

    same = "tosses,coin,heads\n1000,jfk,230\n1000,ewr,260\n1000,lga,235\n"
    assert fingerprint(YEAR) == fingerprint(same)
    others = [fingerprint(YEAR, "--tight"), fingerprint(YEAR, "--certificate", "0")]
    assert len({fingerprint(YEAR), fingerprint(YEAR.replace("EWR", "ABC")), *others}) == 4


@pytest.mark.parametrize("method", [[], ["--tight"], ["--certificate", "3"]])
def test_too_few_tosses_is_a_result_with_the_epsilon_they_support(estimate, method):
    text = "coin,heads,tosses\na,300,1000\nb,5000,9000\n"
    status, out, err = estimate(text, "--json", *method)
    report = json.loads(out)
    assert (status, report["guaranteed"], report["settings"]["epsilon"]) == (0, False, 0.1)
    assert f"needs {report['tosses_needed']:,} tosses" in err
    for factor, enough in [(1, True), (0.98, False)]:
        epsilon = str(report["supported_epsilon"] * factor)
        assert (
            json.loads(estimate(text, "--json", *method, "--epsilon", epsilon)[1])["guaranteed"]
            == enough
        )


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("a\n1\n0\n2\n1\n3\n", [], "standard input: row 4, column 1"),
        (YEAR, ["--epsilon", "0"], "epsilon must be positive"),
        (YEAR, ["--epsilon", "nan"], "epsilon must be finite"),
        (YEAR, ["--epsilon", "1e-20"], "epsilon is too small"),
        (YEAR, ["--delta", "x"], "invalid float"),
        (YEAR, ["--certificate", "64"], "certificate must be from 0 to 63"),
        (YEAR, ["--certificate", "1", "--tight"], "not allowed with"),
        ("who\na\n", ["--coin", "who"], '"outcome" is missing'),
        (YEAR, ["--blank", "tails"], "takes no --blank"),
        (YEAR, ["--header-row", "9"], "a filled row from 1 to 4"),
        (YEAR, ["--skip-rows", "3-2"], "numbers or ranges"),
        (YEAR, ["--sheet", "Data"], "no workbook"),
        (YEAR, ["--heads", "#2", "--tosses", "heads"], "is the heads column already"),
        (YEAR, ["--encoding", "rot13"], "no encoding is called"),
        ("a\n1\n", ["--heads-words", "x", "--tails-words", "X"], "two meanings"),
    ],
)
def test_bad_input_exits_with_one_line(estimate, text, flags, message):
    status, out, err = estimate(text, *flags)
    assert (bool(status), out, err.count("\n")) == (True, "", 1)
    assert message in err


def test_the_result_says_how_the_file_was_read(estimate):
    text = "Class,Sex,Survived,Freq\n1st,m,No,118\n1st,f,No,4\n1st,m,Yes,62\n1st,f,Yes,141\n"
    flags = ["--coin", "Class", "--outcome", "Survived"]
    assert "--weight Freq" in estimate(text, *flags)[2]
    _, out, err = estimate(text, *flags, "--weight", "Freq")
    assert out.splitlines()[1].split()[:3] == ["1st", "203", "325"]
    assert 'coin in "Class"; outcome in "Survived"; weight in "Freq"' in out
    assert 'Left out: "Sex".' in err


def test_a_doubtful_reading_is_not_guaranteed_until_it_is_settled(estimate):
    text = "id,Cat\n" + "".join(f"{i},{'1' if i % 10 < 3 else ''}\n" for i in range(5000))
    _, out, err = estimate(text, "--json")
    assert (json.loads(out)["guaranteed"], "--blank" in err) == (False, True)
    assert json.loads(estimate(out, "--json")[1])["guaranteed"] is False
    for blank, frequency in [("tails", 0.3), ("missing", 1)]:
        report = json.loads(estimate(text, "--json", "--blank", blank)[1])
        assert (report["guaranteed"], report["frequency"]) == (True, [frequency])


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_is_read_or_gets_whole_commands_of_which_one_is_right(estimate, name, tmp_path):
    file = shutil.copy(FILES / name, tmp_path / f"my {name}")
    status, out, err = estimate("", "--json", "--tight", file=str(file))
    commands = [shlex.split(line) for line in err.splitlines() if " estimate " in line]
    reports = [] if status else [json.loads(out)]
    for program, _, file, *flags in commands:
        status, out, _ = estimate("", *flags, file=file)
        assert (program, status, json.loads(out)["settings"]["tight"]) == ("replicability", 0, True)
        reports.append(json.loads(out))
    asks, right = EXPORTS[name]
    assert bool(commands) == asks
    assert right in [list(zip(each["heads"], each["tosses"], strict=True)) for each in reports]


def test_the_report_says_when_rounding_puts_two_coins_in_the_other_order(estimate):
    text = "coin,heads,tosses\na,300,1000\nb,721,1000\nc,704,1000\n"
    report = json.loads(estimate(text, "--json")[1])
    assert (report["reordered"], report["estimate"][1:]) == (["b", "c"], [41 / 60, 0.75])
    assert '"b" goes from 0.721 to 0.6833, and "c" goes from 0.704 to 0.75' in estimate(text)[1]
    in_order = text.replace("721", "790")
    assert json.loads(estimate(in_order, "--json")[1])["reordered"] == []
    assert "order" not in estimate(in_order)[1]
    verdict = page_at("your-data", added("ann", text)).view().verdict
    assert 'order in “ann”: "b" goes from 0.721 to 0.6833' in verdict


def test_redirected_output_is_utf_8_whatever_the_system_prefers():
    command = [sys.executable, "-m", "replicability_app", "estimate", "-"]
    done = subprocess.run(
        [*command, "--epsilon", "0.1", "--delta", "0.05"],
        input="α,硬币\n1,0\n".encode(),
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    assert [line.split()[0] for line in done.stdout.decode().splitlines()[1:3]] == ["α", "硬币"]


def test_unreadable_paths(estimate, tmp_path):
    assert "No such file" in estimate("", file=str(tmp_path / "none.csv"))[2]
    assert "cannot read" in estimate("", file=str(tmp_path))[2]


def test_the_flights_replicate_at_random_and_not_by_month():
    assert make_report(labs.whole_year(), Agreement(0.1, 0.05)).estimate == [
        17 / 60,
        13 / 60,
        1 / 4,
    ]
    shown = readouts("your-data")
    assert (shown["random-outputs"], shown["distinct-outputs"], shown["list-size"]) == (1, 6, 4)
    assert readouts("your-data?source=random")["guaranteed-labs"] == 11


IDS = itertools.count()


def added(name, text):
    return {
        "act": "add",
        "with": {
            "id": str(next(IDS)),
            "name": name,
            **uploads.read_upload(io.BytesIO(text.encode()), {}),
        },
    }


@pytest.mark.parametrize("d", [1, 2, 3, 7])
@pytest.mark.parametrize(
    "query", ["", "solid=1", "method=certificate", "method=certificate&certificate=9999"]
)
def test_labs_with_other_coins_or_errors_stand_beside_the_rest(d, query):
    text = ",".join(f"c{i}" for i in range(d)) + "\n" + ",".join("1" * d)
    changes = [added("bad", "a\n7"), added("x", text), added("x", text), added("other", "z\n0")]
    view = page_at(f"your-data?{query}", *changes).view()
    table = next(panel.table for panel in view.panels if panel.name == "labs")
    assert [row[1] for row in table.rows] == ["bad", "x", "x (2)", "other"]
    assert [row[0] for row in table.rows] == list("––––" if "9999" in query else "–AA–")


def test_a_lab_past_the_limit_is_refused_and_the_rest_stay():
    scene, notices = opened("your-data", {}, [added("x", "a\n1") for _ in range(61)])
    assert len(scene.labs) == 60
    assert "at most 60 labs" in notices[0]
