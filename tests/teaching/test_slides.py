"""Title slides, citations, what a projector shows, and the pages of a PDF."""

import datetime
from pathlib import Path

import pytest

from replicability_app import json_text
from replicability_app.markup.html import plain
from replicability_app.teaching.lectures import shelf
from replicability_app.teaching.lectures.format.reading import read
from replicability_app.teaching.lectures.views.parts import Article, Lesson, Pages
from tests.links import page_at
from tests.teaching.lectures import NEXT, deck, frame, opening, problems, steps, words

TALK = (Path(__file__).parents[1] / "data" / "talk.md").read_text("utf-8")


def lesson(text, *changes):
    return page_at("lecture", opening(text), *changes).view().part(Lesson)


def test_the_title_slide_has_no_number_and_takes_none_from_a_step():
    title, first = lesson(TALK), lesson(TALK, NEXT)
    assert (title.is_title, title.count, first.count) == (True, "", "1 / 4")
    assert plain(title.paragraphs[0].html.replace("</p>", "|")) == (
        "A twenty-minute talk|Ada Example, Bo Sample|12 March 2027|"
    )
    assert deck(TALK).step_named("1") == "the-problem"
    assert [plain(stop.html) for stop in title.stops][1::4] == ["1. The problem", "References"]
    assert "data-latex" in title.stops[2].html


@pytest.mark.parametrize(
    ("front", "said"),
    [
        ("author: Ada", "Ada"),
        ("authors: [Ada, Bo]", "Ada, Bo"),
        ("author:\n  name: {given: Ada, family: Example}\n  email: a@example.org", "Ada Example"),
        ("author: Ada\nversion: 1", "Ada"),
        ("author: Ada\nsubtitle: Or: why not\n", "Or: why notAda"),
        ("date: 2027-03-12", "2027-03-12"),
        (r"date: \today", f"{datetime.date.today().day} {datetime.date.today():%B %Y}"),
        ("author: <b>Ada</b> & Bo\nversion: 2", "<b>Ada</b> & Bo"),
    ],
)
def test_a_byline_as_people_write_it_also_travels_in_a_link(front, said):
    text = f"---\ntitle: T\n{front}\n---\n## A\nB"
    for each in (text, read(text).source.public_text):
        assert (words(steps(each)[0]), problems(each)) == (said, [])


def test_words_under_the_title_stand_on_the_title_slide_and_a_title_alone_adds_none():
    merged = steps("---\ntitle: T\nauthor: Ada\n---\nWelcome.\n\n## A")
    assert [(each.is_title, words(each)) for each in merged] == [
        (True, "Ada Welcome."),
        (False, ""),
    ]
    assert [each.title for each in steps("---\ntitle: T\n---\n## A")] == ["A"]
    assert list(deck("---\nauthor: Ada\n---\n## Title").steps) == ["title-2", "title", "end"]


def test_an_article_opens_on_its_first_step_and_ends_with_its_references():
    sent = frame("lecture", {"view": "read"}, opening(TALK))
    article = sent.parts[Article.module]
    assert "Ada Example" in article.byline
    assert article.step == article.chapters[0].step == "the-problem"
    assert [plain(each.html) for each in article.chapters[-1].paragraphs] == [
        "[1] Peter Dixon, A. Pavan. List and certificate complexities in replicable learning. "
        "2023. https://arxiv.org/abs/2304.02240",
        "[2] J. Vander Woude and others. Geometry of rounding. arXiv 2211.02694.",
    ]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("[@b] and [@a] and [@b]", "[1] and [2] and [1]"),
        ("[see @a, p. 3; -@b]", "[see 1, p. 3; 2]"),
        ("[@a; @b]", "[1, 2]"),
        (r"\cite{a, b} \citep[Lemma~2]{b}", "[1, 2] [2, Lemma 2]"),
        (r"\citep[see][p. 4]{a}", "[see 1, p. 4]"),
        ("{cite:p}`a` by @b.", "[1] by [2]."),
        ("Ask @ada, a@b or [@a](https://example.org) `[@a]`", "Ask @ada, a@b or @a [@a]"),
    ],
)
def test_citations_are_numbered_as_they_come(typed, shown):
    text = f"## A\n{typed}\n\n[@a]: First\n  work.\n[@b]: Second.\n[@c]: Never cited."
    for each in (text, read(text).source.public_text):
        assert (words(steps(each)[0]), problems(each)) == (shown, [])
        assert "Never" not in deck(each).words
    assert "Never" not in read(text).source.public_text


def test_an_unknown_key_is_reported_but_stays_text_in_an_older_file():
    assert problems("## A\n\nSee [@knuth].") == [
        "line 3: nothing is cited as “knuth”; add a line “[@knuth]: …”"
    ]
    old = "---\nversion: 2\n---\n## A\nSee [@knuth]."
    assert (words(steps(old)[0]), problems(old)) == ("See [@knuth].", [])


