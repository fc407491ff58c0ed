"""Writing a lecture as a text."""

import base64
import json
import re
import zlib

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from tests.web.browser.test_lectures import TALK


def write(author, text):
    author.draft.fill(text)
    return author.settle()


@pytest.mark.in_app
def test_a_seminar_is_gathered_written_presented_and_saved(new_visitor):
    author = new_visitor()
    for path in ["embed/one-coin", "partition?shift=0&radius=0.1"]:
        author.open(path).act("keep-scene")
        expect(author.page.locator("[data-notice]")).to_contain_text("Added")
    author.switch_to("Write a lecture", "editor")
    expect(author.count).to_contain_text("2 / 2")
    author.draft.press("Control+End")
    author.draft.press_sequentially("How few?\n### Answer\nIt meets {{most-cubes}}.")
    assert author.settle().verdict == "It meets 4."
    author.type("shift", 0.5).act("keep-picture")
    expect(author.draft).to_have_value(re.compile("\nreveal: shift=0.5\n"))
    author.draft.press("Control+End")
    author.draft.press_sequentially("\n### Notes\nSlowly.\n## Take-home")
    author.expect_step("3 / 3", "Take-home")
    notes = author.window("notes")
    expect(author.act("present").draft).to_be_hidden()
    assert author.key("PageUp").verdict == "It meets 3."
    expect(notes.locator("[data-speaker=notes]")).to_contain_text("Slowly.")
    name, content = author.key("Escape").download("save-file")
    assert (name, content.decode()) == ("my-lecture.md", author.draft.input_value())
    assert author.settings["reveal"] == "1"
    author.page.reload()
    expect(author.count).to_contain_text("2 / 3")
    assert author.settle().verdict == "It meets 3."


def test_what_is_typed_with_the_server_away_is_kept_with_its_undo_in_every_tab(new_visitor):
    with harness.server() as server:
        first = write(new_visitor(server.url).open("editor"), "## Kept")
        second = first.new_tab().open("editor")
        second.expect_step("1 / 1", "Kept")
        first.new_tab().open("embed/costs").act("keep-scene")
        for tab in (first, second):
            expect(tab.count).to_contain_text("/ 2")
    before = first.draft.input_value()
    first.draft.press("Control+End")
    first.draft.press_sequentially("Typed in the dark.")
    expect(second.draft).to_have_value(f"{before}Typed in the dark.")
    assert first.download("save-file")[1].decode().endswith("in the dark.")
    first.page.close()
    second.page.close()
    with harness.server(port=server.port):
        later = first.new_tab().open("editor")
        expect(later.draft).to_have_value(f"{before}Typed in the dark.")
        later.draft.press("Control+z")
        expect(later.draft).to_have_value(before)


def test_a_double_click_on_start_anew_is_undone_by_one_undo(visitor):
    write(visitor.open("editor"), "## Mine").button("new-lecture").dblclick()
    visitor.settle().act("undo-edit").expect_step("1 / 1", "Mine")
    visitor.act("redo-edit").expect_step("1 / 1", "First step")


def test_problems_are_listed_by_line_and_lead_there(visitor):
    write(visitor.open("editor"), "## A\n$\\epsilom$\n\n## B\nscene: sperrner\n\n## C")
    problems = visitor.page.locator("[data-region=problems] li")
    expect(problems).to_have_text(
        [re.compile("Line 2: a formula"), re.compile("Line 5: .*sperner")]
    )
    problems.first.get_by_role("button").click()
    visitor.expect_step("1 / 3", "A")
    visitor.draft.press_sequentially(" $\\def\\epsilom{e}$")
    expect(visitor.page.locator("[data-region=intro] [data-set=true]")).to_have_count(1)
    expect(problems).to_have_count(1)


def test_a_draft_of_an_earlier_release_opens_whole_with_its_undo(visitor):
    history = json.dumps([[{"draft": "## Older\n", "at": "1"}, {"draft": TALK, "at": "1"}], 1, ""])
    edits = base64.b64encode(zlib.compress(history.encode())).decode()
    stored = json.dumps({"draft": TALK, "edits": edits, "at": "2", "reveal": "0"})
    visitor.open("costs").page.evaluate(
        "(all) => localStorage.setItem('replicability:editor', all)", stored
    )
    expect(visitor.open("editor?at=2&reveal=0&v=1").draft).to_have_value(TALK)
    visitor.expect_step("1 / 2", "Rows")
    expect(visitor.act("undo-edit").draft).to_have_value("## Older\n")
