"""Mathematics as lecturers type it, proofs that move the picture, and answers that are judged."""

import re
from pathlib import Path

import pytest

from replicability_app.engine.formulas import formulas
from replicability_app.engine.markup import rendered
from replicability_app.teaching.lectures import article, shelf
from replicability_app.teaching.lectures.checking import problems
from replicability_app.teaching.lectures.parts import Article, Lesson
from replicability_app.teaching.lectures.prose import last_line
from replicability_app.teaching.lectures.reading import read
from replicability_app.teaching.lectures.writing import packed, unpacked, write
from tests.links import page_at
from tests.teaching.test_lecture_files import NEXT, frame, opening

FILES = Path(__file__).parents[1] / "data" / "lectures"
BACK = {"act": "back"}
PROOF = """
## Three
scene: partition?shift=0&radius=0.1

### Lemma
Rows can slide.

### Proof
1. Slide them.
   set: shift=0.5
2. Look at the gaps,

   $$a \\\\ b$$
   set: mode=proof
   light: gaps

### Theorem (two)
So.
"""


def sample(name):
    return read((FILES / f"{name}.md").read_text("utf-8"))


@pytest.mark.parametrize("name", [path.stem for path in sorted(FILES.glob("*.md"))])
def test_ordinary_markdown_opens_and_is_saved_whole(name):
    assert sample(name).steps and problems(sample(name)) == []
    assert read(write(sample(name))) == sample(name)


def test_comments_and_no_break_spaces_project_nothing():
    (kept,) = article.chapters(sample("commented-step"), ())
    assert "Shown" in kept.question and "Not to be" not in kept.question
    first, _ = sample("nbsp-headings").steps
    assert (first.ask, first.answer, first.notes) == ("How many?", "Three.", "Private remark.")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("You win $5 on heads ($p = 1/2$). A toss costs $1-$2, or $5-$10.", [("p = 1/2", False)]),
        (r"so $$a$$ and \[b\\[2pt]c\] or \(d\)", [("a", True), (r"b\\[2pt]c", True), ("d", False)]),
        (r"$2 np$ $\text{if $x$}$", [("2 np", False), (r"\text{if $x$}", False)]),
        ("> $$\n> a\n> $$", [("a", True)]),
        (r"\begin{align}a\end{align}", [(r"\begin{align}a\end{align}", True)]),
        ("`$a$` \\$b\\$ <!-- $c$ --> $2^d$, $2 d$", [("2^d", False), ("2 d", False)]),
    ],
)
def test_what_is_a_formula(text, found):
    assert [(each.latex, each.display) for each in formulas(text)] == found


def test_a_tables_cell_keeps_its_bars():
    assert rendered("| a | b |\n|-|-|\n| $P(A|B)$ | c |").count("<td>") == 2
    assert "P(A|B)" in rendered("| a |\n|-|\n| $P(A|B)$ |")


def test_a_macro_holds_for_the_file_and_only_its_users_carry_it():
    text = "\\newcommand{\\R}[1]{\\E#1}\n## A\n$\\def\\E{x}$\n## B\n$\\R y$ $z$"
    intro = frame("lecture", {}, opening(text), NEXT).intro
    assert re.findall('data-macros="(.*?)"', intro) == [r"\gdef\R#1{\E#1}\gdef\E{x}"]


@pytest.mark.parametrize(
    "heading", ["**Answer**", "Answer <!-- c -->", "Solution", "Speaker notes"]
)
def test_what_is_meant_to_be_kept_back_is_never_projected(heading):
    (step,) = read(f"## A\nQ\n### {heading}\nsecret").steps
    assert (step.ask, step.text, step.answer + step.notes) == ("Q", "", "secret")


def test_a_heading_within_an_answer_is_saved_whole():
    lecture = read("\\providecommand{\\R}{\nx}\n## A\nQ\n### Answer\nA\n### Proof\np")
    assert read(write(lecture)) == lecture and len(lecture.steps) == 1


def test_in_version_one_loose_words_stay_in_the_question():
    (step,) = read("---\nversion: 1\n---\n## A\nLook.\n### Ask\nHow many?").steps
    assert (step.ask, step.text) == ("Look.\nHow many?", "")


def test_back_from_an_answer_keeps_what_the_lines_set():
    text = (
        "## A\nscene: partition\nreveal: shift=0.1\n### Proof\nx\nset: shift=0.3\nset: radius=0.2"
    )
    page = page_at("lecture", opening(text), NEXT, NEXT, BACK)
    assert (page.shift, page.radius) == (0.3, 0.2)


def test_statements_keep_their_own_numbers():
    written = ["Lemma 1", "Lemma", "Theorem A", "Theorem 4.7a", "Claim: so", "Lemma Of two"]
    (chapter,) = article.chapters(read("## A\n### " + "\n### ".join(written)), ())
    assert [each.heading for each in chapter.paragraphs] == [
        *("Lemma 1", "Lemma 2", "Theorem A", "Theorem 4.7a", "Claim 3: so", "Lemma 4 Of two")
    ]


def test_double_braces_in_a_formula_may_be_latex():
    assert "2^{d}" in frame("lecture", {}, opening("## A\n$2^{{d}}$")).intro
    assert "2^{10}" in frame("lecture", {}, opening("## A\nscene: costs\n$2^{{d}}$")).intro


