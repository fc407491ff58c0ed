"""Markdown as users of other slide tools write it."""

import re
from pathlib import Path

import pytest

from replicability_app.markup.dialects.names import KINDS, kind_named
from replicability_app.markup.html import plain
from tests.markup.test_formulas import formulas
from tests.teaching.lectures import deck, problems, shown, steps, words

FILES = Path(__file__).parents[1] / "data" / "other_tools"
SIX, SEVEN = "Each face has chance 1/6.", "A seven has chance 1/6 too."
QUIZ = (
    "How likely is a seven?",
    "Roll two fair dice.",
    "It is 1/6. Do not tell them until they vote.",
)


def sample(name):
    return (FILES / f"{name}.md").read_text("utf-8")


def outline(text):
    return [(plain(step.title), words(step), plain(step.notes)) for step in steps(text)]


@pytest.mark.parametrize(
    ("name", "expected", "reported"),
    [
        ("reveal-note", [QUIZ, ("And an eleven?", "", "It is 1/18.")], []),
        ("hackmd-spoiler", [("One die", "How likely is a six?", "")], []),
        ("marp-rules", [("Dice", "", ""), ("One die", SIX, ""), ("Two dice", SEVEN, "")], []),
        ("slidev-slide-matter", [("One die", SIX, ""), ("Two dice", SEVEN, "")], [10]),
        ("jupytext-version", [("One die", SIX, "")], []),
        ("pandoc-dots", [("One die", SIX, "")], []),
        (
            "notes-swallow",
            [
                *[("Part one", "", ""), ("One die", SIX, "Go slowly.")],
                *[("Part two", "Now we roll two dice.", ""), ("Two dice", SEVEN, "")],
            ],
            [],
        ),
        (
            "quarto-notes",
            [
                QUIZ,
                (
                    "A bound",
                    r"Remember The union bound needs no independence. "
                    r"P(A \cup B) \le P(A) + P(B) \tag{1} See (1).",
                    "",
                ),
            ],
            [6],
        ),
        (
            "obsidian-callout",
            [
                (
                    "Variance",
                    r"Theorem 1 (Variance of a mean) \operatorname{Var} \bar X = p(1-p)/n It is "
                    "small for large n, see Chebyshev. It is zero. A remark.1 Chebyshev",
                    "",
                )
            ],
            [9, 9, 15],
        ),
        (
            "myst-directives",
            [
                (
                    "The mean settles",
                    r"Theorem 1 (Weak law) For independent tosses, \bar X_n \to p in probability. "
                    r"\operatorname{Var} \bar X_n = p(1-p)/n \tag{1} Use (1) with n = 100.",
                    "",
                )
            ],
            [],
        ),
    ],
)
def test_a_file_has_its_slides_its_notes_and_its_problems(name, expected, reported):
    assert outline(sample(name)) == expected
    assert [int(re.match(r"line (\d+)", each)[1]) for each in problems(sample(name))] == reported


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("github-math", ["p(1-p)", r"\frac{p(1-p)}{n}"]),
        ("quote-in-list", ["v = p(1-p)"]),
        (
            "spaced-dollars",
            [r"A = \{1, 2\}", "p*q*r", "x_1", r"\$5", "2 ab", "3 or 4", r"5\%", "x"],
        ),
    ],
)
def test_every_formula_is_whole(name, expected):
    assert [latex for latex, _ in formulas(shown(steps(sample(name))[0]))] == expected


def test_a_callout_is_a_box_and_a_pause_waits():
    step = steps(sample("quarto-notes"))[1]
    assert [(each.kind, each.line) for each in step.paragraphs] == [
        ("callout", 0),
        *[("prose", 1)] * 2,
    ]
    assert "<s>It is zero.</s>" in shown(steps(sample("obsidian-callout"))[0])


@pytest.mark.parametrize(
    "block",
    [
        ":::spoiler Answer\nSix.\n:::",
        "<details>\n<summary>Answer</summary>\n\nSix.\n</details>",
        "<details><summary>Solution</summary>\nSix.\n</details>",
        "```{dropdown}\nSix.\n```",
        "```{admonition} Solution\n:class: dropdown\nSix.\n```",
        '::: {.callout-note collapse="true"}\n## Answer\nSix.\n:::',
        "> [!answer]- Answer\n> Six.",
        "\\begin{solution}\nSix.\n\\end{solution}",
        ":::spoiler\nSix.",
        "<details><summary>Answer</summary>Six.</details>",
        "```{note}\n---\nclass: dropdown\ntitle: Answer\n---\nSix.\n```",
        "```{solution-start} one\n```\nSix.\n```{solution-end}\n```",
        "::: panel-tabset\n## Solution\nSix.\n:::",
        '+++ {"tags": ["hide-cell"]}\nSix.\n+++',
    ],
)
def test_what_is_folded_away_is_the_answer(block):
    asked, revealed, after, _ = deck(f"## A\nHow many?\n\n{block}\n\n## B").clicks
    assert (words(asked), asked.answer, plain(revealed.answer.html)) == ("How many?", None, "Six.")
    assert after.step == "b"


