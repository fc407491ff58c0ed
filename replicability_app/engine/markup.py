"""Markdown as HTML, with its formulas marked for the browser to set. Raw HTML stays text."""

import html
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from replicability_app.engine import formulas

# In one text. One long link or macro, used again and again, would swell it a thousandfold.
MAX_REPEATED_CHARACTERS = 200_000
IMAGE_NAME = re.compile(r"(?:\./)?((?:\w[\w .-]*/)*\w[\w .-]*\.(?i:png|jpe?g|gif|webp|svg))")
_GAP = "\ue001"  # on both sides of a formula's number, while Markdown is read
_NUMBERED = re.compile(rf"{_GAP}(\d+){_GAP}")


@lru_cache(maxsize=1024)
def rendered(source: str, inline: bool = False) -> str:
    """A macro holds for the whole text."""
    source, spans = source.replace(_GAP, ""), dict[str, str]()
    macros, room = formulas.macros_in(source), MAX_REPEATED_CHARACTERS

    def set_aside(formula: formulas.Formula) -> str:
        nonlocal room
        if not formula.latex:
            return ""
        used = formulas.needed(formula.latex, macros) if room > 0 else ""
        room -= len(used)
        kind = "display" if formula.display else "inline"
        given = f' data-macros="{html.escape(used)}"' if used else ""
        number = str(len(spans))
        spans[number] = f'<span data-latex="{kind}"{given}>{html.escape(formula.latex)}</span>'
        return f"{_GAP}{number}{_GAP}"

    render = _parser().renderInline if inline else _parser().render
    return str(render(formulas.replaced(source, set_aside), {"spans": spans}))


def image_sources(source: str) -> list[str]:
    tokens = _parser().parse(formulas.comments_blanked(source)) if "![" in source else []
    inner = (child for block in tokens for child in block.children or ())
    return [_source_of(token) for token in inner if token.type == "image"]


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    parser.core.ruler.push("finish", _finish)
    parser.add_render_rule("text", _text)
    parser.add_render_rule("code_block", _text_block)
    parser.add_render_rule("image", _image)
    return parser


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Short rows are padded, so a text's tables end once they have a cell for each character."""
    if not table(state, start, end, True):
        return False
    columns = len(re.findall("-+", state.src[state.bMarks[start + 1] : state.eMarks[start + 1]]))
    room = state.env.setdefault("cells", len(state.src))
    if not silent:
        table(state, start, min(end, start + 2 + max(room // columns, 0)), False)
        state.env["cells"] = room - columns * (state.line - start - 1)
    return True


def _finish(state: StateCore) -> None:
    room = MAX_REPEATED_CHARACTERS
    for block in state.tokens:
        if block.nesting == 1 and not block.level:
            block.attrs["dir"] = "auto"
        for token in block.children or ():
            room -= sum(len(str(value)) for value in token.attrs.values())
            if room < 0:
                token.attrs = {}


def _text(_: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    words = html.escape(tokens[index].content, quote=False)
    return _NUMBERED.sub(lambda found: env["spans"].get(found[1], ""), words)


def _text_block(_: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    return f"<pre><code>{_text(_, tokens, index, options, env)}</code></pre>"


def _source_of(token: Token) -> str:
    return str(_parser().normalizeLinkText(str(token.attrs.get("src", ""))))


def _image(_: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """Only a file beside the lecture's own can be shown. Of any other, its words are."""
    words = html.escape(_NUMBERED.sub("", tokens[index].content))
    name = IMAGE_NAME.fullmatch(_source_of(tokens[index]))
    return f'<img data-file="{html.escape(name[1])}" alt="{words}">' if name else words
