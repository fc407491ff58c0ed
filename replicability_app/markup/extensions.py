"""Markup within a paragraph that other tools add: references, and what is not supported here."""

import re

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.common.html_re import close_tag, open_tag
from markdown_it.rules_block import StateBlock, code
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from replicability_app.markup.citations import citations_plugin

_QUARTO = r"(?i:eq|thm|lem|cor|prp|cnj|def|exm|exr|sec|fig|tbl)-[\w-]*\w"
LATEX_REFERENCE = re.compile(r"\\(?:eq|c|C|auto)?ref\{([^{}]+)\}")
_REFERENCE = re.compile(rf"{LATEX_REFERENCE.pattern}|\[-?@({_QUARTO})\]|(?<!\w)@({_QUARTO})")
_INLINE_TAGS = "a|audio|b|big|code|em|font|i|img|kbd|mark|pre|s|small|span|strong|sub|sup|u|video"
_TAGS = "|".join([*block_names, _INLINE_TAGS, r"\w+-[\w-]+"])
_LATEX_AROUND_WORDS = "emph|text(?:bf|it|tt)|underline|alert|only|onslide|uncover|visible"
# Of each, only the words in its group are shown.
_UNSUPPORTED = re.compile(
    "|".join(
        [
            # An HTML tag, but not "a<b and c>d" or "List<T>"
            rf"(?=<(?:{_TAGS})(?:>|(?<=\w\w)\s)|</|<\w+\s+[\w-]+=|<[^<>]*(?:=\"|/>))"
            rf"(?:{open_tag}|{close_tag})",
            r"<[A-Za-z][\w-]*\s[^<>]*[@#][^<>]*=\"[^<>]*>",  # <a @click="go">
            r"!\[\[[^\[\]]+\]\]",  # ![[picture.png]]
            r"!\[([^\[\]]*)\]\(\S+ =\d*x\d*\)",  # ![words](picture.png =300x)
            r"\[\[(?=[^\W\d]{2}|#)(?:[^\[\]|]*\|)?([^\[\]]+)\]\]",  # [[Page|words]]
            r"==(?=\S)(.+?)(?<=\S)==",  # ==words==
            r"\[([^\[\]]*)\]\{(?=[.#]|[\w-]+=)[^{}]*\}",  # [words]{.class}
            r"(?<=[)`*])\{(?=[.#]|[\w-]+=)[^{}]*\}",  # ![](picture.png){width=50%}
            r"(?m:(?<=[^$] )(?:\{#[\w-]+[^{}]*\}|\^[a-z\d][\w-]{3,})$)",  # {#tbl-one}, ^block-id
            r"\{\{<.*?>\}\}|\{%.*?%\}",  # {{< video >}}, {% include %}
            r"(?m:^(?:::[\w-]+::|\[(?i:toc)\]|<<< .*|\+[-=:+]{3,}\+)$)",  # ::right::, [TOC], +---+
            rf"\\(?:{_LATEX_AROUND_WORDS})(?:<[^<>]*>)?\{{([^{{}}]*)\}}",  # \alert<2>{words}
            r"\\(?:begin|end|label|[vh]space)\*?\{[^{}]*\}|\\(?:newpage|item|centering|noindent)\b",
        ]
    )
)
_BREAK = re.compile(r"<br\s*/?>\n?")


def extensions_plugin(parser: MarkdownIt, foreign_markup_is_text: bool) -> None:
    parser.use(footnote_plugin, always_match_refs=not foreign_markup_is_text).use(myst_role_plugin)
    parser.inline.ruler.before("other_formulas", "reference", _reference)
    parser.use(citations_plugin)
    if not foreign_markup_is_text:
        parser.use(deflist_plugin).block.ruler.at("code", _code_but_no_html)
        parser.inline.ruler.before("escape", "unsupported", _unsupported)
    parser.core.ruler.push("places", _note_places)


def _code_but_no_html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Tags are often indented, and are then no listing."""
    is_tag = state.src.startswith("<", state.bMarks[start] + state.tShift[start])
    return not is_tag and code(state, start, end, silent)


def _reference(state: StateInline, silent: bool) -> bool:
    if not (found := _REFERENCE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("reference", "", 0).content = found[found.lastindex or 0]
    state.pos = found.end()
    return True


def _unsupported(state: StateInline, silent: bool) -> bool:
    source, end = state.src, state.posMax
    line_break = _BREAK.match(source, state.pos, end)
    if not (found := line_break or _UNSUPPORTED.match(source, state.pos, end)):
        return False
    if not silent:
        state.push("hardbreak" if line_break else "unsupported", "", 0).content = found[0]
        if found.lastindex:
            state.pos, state.posMax = found.span(found.lastindex)
            state.md.inline.tokenize(state)
    state.pos, state.posMax = found.end(), end
    return True


def _note_places(state: StateCore) -> None:
    """Tell each token its row in the text, and whether it stands in a link."""
    row = 0
    for block in state.tokens:
        row = block.meta["row"] = block.map[0] if block.map else row
        linked = False
        for token in block.children or ():
            linked = {"link_open": True, "link_close": False}.get(token.type, linked)
            token.meta |= {"row": row, "linked": linked}
            row += token.type.endswith("break") and not token.content
            row += token.content.count("\n")