def test_the_files_own_heading_takes_the_references():
    listed = steps("## A\n[@a]\n\n## Bibliography\n[@a]: First\n  work.\n\n## Backup\nB")
    assert [(each.title, words(each)) for each in listed[1:-1]] == [
        ("Bibliography", "[1] First work.")
    ]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("::: theorem\nIn\n:::\nOut", "statement prose"),
        ("### Theorem\nIn\n::: proof\nSo\n:::\nOut", "statement proof prose"),
        ("### Lemma\nIn\n::: tip\nSo\n:::\nOut", "statement callout prose"),
        (":::: theorem\nIn\n::: tip\nSo\n:::\nIn\n::::", "statement callout statement"),
    ],
)
def test_text_after_a_block_is_outside_its_box(text, kinds):
    assert [each.kind for each in steps(f"## A\n{text}")[0].paragraphs] == kinds.split()


LONG = "Long. " * 100


@pytest.mark.parametrize(
    ("text", "clicks"),
    [
        ("Let.\n### Lemma\nL\n\nM\n### Proof\n1. a", ["Let. L M|", "Let. L M|a"]),
        (f"{LONG}\n### Lemma\nL\n### Proof\n1. a", [f"|{LONG}L", "L|a"]),
        ("### Lemma\nL\n### Proof\n1. a\n### Claim\nC\n### Proof\n1. b", ["L|", "L|a C", "C|b"]),
        ("### Theorem 1\nT\n### Lemma 12\nL\n### Proof of Theorem 1\n1. a", ["T|L", "T|L a"]),
    ],
    ids=["short lead", "long lead", "two proofs", "named"],
)
def test_the_statement_that_is_being_proved_stays(text, clicks):
    for count, expected in enumerate(clicks):
        shown = lesson(f"## A\n{text}", *[NEXT] * count)
        parts = (shown.statement, shown.paragraphs)
        assert "|".join(" ".join(plain(p.html) for p in each) for each in parts) == expected


@pytest.mark.parametrize(
    ("line", "usual", "projected"),
    [("", True, False), ("controls:", False, False), ("controls: d", True, True)],
)
def test_only_named_controls_are_projected(line, usual, projected):
    view = page_at("lecture", opening(f"## A\nscene: partition\n{line}")).view()
    assert (bool(view.controls), view.part(Lesson).projected.controls) == (usual, projected)


def test_the_scenes_sentence_is_projected_if_named_or_if_a_hand_breaks_a_hypothesis():
    step = "## A\nscene: partition?{}\n".format
    assert not lesson(step("shift=0")).projected.sentence
    assert lesson(step("shift=0") + "show: verdict").projected.sentence
    assert not lesson(step(""), {"set": {"radius": "0.1"}}).projected.sentence
    assert lesson(step(""), {"set": {"radius": "0.4"}}).projected.sentence


def printed(values):
    sent = frame("lecture", values)
    return [frame("lecture", values, each) for each in sent.parts[Pages.module].requests]


@pytest.mark.parametrize(
    ("per", "answers", "count"), [("click", 1, 9), ("click", 0, 8), ("step", 1, 6), ("step", 0, 6)]
)
def test_pages_have_what_was_asked_for_and_no_notes_or_rehearsal(per, answers, count):
    asked = {"set": {"view": "pages", "per": per, "answers": str(answers)}}
    rehearsal = [NEXT, NEXT, {"set": {"radius": "0.37"}}, NEXT, {"act": "notes", "with": True}]
    pages = printed(dict(frame("lecture", {}, opening(TALK), *rehearsal, asked).values))
    fresh = printed(dict(frame("lecture", {}, opening(TALK), asked).values))
    shown = [
        json_text.write([each.heading, each.panels, each.answer, each.parts]) for each in pages
    ]
    assert shown == [json_text.write([e.heading, e.panels, e.answer, e.parts]) for e in fresh]
    everything = b"".join(shown).decode()
    assert len(pages) == count and "walrus" not in everything
    assert ("It meets 3" in everything) == ('"right"' in everything) == answers


def test_a_reference_that_only_an_answer_cites_is_printed_only_with_the_answers():
    text = "## A\nQ [@q]\n### Answer\n[@a]\n\n[@q]: Asked.\n[@a]: Told."
    for answers, listed in (("0", 1), ("1", 2)):
        values = frame("lecture", {}, opening(text), {"set": {"view": "pages", "answers": answers}})
        assert len(printed(dict(values.values))[-1].parts[Lesson.module].paragraphs) == listed


def test_notes_that_travel_apart_come_back_with_their_macros():
    whole, public = deck(TALK), deck(read(TALK).source.public_text)
    joined = shelf.with_notes_from(shelf.notes_of(whole), public)
    assert [each.notes for each in joined.clicks] == [each.notes for each in whole.clicks]
    assert r"\mine" in joined.macros and r"\mine" not in public.macros


def test_a_reference_that_only_the_notes_cite_is_written_out_there():
    (step,) = steps("## A\nB\n### Notes\nSee [@a].\n\n[@a]: A book.")
    assert plain(step.notes) == "See [A book.]."


@pytest.mark.parametrize(("link", "view"), [("paper?view=steps", "steps"), ("paper", "read")])
def test_the_pages_lead_back_to_the_view_that_they_came_from(link, view):
    back = page_at(link, {"set": {"view": "pages"}}).view().part(Pages).back
    assert back == {"set": {"view": view}}


def test_an_open_question_keeps_what_a_plan_solves_for_out_of_its_caption():
    text = "## A\nscene: plan?solve=tosses\nHow many?\n### Answer\nSo many."
    asked, told = (frame("lecture", {}, opening(text), *[NEXT] * n).caption for n in (0, 1))
    assert "n =" not in asked and "n = 26492" in told
