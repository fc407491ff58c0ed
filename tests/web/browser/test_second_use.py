"""Whatever is done, in whatever order, what a person made can be got back."""

import base64
import json
import zlib

import pytest
from playwright.sync_api import expect

from tests.web.browser.second_use import OTHERS, Boards, Labs


@pytest.mark.parametrize("seed", range(3))
def test_undo_gives_the_previous_screen_and_no_board_is_lost(visitor, seed):
    Boards(visitor.open("sperner?coloring=secluded"), seed).run(22)


@pytest.mark.parametrize("seed", range(3))
def test_every_gesture_acts_on_its_own_lab(visitor, seed):
    Labs(visitor.open("your-data"), seed).run(22)


def test_a_second_tab_follows_the_painting_and_adds_to_it(visitor):
    first = Boards(visitor.open("sperner"), 0)
    first.stroke()
    second = Boards(visitor.new_tab().open("sperner"), 1)
    second.made = first.made
    second.stroke()
    visitor.page.bring_to_front()
    visitor.page.wait_for_url(lambda url: f"board={second.made['Yours']}&" in url)
    first.stroke()
    assert [*first.made] == ["Yours"]
    assert visitor.key("Control+z").settings["board"] == second.made["Yours"]


def test_undo_takes_back_only_what_was_done_in_that_tab_and_on_that_page(visitor):
    first = Boards(visitor.open("sperner?coloring=secluded"), 0)
    first.stroke()
    second = Boards(visitor.new_tab().open("sperner?coloring=grid"), 1)
    second.stroke()
    visitor.page.bring_to_front()
    expect(first.menu).to_contain_text("Yours 2")
    visitor.act("undo")
    assert (first.chosen, first.screen()[1][-2:]) == ("Bricks", ["Yours 2", "Blank"])
    assert second.visitor.settings["board"] == second.made["Yours 2"]
    expect(visitor.open("lecture?step=8").button("undo")).to_have_attribute("aria-disabled", "true")


def test_undo_leads_back_through_the_cube_and_past_a_typed_number(visitor):
    boards = Boards(visitor.open("sperner").type("radius", 0.1), 0)
    visitor.drag(visitor.point_in("board", 0.5, 0.5), visitor.point_in("board", 0.7, 0.5))
    assert (boards.chosen, visitor.key("Control+z") and boards.chosen) == ("Yours", "Wavy")
    visitor.act("redo").press("3D").press("2D")
    assert [visitor.act("undo").settings["d"] for _ in range(3)] == ["3", "2", "2"]
    assert boards.chosen == "Wavy"


def test_the_board_to_beat_follows_the_painting(visitor):
    boards = Boards(visitor.open("sperner"), 0)
    boards.stroke()
    rival = visitor.new_tab().open("lower-bound?part=beat&rival=board")
    visitor.page.bring_to_front()
    boards.stroke()
    rival.page.bring_to_front()
    rival.page.wait_for_url(lambda url: f"board={boards.made['Yours']}&" in url)


def test_a_file_that_is_chosen_again_goes_to_its_own_row(visitor):
    labs, chooser = Labs(visitor.open("your-data"), 0), visitor.page.locator("input[type=file]")
    chooser.set_input_files([labs.file(20, False), labs.file(70, False)])
    expect(labs.rows).to_have_count(2)
    labs.reload()
    with visitor.page.expect_file_chooser() as asked:
        labs.press(0, "mend")
    asked.value.set_files(labs.file(70, False))
    expect(visitor.page.locator("[data-notice]")).to_contain_text("not the file of “results.csv”")
    chooser.set_input_files(labs.file(70, False))
    expect(visitor.button("preview")).to_have_text("Say how to read results.csv (2)")
    expect(labs.rows).to_have_count(2)


def test_counts_leave_with_the_tab(visitor):
    visitor.open("your-data").upload(ann="a\n1\n0\n")
    assert "ann" not in visitor.page.evaluate("JSON.stringify(localStorage)")
    expect(visitor.new_tab().open(visitor.link).button("remove")).to_have_count(0)


def stored_by_an_earlier_release(visitor, route, states, **settings):
    history = base64.b64encode(zlib.compress(json.dumps([states, len(states) - 1, ""]).encode()))
    values = json.dumps({**states[-1], **settings, "history": history.decode()})
    visitor.page.goto(f"{visitor.url}/_stcore/health")
    visitor.page.evaluate(f"text => sessionStorage.setItem('replicability:{route}', text)", values)
    return visitor.open(route)


@pytest.mark.in_app
def test_both_boards_of_an_earlier_release_open_with_their_undo(visitor):
    scratch = "B300C325"
    states = [
        {"board": "A625", "scratch": "A625", "coloring": "wavy"},
        {"board": OTHERS, "scratch": "A625", "coloring": "painted"},
        {"board": OTHERS, "scratch": scratch, "coloring": "scratch"},
    ]
    boards = Boards(stored_by_an_earlier_release(visitor, "sperner", states), 0)
    assert (boards.chosen, visitor.settings["scratch"]) == ("Yours 2", scratch)
    boards.reload()
    assert (visitor.act("undo").settings["board"], boards.chosen) == (OTHERS, "Yours")
    assert visitor.act("undo") and boards.chosen == "Wavy"


@pytest.mark.in_app
def test_the_labs_of_an_earlier_release_open_with_their_undo(visitor):
    counts = {"coins": ["a"], "heads": [3], "tosses": [9], "missing": [0], "notes": []}
    labs = [
        {"name": "x.csv", **counts},
        {"name": "x.csv (2)", "error": "torn", "namesake": "x.csv"},
    ]
    states = [{"labs": json.dumps(labs[:count])} for count in range(3)]
    stored_by_an_earlier_release(visitor, "your-data", states, source="yours")
    names = visitor.panel("labs").locator("tbody td:nth-child(2)")
    expect(names).to_have_text(["x.csv", "x.csv (2)"])
    visitor.act("undo")
    expect(names).to_have_text(["x.csv"])
