"""What is a formula, and what a label leads to."""

import html
import re

import pytest

from replicability_app.markup.html import rendered
from tests.teaching.lectures import problems, shown, steps


def formulas(markup):
    found = re.findall(r'<span data-latex="(\w+)">(.*?)</span>', markup, re.DOTALL)
    return [(html.unescape(latex), kind == "display") for kind, latex in found]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("You win $5 on heads ($p = 1/2$). A toss costs $1-$2, or $5-$10.", [("p = 1/2", False)]),
        ("From 5$ to 10$, in $ terms, and $x$, or $ 5 to $ 6.", [("x", False)]),
        (r"so $$a$$ and \[b\\[2pt]c\] or \(d\)", [("a", True), (r"b\\[2pt]c", True), ("d", False)]),
        (r"$2 np$ $\text{if $x$}$", [("2 np", False), (r"\text{if $x$}", False)]),
        (r"$\text{a}$ and $\text{b}$", [(r"\text{a}", False), (r"\text{b}", False)]),
        ("> $$\n> a\n> $$", [("a", True)]),
        (
            "So\n$$\na\n- b\n\n=\nc\n$$, and\n\\[\nd\n+ e\n\\]",
            [("a\n- b\n\n=\nc", True), ("d\n+ e", True)],
        ),
        (r"\begin{align}a\end{align}", [(r"\begin{align}a\end{align}", True)]),
        (r"So \begin{gather}a\end{gather}.", [(r"\begin{gather}a\end{gather}", True)]),
        ("`$a$` \\$b\\$ $2^d$, $2 d$", [("2^d", False), ("2 d", False)]),
        ("$`a*b`$\n```math\nc\n```", [("a*b", False), ("c", True)]),
        ("| a | b |\n|-|-|\n| $P(A|B)$ | $\\|c\\|$ |", [("P(A|B)", False), (r"\|c\|", False)]),
        ("| $5 | $10 |\n|-|-|\n|$a$|$b$|", [("a", False), ("b", False)]),
    ],
)
def test_what_is_a_formula(text, found):
    assert formulas(rendered(text)) == found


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
    assert formulas(rendered(typed)) == [("x", False)]


LABELLED = r"""
## Ahead
\eqref{b}, $\eqref{c}$, @eq-a, {eq}`own`, [this](#lemma-1), @thm-big, @sec-here
and $x \le \eqref{b}$.

## Here {#sec-here}
$$a$$ {#eq-a}

\begin{align}
b \label{b} \\
plain \\
c \label{c}
\end{align}

$$d \tag{*} \label{own}$$

### Lemma
Small.

::: {#thm-big}
## Large numbers
Big.
:::
"""


def test_what_is_labelled_is_numbered_and_references_lead_there():
    ahead, here = steps(LABELLED)
    assert re.findall('href="#(.*?)" data-reference>(.*?)<', shown(ahead)) == [
        *[("equation-2", "(2)"), ("equation-3", "(3)"), ("equation-1", "(1)")],
        *[("equation--", "(*)"), ("lemma-1", "this"), ("theorem-2", "Theorem 2"), ("here", "Here")],
    ]
    assert formulas(shown(ahead)) == [(r"x \le \text{(2)}", False)]
    assert [" ".join(latex.split()) for latex, _ in formulas(shown(here))] == [
        r"a \tag{1}",
        r"\begin{align*} b \tag{2}\\ plain \\ c \tag{3}\end{align*}",
        r"d \tag{*}",
    ]
    assert "Theorem 2 (Large numbers)" in shown(here) and problems(LABELLED) == []


def test_a_reference_to_nothing_is_reported():
    told = problems("## A\nSee\n\\eqref{x} and\n[that](#lemma-9), or a [list](#list).")
    assert told == ["line 3: nothing has the label “x”", "line 4: nothing has the label “lemma-9”"]
