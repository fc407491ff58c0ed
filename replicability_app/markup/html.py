"""Markdown as HTML, with its formulas marked for the browser to set. Raw HTML stays text."""

import html
import re
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from replicability_app.markup.formulas import BAR, formulas_plugin


@lru_cache(maxsize=256)
def rendered(source: str) -> str:
    """Render the app's own words. A lecture's go through a `Document`."""
    return str(_parser().render(source)).replace(BAR, "|")


def plain(markup: str) -> str:
    """Return the words of rendered Markdown."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def formula_html(latex: str, kind: str) -> str:
    return f'<span data-latex="{kind}">{html.escape(latex.strip())}</span>'


def new_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.disable("lheading").use(formulas_plugin)
    parser.core.ruler.push("direction", _let_words_set_the_direction)
    return parser


@cache
def _parser() -> MarkdownIt:
    parser = new_parser().disable("image")
    parser.add_render_rule(
        "formula", lambda _, tokens, i, *rest: formula_html(tokens[i].content, tokens[i].info)
    )
    return parser


def _let_words_set_the_direction(state: StateCore) -> None:
    for block in state.tokens:
        if block.nesting == 1 and not block.level:
            block.attrs["dir"] = "auto"
