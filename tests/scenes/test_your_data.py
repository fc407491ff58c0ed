"""Comparing labs: every verdict is honest, and nothing that people gave or set is lost."""

import itertools
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from replicability_app.hosts.catalog import info_of
from replicability_app.scenes.your_data.names import shortened
from tests.links import page_at, readouts

IDS = itertools.count()


def lab(name, tosses=100_000, notes=(), **rates):
    counts = {
        "coins": list(rates),
        "heads": [round(rate * tosses) for rate in rates.values()],
        "tosses": [tosses] * len(rates),
        "missing": [0] * len(rates),
        "notes": list(notes),
    }
    return {"act": "add", "with": {"id": str(next(IDS)), "name": name, **counts}}


def view_of(*changes, query=""):
    return page_at(f"your-data?{query}", *changes).view()


def panel(view, name):
    return next(each for each in view.panels if each.name == name)


def remarks(view):
    return {row[1]: row[2] for row in panel(view, "labs").table.rows}


def report(view):
    header, *rows = view.results()
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize("method", ["list", "tight", "certificate"])
@pytest.mark.parametrize("solid", [0, 1])
@pytest.mark.parametrize("coin", "abc")
def test_answers_that_share_no_list_are_flagged_named_and_drawn(method, solid, coin):
    rates = dict.fromkeys("abc", 0.42)
    labs = lab("ann", 10**7, **rates | {coin: 0.72}), lab("bob", 10**7, **rates | {coin: 0.22})
    view = view_of(*labs, query=f"method={method}&solid={solid}")
    assert view.warning and view.readouts[0].alert
    assert f"No single truth's list holds these answers: for the coin “{coin}”" in view.verdict
    figure = panel(view, "yours").figure
    axis = [each.title for each in figure.axes].index(coin)
    line = next(mark for mark in figure.marks if mark.layer == "gap")
    assert line.points.reshape(2, -1)[:, axis].tolist() == [0.22, 0.72]
    assert {row["coin"] for row in report(view) if row["conflicting coin"] == "true"} == {coin}


@pytest.mark.parametrize(("rate", "fits"), [(0.39, True), (0.41, False)])
def test_one_coins_answers_fit_a_list_only_in_neighboring_cells(rate, fits):
    view = view_of(lab("ann", a=0.29), lab("bob", a=rate))
    assert ("can hold them all" in view.verdict, view.warning) == (fits, not fits)


def test_neighboring_answers_may_be_the_certificates_fault():
    labs = lab("ann", 10**6, a=0.09), lab("bob", 10**6, a=0.1)  # a wall lies at 16 · 0.2/33
    assert "r may be bad" in view_of(*labs, query="method=certificate").verdict


def test_the_months_named_are_further_apart_than_any_list_reaches():
    for method, epsilon in itertools.product(["list", "tight"], [0.005, 0.05, 0.1, 0.15, 1]):
        view = view_of(query=f"source=months&method={method}&epsilon={epsilon}")
        side = epsilon * (1.5 if method == "tight" else 1)
        answers = {(row["coin"], row["lab"]): row["estimate"] for row in report(view)}
        far = [
            f"At {coin}, {low} and {high} are too far apart" in view.verdict
            for (coin, low), (other, high) in itertools.permutations(answers, 2)
            if coin == other and answers[coin, high] - answers[coin, low] > side + 1e-9
        ]
        assert any(far) == bool(far) == ("too far apart" in view.verdict)


@pytest.mark.parametrize("again", ["ann", "copy"])
def test_the_same_counts_twice_are_no_agreement(again):
    twice = lab("ann", a=0.31), lab(again, a=0.31)
    view = view_of(*twice)
    assert view.warning and "agree" not in view.verdict
    assert "has exactly the counts of “ann”" in view.verdict
    assert "All 2 labs agree" in view_of(*twice, lab("bob", a=0.32)).verdict


@pytest.mark.parametrize(("place", "name"), [(0, "ann"), (1, "ann"), (1, "bob"), (2, "ann")])
def test_a_file_takes_the_place_of_the_row_that_asked_for_it(place, name):
    before = lab("ann", a=0.1), lab("ann", a=0.2), lab("bob", a=0.3)
    button = panel(view_of(*before), "labs").table.rows[place][3]
    change = {"act": "replace", "with": [button.change["with"], lab(name, a=0.9)["with"]]}
    labs = page_at("your-data", *before, change).labs
    heads = [90_000 if i == place else 10_000 * (i + 1) for i in range(3)]
    assert [each.counts.coins[0].heads for each in labs] == heads
    assert labs[place].name.startswith(name) and len({each.name for each in labs}) == 3