def test_each_line_moves_the_picture_and_back_undoes_it():
    dragged = {"set": {"radius": "0.2"}}

    def after(*moves):
        page = page_at("lecture", opening(PROOF), dragged, *moves)
        return len(page.view().part(Lesson).paragraphs), page.shift, page.mode, page.radius

    assert after() == after(NEXT, NEXT, BACK, BACK) == (1, 0, "explore", 0.2)
    assert after(NEXT) == after(NEXT, NEXT, BACK) == (2, 0.5, "explore", 0.2)
    assert after(NEXT, NEXT) == after(NEXT, NEXT, NEXT, BACK) == (4, 0.5, "proof", 0.2)
    assert "Predict" not in page_at("lecture", opening(PROOF)).view().verdict


def test_statements_are_numbered_and_the_article_is_sent_once():
    sent = frame("lecture", {"view": "read"}, opening(PROOF))
    whole = sent.parts[Article.module]
    headings = [(each.heading, each.anchor) for each in whole.chapters[0].paragraphs if each.anchor]
    assert headings == [("Lemma 1", "lemma-1"), ("Theorem 2 (two)", "theorem-2")]
    assert (
        not frame("lecture", {**sent.values, "has": whole.edition}).parts[Article.module].chapters
    )


def test_the_paper_has_every_result_with_its_proof():
    chapters = page_at("paper").view().part(Article).chapters
    proved = {
        each.anchor: any(line.kind == "proof" for line in chapter.paragraphs)
        for chapter in chapters
        for each in chapter.paragraphs
        if each.anchor
    }
    theorems = [
        f"theorem-{n}" for n in ("3-2", "4-4", "4-6", "4-7", "5-6", "5-7", "5-8", "5-11", "5-12")
    ]
    lemmas = [f"lemma-{n}" for n in ("3-5", "3-6", "3-7", "4-8", "5-13")]
    definitions = [f"definition-{n}" for n in ("3-1", "4-1", "4-2", "4-3")]
    assert proved == dict.fromkeys(theorems + lemmas, True) | dict.fromkeys(definitions, False)


def test_the_paper_plays_to_its_end_and_can_be_edited():
    values = {"view": "steps"}
    while values.get("step") != "end":
        sent = frame("paper", values, NEXT)
        assert sent.notices == []
        values |= sent.values
    assert page_at("editor", {"act": "copy-paper"}).lecture == shelf.built_in("paper")


@pytest.mark.parametrize(
    ("link", "right"),
    [("rounding", 1), ("rounding&bias=0.6", 2), ("why", 1), ("why&radius=0.4&point=worst", None)],
)
def test_a_choice_is_judged_against_the_picture_as_it_is(link, right):
    page = page_at(f"learn?step={link}", {"act": "reveal"})
    count = next(r.value for r in page.view().readouts if r.name == page.current.judge)
    states = [option.state for option in page.view().part(Lesson).options]
    assert page.current.choices[states.index("right")].value == str(count)
    assert right in (None, states.index("right") + 1)


@pytest.mark.parametrize(
    ("typed", "right"), [("0.475", True), ("47,5 %", True), ("19/40", True), ("0.5", False)]
)
def test_a_number_is_checked(typed, right):
    assert page_at("learn?step=share", {"act": "guess", "with": typed}).reveal == right


def test_a_state_to_reach_is_checked():
    assert not page_at("learn?step=bricks&shift=0.1").view().verdict.startswith("✓")
    assert page_at("learn?step=bricks&shift=0.4").view().verdict.startswith("✓ It meets 3")


def test_only_small_images_in_the_files_own_folder_are_shown(tmp_path):
    (tmp_path / "talk").mkdir()
    for name, size in {"talk/a b.png": 9, "talk/big.png": 2_000_001, "outside.png": 9}.items():
        (tmp_path / name).write_bytes(bytes(size))
    lecture = read(
        "## A\n![](<a b.png>) ![](big.png) ![](../outside.png) ![](http://127.0.0.1/a.png)"
    )
    assert list(shelf.images(tmp_path / "talk" / "talk.md", lecture)) == ["a b.png"]
    assert len(article.review(lecture, "", ["a b.png"]).problems) == 3


def test_a_link_leaves_comments_out_and_keeps_every_click():
    own = read(
        "<!-- secret -->\n## Step\n### Proof\nOne\n<!-- secret\n\nsecret -->\nSentence.\n\nTwo.\n"
        "### Ask\nWhy? <!-- secret -->\n- [x] So <!-- secret -->\n### Answer\n`<!-- code -->`\n"
    )
    public = unpacked(packed(own))
    assert "secret" in write(own) and "secret" not in write(public)
    assert "<!-- code -->" in write(public)
    assert last_line(public.steps[0].text) == last_line(own.steps[0].text) == 2


def test_a_comment_in_a_title_is_private_too_and_old_links_find_its_step():
    own = read("# Talk <!-- secret -->\n## One\nWords.\n## Two <!-- secret -->\nWords.")
    public = unpacked(packed(own))
    assert "secret" in write(own) and "secret" not in write(public)
    assert own.ids == public.ids == ["one", "two", "end"]
    assert own.find("two-secret") == 1


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("[$x$](https://example.org/?$top=1$b)", "https://example.org/?$top=1$b"),
        ("<https://example.org/a$b$c> $x$", "https://example.org/a$b$c"),
        (r"[a](https://example.org/A_\(b\))$x$", "https://example.org/A_(b)"),
    ],
)
def test_an_address_holds_no_formula(typed, address):
    assert f'href="{address}"' in rendered(typed)
    assert [each.latex for each in formulas(typed)] == ["x"]
