"""A marker stands in every private place of a lecture. No byte that a student gets may hold one."""

import base64
import json
import re
import zlib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import harness
from replicability_app import json_text
from replicability_app.engine.request import Request
from replicability_app.hosts.server.frames import compute, results
from replicability_app.teaching.lectures import shelf
from replicability_app.teaching.lectures.audience import for_audience
from replicability_app.teaching.lectures.format.packing import packed, unpacked
from replicability_app.teaching.lectures.format.reading import read
from replicability_app.teaching.rooms.snapshot import Invitation, Room, Student
from tests.hosts.client import connect, fetch
from tests.teaching.classroom import Teacher
from tests.teaching.lectures import deck, words

# PRIVATE is never for students. ANSWER is, once its step has been revealed.
LECTURE = r"""---
title: Talk <!-- PRIVATE --> # PRIVATE
# PRIVATE
exam: PRIVATE
author: {name: Ada, email: PRIVATE}
references: {unused: PRIVATE}
macros: \newcommand{\unused}{PRIVATE}
---
<!-- PRIVATE -->
$\newcommand{\result}{ANSWER} \newcommand{\aside}{PRIVATE}$

## Shown <!-- PRIVATE -->
id: shown
Which? <!-- PRIVATE --> ![](question.png)
- [x] This <!-- PRIVATE -->
- [ ] That

### Answer
Told to all. ![](told.png)

### Notes
PRIVATE $\aside$ ![](PRIVATE.png)[^n] [@note]

## Open
id: open
scene: partition?shift=0 <!-- PRIVATE -->
reveal: shift=0.4321
judge: most-cubes

### Proof
1. A line. %%PRIVATE%%
   set: radius=0.1

### Ask
How few? <!-- PRIVATE
PRIVATE -->
- [ ] Two {{=2}}
  ANSWER
- [x] Three {{=3}}

### Answer
ANSWER $\result$ ![](ANSWER.png)[^a] [there][a] [@answer]

### Theorem (ANSWER)
$$x \label{eq}$$

::: notes
PRIVATE
:::

## Typed
id: typed
number: 86421

How many?

<details><summary>ANSWER</summary>
ANSWER
</details>

[@answer]: ANSWER [@answer]
[@note]: PRIVATE

[^a]: ANSWER
[^n]: PRIVATE
[a]: https://example.org/ANSWER
[//]: # (PRIVATE)

Note:
PRIVATE
"""
SECRET = re.compile(rb"PRIVATE|ANSWER|0\.4321|86421")
STUDENT = Student(frozenset({"shown"}))

STEPS = st.sampled_from(["shown", "open", "typed", "end", "2", "gone"])
VISITS = st.builds(
    lambda step, choice: json.dumps(
        {
            "done": [step],
            "attempt": {"step": step, "choice": choice},
            "tallied": step,
            "notes_open": True,
        }
    ),
    STEPS,
    st.integers(0, 3),
)
TEXTS = st.fixed_dictionaries(
    {},
    optional={
        "step": STEPS,
        "line": st.sampled_from("012"),
        "reveal": st.sampled_from("01"),
        "view": st.sampled_from(["steps", "read", "pages"]),
        "answers": st.sampled_from("01"),
        "lecture": st.sampled_from(["", "x", "tab", packed(read("## A"))[:-4]]),
        "script": st.sampled_from(["", "x"]),
        "visit": VISITS,
        "pick": st.sampled_from("012"),
        "v": st.sampled_from("12"),
    },
)
BARE = ["next", "back", "reveal", "send-all", "restart", "close", "invite"]
ARGUMENTS = {
    "go": st.tuples(STEPS, st.integers(0, 2), st.booleans()).map(list),
    "print": st.tuples(STEPS, st.booleans(), st.integers(-2, 3)).map(list),
    "pick": st.integers(0, 3),
    "guess": st.sampled_from(["1", "x"]),
    "notes": st.booleans(),
    "resume": st.booleans(),
    "follow": st.sampled_from(["theorem-1", "equation-1", "open"]),
}
CHANGES = st.one_of(
    st.sampled_from(BARE).map(lambda name: {"act": name}),
    *(st.fixed_dictionaries({"act": st.just(n), "with": each}) for n, each in ARGUMENTS.items()),
    *(st.fixed_dictionaries({kind: TEXTS}) for kind in ("set", "reset")),
    st.just({"add": {"line": 1}}),
)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("talk")
    for name in re.findall(r"\w+\.png", LECTURE):
        (folder / name).write_bytes(b"picture")
    (folder / "talk.md").write_text(LECTURE, "utf-8")
    return folder / "talk.md"


