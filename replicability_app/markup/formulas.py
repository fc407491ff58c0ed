"""Formulas as tokens of one type, `formula`. The browser sets them (`web/typeset.js`).

The plugins dollarmath and amsmath find them. The rules here add what those two lack.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from replicability_app.markup.macros import DEFINITION, group_end

_OTHER_DELIMITERS = re.compile(
    r"""\$`(?P<github>[^`]+)`\$
      | \\\((?P<parentheses>.+?)\\\)
      | \$(?P<nested>[^$]*\\text\{[^{}]*\$(?:\\text\{[^{}]*\}|[^{}$]*\$[^{}]*\}|[^$])*?)\$
      | \\\[(?P<brackets>(?:\\.|[^\\])+?)\\\]
      | (?P<environment>\\begin\{(?P<name>(?:align|alignat|equation|gather|multline|eqnarray)\*?)\}
            .*?\\end\{(?P=name)\})""",
    re.VERBOSE | re.DOTALL,
)
# A dollar before a digit or a space is money, if the next one looks like the start of something.
_PRICE = re.compile(r"\$(?=[\d ])(?:\\.|[^$\\])*?(?:\$\d|[\s(]\$(?:[\w\\]| \d))|(?<=\d)\$\W")
_DISPLAY_OR_CODE = re.compile(r"`[^`\n]*`|\$\$|\\.")
_LABEL = re.compile(r"\s*(?:\{#([\w:.-]+)[^{}]*\}|\((eq\w*|\w+[-_:][\w:-]+)\)$)")
_WITH_BAR = re.compile(r"\$(?=[^$\n]*\|)(?:[^\s$|][^$\n]*|\|[^$\n]*)(?<!\s)\$(?!\d)|\\\(.+?\\\)")
BAR = "\ue001"  # stands for a formula's own "|" while tables are cut into cells


def formulas_plugin(parser: MarkdownIt) -> None:
    parser.use(dollarmath_plugin, double_inline=True).use(amsmath_plugin)
    parser.disable("math_block")  # it would run on past a last line such as "$$ {#eq-one}"
    parser.block.ruler.at("paragraph", _paragraph)
    parser.inline.ruler.before("math_inline", "other_formulas", _other_formula)
    parser.core.ruler.before("block", "bars", _hide_bars)
    parser.core.ruler.push("formulas", _unify)


def _hide_bars(state: StateCore) -> None:
    state.src = _WITH_BAR.sub(lambda found: found[0].replace("|", BAR), state.src)


def _paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A display's lines may be blank, or look like a list. The paragraph goes on to its end."""
    paragraph(state, start, end, silent)
    words = state.tokens[-2]
    while closing := open_display(words.content):
        lines = range(state.line, end)
        last = next((n for n in lines if closing in state.getLines(n, n + 1, 0, False)), None)
        if last is None:
            break
        state.line = last + 1
        words.content = state.getLines(start, state.line, state.blkIndent, False).strip()
    return True


def open_display(text: str) -> str:
    """Return the mark that would close the display in which a text ends."""
    closing = ""
    for mark in _DISPLAY_OR_CODE.findall(text):
        if mark == closing:
            closing = ""
        elif not closing:
            closing = {"$$": "$$", "\\[": "\\]"}.get(mark, "")
    return closing


def _other_formula(state: StateInline, silent: bool) -> bool:
    source, start = state.src, state.pos
    if source[start] not in "$\\":
        return False
    if found := _OTHER_DELIMITERS.match(source, start):
        display = found["brackets"] or found["environment"]
        kind, end = "math_inline_double" if display else "math_inline", found.end()
        content = display or found["github"] or found["parentheses"] or found["nested"]
    elif (head := DEFINITION.match(source, start)) and (end := group_end(source, head.end())):
        kind, content = "math_inline", source[start:end]
    elif _PRICE.match(source, start):
        kind, content, end = "text", "$", start + 1
    else:
        return False
    if not silent:
        state.push(kind, "", 0).content = content
    state.pos = end
    return True


def _unify(state: StateCore) -> None:
    for block in state.tokens:
        if block.type == "amsmath" or (block.type == "fence" and block.info.strip() == "math"):
            block.type, block.info = "formula", "display"
        tokens: list[Token] = block.children or []
        for token, after in zip(tokens, [*tokens[1:], None], strict=False):
            if token.type == "math_inline" or token.meta.get("name") == "math":
                token.type, token.info = "formula", "inline"
            elif token.type == "math_inline_double":
                token.type, token.info = "formula", "display"
                if after and after.type == "text" and (label := _LABEL.match(after.content)):
                    token.content += f"\n\\label{{{label[1] or label[2]}}}"
                    after.content = after.content[label.end() :]