@pytest.mark.parametrize(
    ("text", "clicks"),
    [
        ("::: incremental\n- a\n- b\n:::", ["", "a", "a b"]),
        ("<v-clicks>\n\n1. a\n2. b\n\n</v-clicks>", ["", "a", "a b"]),
        ("A\n\n::: {.fragment}\nB\n:::", ["A", "A B"]),
        ("A\n\n\\pause\nB", ["A", "A B"]),
        ("::: proof\nA\n\nB\n:::\nC", ["", "Proof A", "Proof A B C"]),
    ],
)
def test_pauses(text, clicks):
    assert [*map(words, deck(f"## T\n{text}").clicks[:-1])] == clicks


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "# A\n## Sub\n\n---\n\nWords\n\n---\n### C\n\n---\n",
            [("A", "Sub"), ("", "Words"), ("C", "")],
        ),
        ("## A\nWords\n---\n## B\n\n--\n\n## C", [("A", "Words"), ("B", ""), ("C", "")]),
        (
            "---\nformat: revealjs\n---\n# P\n## A\nx\n\n---\n\ny\n# Q",
            [("P", ""), ("A", "x"), ("", "y"), ("Q", "")],
        ),
        ("## A\nscene: costs\n\nx\n\n---\n\ny\n\n---\n\n## B", [("A", "x y"), ("B", "")]),
        ("## A\na\n\n---\n\nb\n\n## B\nc", [("A", "a"), ("", "b"), ("B", "c")]),
        ("---\nhide: true\n---\n# A\n\n---\n\n# B", [("B", "")]),
        ("## A\nQ\n\n---\n\n### Answer\nx", [("A", "Q")]),
        ("## A\n```\n## no\n---\n```", [("A", "## no ---")]),
        ('## A\n## B {visibility="hidden"}\nx\n### y\n## C', [("A", ""), ("C", "")]),
        ("# A\n\n---\nhide: true\n---\n\n# B\nx\n\n---\n\n# C", [("A", ""), ("C", "")]),
        (
            "---\ntitle: Talk 3: coins\n---\nHello.\n## Take-home",
            [("Talk 3: coins", "Hello."), ("Take-home", "")],
        ),
    ],
)
def test_where_slides_begin(text, expected):
    assert [(title, said) for title, said, _ in outline(text)] == expected


def test_each_kind_of_block_is_read_back_as_itself():
    assert all(kind_named(kind) == kind for kind in {*KINDS.values()} - {"answer-to-come"})


def test_latex_s_own_blocks_have_their_titles_and_labels():
    text = "## A\n\\begin{theorem}[Big]\\label{t} So. \\end{theorem}\n"
    text += "\\begin{proof}\nSee \\ref{t}. \\end{proof}"
    assert words(steps(text)[0]) == "Theorem 1 (Big) So. Proof See Theorem 1." and not problems(
        text
    )


def test_a_footnote_may_be_defined_below_the_last_notes():
    assert outline("## A\nSo.[^1]\n### Notes\nMine.\n\n[^1]: Why.") == [("A", "So.1 Why.", "Mine.")]


def test_a_block_within_a_formula_is_no_fault():
    assert steps("## A\n```{math}\nx\n::: tip\ny\n:::")


def test_in_marp_a_comment_is_a_note():
    text = "---\nmarp: true\n---\n# A\n<!-- _class: lead -->\n<!-- Go slowly. -->\n\n---\n# B"
    assert outline(text) == [("A", "", "Go slowly."), ("B", "", "")]
    assert problems(text) == ["line 5: “_class: lead” is not used"]


@pytest.mark.parametrize(
    ("markup", "left"),
    [
        ('<span style="color: red">red</span>', "red"),
        ("[*red*]{.alert}", "red"),
        ("{{< video a.mp4 >}}", ""),
        ("{doc}`other`", "other"),
        ("\\textbf{bold}", "bold"),
        ("::right::", ""),
        ("\\alert<2>{loud}", "loud"),
        ("<<< @/snippets/a.ts", ""),
        ("![a coin](a.png =300x)", "a coin"),
        ('    <img\n  @click="go" />', ""),
        ("A[^lost]", "A"),
        ("```{figure} a.png\nCaption\n```", ""),
        ("```mermaid\ngraph\n```", ""),
        ("::: {.columns}\nBeside\n:::", "Beside"),
        ("::: unheard-of\nWords\n:::", ""),
        ("<style>\np {}\n</style>", ""),
        ("```\nnever closed", "never closed"),
        ("Note: perhaps private", ""),
        ("% perhaps private", ""),
    ],
)
def test_what_is_not_supported_is_reported_with_its_line_and_never_shown_raw(markup, left):
    text = f"<!--\n-->\n## A\n\n{markup}\n"
    assert [*map(words, steps(text))] == [left]
    assert [each[:7] for each in problems(text)] == ["line 5:"]


def test_what_only_looks_like_markup_stays():
    text = "If a<b and c>d, a == b == c, [[0,1]] or List<T>, 5\n% of a@eq-b.org, `<!-- x -->`"
    assert words(steps(f"## A\n{text}")[0]) == " ".join(text.replace("`", "").split())