@pytest.fixture(scope="module")
def served(file):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(shelf.FILE_VARIABLE, str(file))
        yield file


def everything_for(student, values, changes, room=None):
    request = Request(values, changes)
    computed = compute("lecture", request, room, None, (), student)
    return computed, b"".join(
        [
            computed.frame,
            json_text.write(computed.screen),
            results("lecture", request, room, student),
        ]
    )


@settings(max_examples=150)
@given(TEXTS, st.lists(CHANGES, max_size=4), st.booleans())
def test_no_request_gets_a_student_a_secret(served, values, changes, own_class):
    room = Room(Invitation("", "", "BCDFG", 1)) if own_class else Room()
    computed, sent = everything_for(STUDENT, values, changes, room)
    assert not SECRET.search(sent) and b"could not be drawn" not in sent
    frame = json.loads(computed.frame)
    if frame["values"]["step"] != "shown":
        options = frame["parts"].get("teaching/lesson.js", {}).get("options", [])
        assert frame["values"]["reveal"] == "0" and not any(each["state"] for each in options)
        assert not (computed.screen.poll and computed.screen.poll.right)
    for chapter in frame["parts"].get("teaching/article.js", {}).get("chapters", [])[1:]:
        assert not any(option["state"] for option in chapter["options"])


def test_the_same_requests_get_the_teacher_everything(served):
    asking = [{"act": "notes", "with": True}, {"act": "send-all"}]
    _, sent = everything_for(None, {"view": "read"}, asking)
    assert b"PRIVATE" in sent and b"ANSWER" in sent
    assert b"Told to all" in everything_for(STUDENT, {"step": "shown", "reveal": "1"}, [])[1]


def test_a_students_deck_holds_no_secret():
    assert not SECRET.search(repr(for_audience(deck(LECTURE), STUDENT.revealed)).encode())


def test_a_mistake_in_the_served_file_is_not_told_to_students(served):
    everything_for(None, {}, [])
    served.write_text(LECTURE.replace("shift=0.4321", "shift=PRIVATE"), "utf-8")
    try:
        assert b"PRIVATE" in everything_for(None, {}, [])[1]
        assert not SECRET.search(everything_for(STUDENT, {}, [])[1])
    finally:
        served.write_text(LECTURE, "utf-8")


def test_a_link_or_a_site_has_the_answers_and_nothing_private():
    link = packed(read(LECTURE))
    text = zlib.decompress(base64.urlsafe_b64decode(link + "==")).decode()
    assert text == read(LECTURE).source.public_text
    assert "PRIVATE" not in text and "ANSWER" in text
    assert deck(text).images == {"question.png", "told.png", "ANSWER.png"}


