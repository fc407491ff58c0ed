import csv
import io
import re
from itertools import combinations
from urllib.parse import urlencode

import numpy as np
import pytest

from replicability_app.engine import slices
from replicability_app.engine.request import Request
from replicability_app.engine.response import respond, results_csv
from replicability_app.hosts.catalog import all_pages
from replicability_app.scenes.plan import jobs
from replicability_core import ListRounding, coins, costs
from tests.links import page_at, readouts

AXES = [",".join(pair) for pair in combinations(["d", "epsilon", "delta", "tosses"], 2)]


def asked(link, *changes):
    return Request(page_at(link).texts(), list(changes))


def finished(link):
    while (frame := respond(all_pages()["plan"], asked(link))).progress is not None:
        pass
    return frame


def rows(link):
    content = results_csv(all_pages()["plan"], asked(link)).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(content)))


def test_the_promise_is_one_sentence():
    assert page_at("plan").view().verdict == (
        "With 10,000 tosses of each of 5 coins, a lab lands on a list of at most 6 outputs, all "
        "within 0.163 of the truth, except with chance at most 0.05."
    )
    assert (
        "and 7 random bits to share"
        in page_at("plan?method=certificate&solve=tosses").view().verdict
    )


@pytest.mark.parametrize(
    ("query", "remedy"),
    [
        ("solve=d&tosses=100", "738 tosses per coin would suffice; so would these, at ε = 0.272"),
        ("solve=delta&tosses=1000", "26,492 tosses per coin"),
        (
            "solve=epsilon&tosses=200",
            "4,239 tosses per coin would suffice; so would these, for at most 1 coin",
        ),
    ],
)
def test_no_answer_says_what_would_give_one(query, remedy):
    view = page_at(f"plan?{query}").view()
    assert view.warning
    assert remedy in view.verdict


@pytest.mark.parametrize("axes", AXES)
def test_the_table_the_map_and_a_click_agree_with_the_library(axes):
    link = f"plan?axes={axes}&bound=sharp&method=tight"
    chart, table = page_at(link).view().panels[0].chart, rows(link)
    assert [float(row["tosses that suffice"]) for row in table] == chart.values.tolist()
    for cell in range(0, len(table), 97):
        row, (y, x) = table[cell], divmod(cell, len(chart.columns))
        assert [row[name] for name in axes.split(",")] == [chart.columns[x], chart.rows[y]]
        opened = page_at(
            chart.buttons[chart.clicks[cell]].goes.format(x=chart.columns[x], y=chart.rows[y])
        )
        assert (opened.needed("secluded"), opened.n) == (chart.values[cell], int(row["tosses"]))


@pytest.mark.parametrize("axes", AXES)
def test_the_budgets_line_runs_one_way_through_the_plan(axes):
    marks = page_at(f"plan?axes={axes}").view().panels[0].figure.marks
    line = next(mark for mark in marks if mark.layer == "budget").points.reshape(-1, 2)
    steps = np.diff(line, axis=0)
    assert ((steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)).all()
    assert np.abs(line - marks[-1].points).max(axis=1).min() < 0.6


def test_the_cheapest_method_keeps_to_the_list_allowed():
    for row in rows("plan?color=cheapest&longest=12")[::37]:
        table = costs.compare(int(row["d"]), epsilon=float(row["epsilon"]), delta=0.05)
        fewest = min(c.tosses for c in table.values() if c.list_size and c.list_size <= 12)
        assert int(row["tosses that suffice"]) == table[row["method"]].tosses == fewest
        assert int(row["list size"]) <= 12


def test_slow_work_waits_for_idle_questions_and_fills_in(monkeypatch):
    link = "plan?color=risk&d=7&axes=epsilon,tosses"
    jobs.risks.cache_clear()
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    assert respond(all_pages()["plan"], asked(link, {"set": {"d": "7"}})).progress == 0
    assert [respond(all_pages()["plan"], asked(link)).progress for _ in range(2)] == [
        1 / 400,
        2 / 400,
    ]
    assert sum(row["exact risk"] != "" for row in rows(link)) == 2
    monkeypatch.undo()
    finished(link)
    for row in rows(link)[::23]:
        rounding = ListRounding(7, epsilon=float(row["epsilon"]))
        bias, n = coins.riskiest_bias(rounding), int(row["tosses"])
        exact = coins.failure_probabilities(rounding, bias, tosses=n).off_list
        assert float(row["exact risk"]) == pytest.approx(exact)