@pytest.mark.parametrize("order", [1, -1])
def test_a_misspelt_coin_is_named_and_neither_of_two_labs_is_blamed(order):
    labs = [lab("typo", dime=0.5, peny=0.3), lab("good", dime=0.5, penny=0.3)][::order]
    view = view_of(*labs)
    assert view.verdict.startswith("The labs name different coins")
    assert "has “peny” where “good” has “penny”" in remarks(view)["typo"]
    assert "has “penny” where “typo” has “peny”" in remarks(view)["good"]
    view = view_of(*labs, lab("third", dime=0.51, penny=0.31))
    assert "1 lab is not compared: “typo” has “peny” where “good” has “penny”" in view.verdict
    assert "peny" not in remarks(view)["good"]


def test_the_report_holds_all_that_the_table_says():
    view = view_of(
        lab("ann", notes=["Row 9 holds totals, and was skipped."], a=0.3),
        lab("bob", 10, a=0.8),
        lab("other", b=0.3),
        {"act": "add", "with": {"id": "bad", "name": "bad", "error": "it is empty"}},
    )
    rows = {row["lab"]: row for row in report(view)}
    assert [row["compared"] for row in rows.values()] == ["true", "true", "false", "false"]
    assert "Row 9" in rows["ann"]["remarks"] and "“b”" in rows["other"]["problem"]
    for name, said in remarks(view).items():
        cells = [rows[name][column] for column in ("fingerprint", "problem", "remarks")]
        assert said == " · ".join(filter(None, cells))


@pytest.mark.parametrize("tosses", [1, 7, 8, 100, 737])
def test_a_short_file_adds_to_the_verdict_and_its_advice_can_be_followed(tosses):
    labs = lab("ann", a=0.01), lab("bob", a=0.02), lab("short", tosses, a=0)
    view = view_of(*labs)
    assert view.verdict.startswith("All 3 labs agree")
    assert "Too few tosses in “short”" in view.verdict
    epsilon = report(view)[2]["supported epsilon"]
    assert (f"enough for ε = {epsilon:g}" in view.verdict) == (tosses >= 8)  # 2 ln 40 = 7.4
    enough = readouts(f"your-data?epsilon={min(epsilon, 1)}", *labs)["guaranteed-labs"]
    assert enough == (3 if tosses >= 8 else 2)


def test_a_doubtful_reading_is_not_called_too_few_tosses():
    ann = lab("ann", a=0.3)
    ann["with"]["doubts"] = ["A column may hold weights."]
    view = view_of(ann)
    assert view.warning and "in doubt" in view.verdict and "few" not in view.verdict
    assert remarks(view)["ann"].endswith("not guaranteed: a column may hold weights")


def test_a_certificate_out_of_range_is_no_labs_fault():
    labs = lab("ann", a=0.3, b=0.5), lab("bob", a=0.31, b=0.5)
    view = view_of(*labs, query="method=certificate&certificate=64")
    assert "r = 64 is out of range: with 2 coins and δ = 0.05, it runs from 0 to 63" in view.verdict
    assert [row["heads"] for row in report(view)] == [30_000, 50_000, 31_000, 50_000]
    assert "range" not in view_of(*labs, query="method=certificate&certificate=63").verdict


@pytest.mark.parametrize("preset", info_of("your-data").presets, ids=lambda each: each.label)
def test_a_preset_changes_no_agreed_setting_that_it_does_not_name(preset):
    link = "your-data?epsilon=0.2&delta=0.01&method=certificate&certificate=5"
    before = page_at(link, ann := lab("ann", a=0.3, b=0.3, c=0.3))
    after = page_at(link, ann, {"reset": preset.settings})
    epsilon = float(preset.label.partition("ε = ")[2] or 0.2)
    assert after.agreement == replace(before.agreement, epsilon=epsilon)
    assert (after.labs, after.source) == (before.labs, preset.settings.get("source", "yours"))


@given(st.lists(st.text("ab", max_size=40), unique=True), st.integers(12, 30))
def test_different_names_stay_different(names, most):
    cuts = shortened(names, most)
    assert len(set(cuts)) == len(names)
    assert all(len(cut.partition(" #")[0]) <= most for cut in cuts)


def test_every_lab_has_its_estimates_under_a_name_that_tells_it_apart():
    names = [f"replication_study_2024_site_{i:02}_final_cleaned.csv" for i in range(20)]
    view = view_of(*(lab(name, a=0.3 + i / 1000) for i, name in enumerate(names)))
    estimates = panel(view, "estimates")
    assert all(f"_{i:02}_" in name for i, name in enumerate(estimates.table.columns[1:]))
    assert [cell.split()[0] for cell in estimates.table.rows[0][1:]] == [
        f"0.3{i:02}" for i in range(20)
    ]
    assert "20 labs" in estimates.title


@pytest.mark.parametrize("source", ["flights", "random", "months", "yours"])
def test_at_most_three_readouts_and_four_controls_are_in_view(source):
    view = view_of(lab("ann", a=0.3), {"set": {"source": source}})
    assert sum(not readout.more for readout in view.readouts) == 3
    assert len(view.controls) == 4