PUBLIC = ["Words.", "- an item", "> a quotation", "$$x$$", "```\ncode\n```", "| a |\n|-|\n| b |"]
PUBLIC += ["::: columns\nBeside\n:::", "::: fragment\nLater\n:::", "if a<b the hidden bias"]
HIDDEN = [
    "<!-- {} -->",
    "words <!-- a\n\n## b\n```\n{} --> more",
    "%%{}%%",
    "%%\n\n{}\n%%",
    "$$x % {}\n$$",
    "::: notes\n{}\n:::",
    "::: {{.notes}}\n::: tip\na\n:::\n## b\n{}\n:::",
    ":::{{notes}}\n{}\n:::",
    "::: {{.content-hidden}}\n{}\n:::",
    "::: instructor-only\n{}\n:::",
    "- item\n  ::: notes\n  {}\n  :::",
    "> ::: notes\n> {}\n> :::",
    "> [!notes]\n> a\n{}",
    "```{{note}}\n<!-- {} -->\n```",
    "```{{python}}\n#| echo: false\n{}\n```",
    '<aside class="notes">\n\n<aside>a</aside>\n{}\n</aside>',
    "<div class='notes'><div>a</div>{}</div>",
    "<span hidden>{}</span>",
    "[{}]{{.notes}}",
    "\n% {}",
    "\\note[item]{{a {{b}}\n{}}}",
    "\\iffalse {} \\fi",
    "\\begin{{align}}\nx % {}\n\\end{{align}}",
    '<div\n  class="notes">{}</div>',
    '[{}]{{.content-visible when-profile="mine"}}',
    "```{{exercise}}\n:hidden:\n{}\n```",
    '\n+++ {{"tags": ["remove-cell"]}}\n## {}\n+++\n',
    "\n[//]: # ({})\n",
]
TO_THE_END = ["Note:\n{}", "Note: a\n\n{}", "Notes:\n- {}", "???\n{}", "### Notes\n{}", "<!-- {}"]
TO_THE_END += [
    "#### Notes\n{}",
    "## {0}{{visibility=hidden}}\n{0}\n---",
    "\n---\n# why\nhide: true\n---\n{}",
]
TO_THE_END += ['\n---\n\n## B\n<!-- .slide: data-visibility="hidden" -->\n{}']
STARTS = ["## A", "# A", "---\n", "A\n===", "---\nlayout: a\n---\n", "## A\nscene: costs\n"]


@st.composite
def lectures(draw):
    pieces = [draw(st.sampled_from(["", "---\nmarp: true\n---", "---\ntitle: T\n---"])), "## Z"]
    for _ in range(draw(st.integers(1, 3))):
        body = draw(st.lists(st.sampled_from(PUBLIC + HIDDEN), max_size=4))
        pieces += ["", draw(st.sampled_from(STARTS)), *body]
        pieces += draw(st.lists(st.sampled_from(TO_THE_END), max_size=1))
    gaps = st.sampled_from(["\n", "\n\n"])
    return "".join(piece.format("PRIVATE") + draw(gaps) for piece in pieces)


@settings(max_examples=300)
@given(lectures())
def test_whatever_another_tool_keeps_private_is_in_no_deck_and_no_link(text):
    audience, carried = for_audience(deck(text), None), unpacked(packed(read(text)))
    assert "PRIVATE" not in repr(audience) + carried
    clicks = [[replace(c, file_line=0) for c in d.clicks] for d in (audience, deck(carried))]
    assert [*map(words, clicks[0])] == [*map(words, clicks[1])]


@pytest.mark.slow
def test_a_student_at_another_machine_gets_answers_and_images_as_the_class_does(file):
    def has(name):
        path = f"/stage/static/lecture-images/{name}.png"
        return fetch(server.port, path, X_Forwarded_For="192.0.2.7").status == 200

    def article():
        with connect(server.port, "/stage/live/lecture", forwarded="192.0.2.7") as line:
            line.send(json.dumps({"values": {"lecture": "x", "view": "read"}}))
            return line.recv()

    with harness.server((*harness.CLASSROOM[:-1], "--lecture", str(file), "--port")) as server:
        teacher = Teacher(server.port, "lecture").act("invite").act("next")
        assert [*map(has, ["question", "told", "PRIVATE"])] == [True, False, False]
        assert "Told to all" not in article()
        teacher.act("reveal")
        assert [*map(has, ["told", "ANSWER", "PRIVATE"])] == [True, False, False]
        assert "Told to all" in article() and not SECRET.search(article().encode())
        assert fetch(server.port, "/stage/static/lecture-images/PRIVATE.png").status == 200