def test_a_pinned_map_is_filled_in_too():
    frame = finished("plan?color=risk&d=7&axes=delta,tosses&pinned=d%3D8")
    assert [(p.chart.values >= 0).all() for p in frame.panels if p.chart] == [True, True]


def test_an_old_pinned_plan_answers_the_same_question():
    frame = respond(all_pages()["plan"], asked("plan?solve=tosses&d=3&pinned=d%3D2", {"set": {}}))
    assert "than the pinned 3,506" in frame.readouts[0].label


def test_the_search_stands_beside_the_bounds():
    *_, found = coins.search_tosses(ListRounding(2, epsilon=0.1), delta=0.05)
    assert finished("plan?solve=tosses&d=2").panels[1].description == (
        "Hoeffding's bound: 3,506, proven. Sharp bound: 2,080, proven. "
        f"Found by search: {found.tosses:,}, not proven. The search is for a list of the "
        "likeliest outputs, which is not the one on List rounding."
    )


@pytest.mark.parametrize(
    "link",
    [
        "list-rounding?d=5&tosses=10000",
        "list-rounding?tosses=60&tight=1&bound=sharp",
        "list-rounding?tosses=60&method=grid",
        "thresholds?samples=1000",
        "thresholds?samples=1000&method=none",
        "thresholds?samples=1000&method=certificate",
        "your-data?epsilon=0.01",
    ],
)
def test_too_few_tosses_say_what_they_support_and_lead_to_the_plan(link):
    view = page_at(link).view()
    (button,) = (button for button in view.buttons if button.name == "plan")
    assert f" = {readouts(button.goes)['answer']:g}" in view.verdict.partition("support")[2]


@pytest.mark.parametrize("seed", range(12))
def test_an_answer_is_kept_exactly_when_the_question_changes(seed):
    rng, names = np.random.default_rng(seed), ["d", "epsilon", "delta", "tosses"]
    method = rng.choice(list(costs.METHODS))
    link = f"plan?method={method}&d={rng.integers(1, 40)}&tosses={10 ** rng.integers(1, 11)}"
    switches = []
    for name in rng.choice(names, 5).tolist():
        before = page_at(link, *switches)
        switches.append({"act": "solve-for", "with": name})
        after = page_at(link, *switches)
        if before.solution[1] is not None and name != before.solve:
            assert after.values[before.solve] == before.solution[1]
        assert page_at(f"plan?{urlencode(after.texts())}").values == after.values
        assert after.view().verdict


@pytest.mark.parametrize("query", ["solve=d&tosses=100", "solve=delta&tosses=1000", "tosses=200"])
def test_without_an_answer_the_bars_show_the_tosses_that_the_sentence_names(query):
    view = page_at(f"plan?{query}").view()
    (named,) = re.findall(r"([\d,]+) tosses per coin would suffice", view.verdict)
    assert view.panels[1].description.startswith(f"Hoeffding's bound: {named}, proven")
    assert re.fullmatch(r"Tosses that suffice at .\s=\s[\d.]+", view.panels[1].title)


def test_the_end_of_the_search_is_not_called_the_least_risk():
    answer = page_at("plan?solve=delta&tosses=10000000").view().readouts[0]
    assert (answer.shown, "least" in answer.label) == ("≤ 1 × 10⁻¹⁰⁰", False)


@pytest.mark.parametrize("method", costs.METHODS)
def test_a_plan_opens_on_its_own_method(method):
    plan = page_at(f"plan?solve=tosses&d=64&method={method}")
    (button,) = [each for each in plan.view().buttons if each.name == "open"]
    assert readouts(button.goes)["tosses"] == costs.solve(
        d=64, epsilon=plan.epsilon, delta=plan.delta, method=method
    )
