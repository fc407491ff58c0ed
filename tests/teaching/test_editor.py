"""The slide under the cursor, and the texts that the editor writes."""

from dataclasses import replace

import pytest

from replicability_app.engine.request import Request
from replicability_app.engine.response import respond
from replicability_app.hosts.catalog import all_pages
from replicability_app.teaching.lectures import shelf
from replicability_app.teaching.lectures.editor.page import EXAMPLE
from replicability_app.teaching.lectures.views.parts import Editor
from tests.teaching.lectures import frame, opening, problems, steps

DRAFT = """\
## Take-home
Words.

## Rows
scene: partition?shift=0&radius=0.1 <!-- mine -->

### Proof
1. Slide them,
   slowly.
   set: shift=0.3
2. Look.

### Answer
Three.
"""


def cursor(line):
    return {"act": "cursor", "with": line}


def rewritten(text, *changes):
    return frame("editor", {}, *changes, work=text).parts[Editor.module].rewritten


@pytest.mark.parametrize(
    ("line", "place"),
    [
        (1, "take-home 0 0"),
        (3, "take-home 0 0"),
        (5, "rows 0 0"),
        (10, "rows 1 0"),
        (14, "rows 2 1"),
    ],
)
def test_the_slide_is_that_of_the_cursors_line(line, place):
    values = frame("editor", {}, cursor(line), work=DRAFT).values
    assert " ".join(values[name] for name in ("step", "line", "reveal")) == place


@pytest.mark.parametrize(
    ("line", "written", "number"),
    [
        (9, "   set: radius=0.2&shift=0.3", 10),
        (11, "   set: radius=0.2", 12),
        (14, "reveal: radius=0.2", 6),
    ],
)
def test_the_picture_is_written_where_the_cursor_is(line, written, number):
    changes = cursor(line), {"set": {"radius": "0.2"}}, {"act": "keep-picture"}
    text, at = rewritten(DRAFT, *changes)
    rows = text.split("\n")
    assert (rows.pop(at - 1), at) == (written, number) and problems(text) == []
    assert rows == [row for row in DRAFT.split("\n") if line != 9 or "set:" not in row]


def test_a_scenes_line_gets_every_setting_and_keeps_its_comment():
    before = frame("editor", {}, cursor(4), {"set": {"d": "3"}}, work=DRAFT).values
    text, _ = (
        frame("editor", before, {"act": "keep-picture"}, work=DRAFT).parts[Editor.module].rewritten
    )
    assert text.split("\n")[4].endswith("&v=2 <!-- mine -->")
    after = frame("editor", before, cursor(5), work=text).values
    assert {**after, "visit": ""}.items() <= {**before, "visit": ""}.items() and after["d"] == "3"


def test_an_edited_line_moves_the_picture_at_once():
    values = frame("editor", {}, cursor(5), work=DRAFT).values
    edited = DRAFT.replace("radius=0.1", "radius=0.15")
    assert frame("editor", values, cursor(5), work=edited).values["radius"] == "0.15"


@pytest.mark.parametrize(
    ("text", "count"), [(EXAMPLE, 1), (DRAFT, 3), ("", 1), ("# A\n\n---\n\n# B\nNote:\nx", 3)]
)
def test_a_scene_is_appended_as_a_step_without_what_it_noted(text, count):
    sent = {"scene": "class", "values": {"d": "3", "followed": "1"}}
    text, _ = rewritten(text, {"act": "add-scene", "with": sent})
    assert len(steps(text)) == count and steps(text)[-1].picture.written.values["d"] == 3
    assert "followed" not in text and problems(text) == []


def test_every_state_of_a_draft_that_is_being_typed_has_a_slide():
    for length in range(0, len(EXAMPLE), 3):
        text = EXAMPLE[:length]
        sent = frame("editor", {}, cursor(text.count("\n") + 1), work=text)
        assert sent.notices == [] and sent.heading.title


def test_a_file_or_the_paper_comes_as_it_is_written():
    assert rewritten("", opening(DRAFT.replace("\n", "\r\n"))) == (DRAFT, 1)
    assert rewritten("", {"act": "copy-paper"}) == (shelf.built_in_text("paper"), 1)


@pytest.mark.parametrize(
    ("line", "waits"), [("", False), ("show: outside-box", True), ("It is {{outside-box}}.", True)]
)
def test_a_drag_waits_only_for_the_details_that_its_step_names(line, waits):
    draft = f"## One\nscene: list-rounding\n{line}\n"
    request = Request({}, [{"set": {"delta": "0.2"}}], work={"draft": draft}, brief=True)
    whole, brief = (
        respond(all_pages()["editor"], replace(request, brief=b)) for b in (False, True)
    )
    assert (brief.readouts == whole.readouts) == waits
    assert (brief.heading, brief.parts) == (whole.heading, whole.parts)
