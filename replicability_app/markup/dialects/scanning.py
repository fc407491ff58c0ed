"""Which lines are code, which open or close a block, and what is a comment.

markdown-it walks the quotations, lists and fences, and calls the two rules here for all else. The
plugins for `:::` do not serve: they end a block at the first `:::` of one that is nested in it.
"""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, fence

from replicability_app.markup.dialects.names import kind_named
from replicability_app.markup.lines import Kind, Line, Problem

_OPEN = re.compile(
    r"""(?P<marks>:{3,})\s*[^:\s].*
      | (?P<ticks>`{3,}|~{3,})\s*\{(?P<directive>[\w:-]+)\}.*
      | <(?P<tag>details|v-clicks?)\b[^<>]*>.*
      | \\begin\{(?P<environment>\w+)\}.*""",
    re.VERBOSE,
)
_COMMENT = re.compile(
    r"""\\. | (?P<ticks>`+).*?(?<!`)(?P=ticks)(?!`) | (?P<display>\$\$)
      | (?P<marks><!--|%%) | (?P<percent>%)
      | \[(?P<span>[^\[\]]*)\]\{[^{}]*\.(?:notes|hidden|content-hidden)\b[^{}]*\}
      | <(?P<tag>aside|script|style|template(?![^<>]*(?:\#|v-slot))|details|
            \w+(?=[^<>]*(?:class=["']?[^<>"'=]*\bnotes?\b|\shidden\b|display:\s*none)))
        (?=[\s>]|$)[^<>]*>?""",
    re.VERBOSE | re.IGNORECASE,
)
_CLOSINGS = {"<!--": "-->", "%%": "%%"}
_NEXT_STEP = re.compile(r"\n(?:##? |---)|\Z")


class Comment(NamedTuple):
    line: int
    opening: str  # such as "<!--", or '<aside class="notes">'
    words: str


@dataclass
class Scan:
    first: int  # the number of the text's first line
    lines: list[Line] = field(default_factory=list)  # without the comments
    comments: list[Comment] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    kinds: dict[int, Kind] = field(default_factory=dict)  # by row
    cuts: list[tuple[int, int]] = field(default_factory=list)
    closings: list[str] = field(default_factory=list)  # a pattern for each block that is open
    in_display: bool = False


def scanned(text: str, first: int) -> Scan:
    scan = Scan(first)
    _scanner().parse(text + "\n", {"scan": scan})
    characters = list(text)
    for start, end in scan.cuts:
        characters[start:end] = ["\0" + "\n" * (each == "\n") for each in text[start:end]]
    for row, words in enumerate("".join(characters).split("\n")):
        if "\0" in words:
            words = re.sub(r"^\0[\0 ]*|\0", "", words)
            if not words.strip():
                continue  # and the paragraph around it stays whole
        scan.lines.append(Line(first + row, words, scan.kinds.get(row, "text")))
    return scan


@cache
def _scanner() -> MarkdownIt:
    parser = MarkdownIt("zero", {"maxNesting": 100}).enable(["blockquote", "list", "fence"])
    parser.disable(["inline", "text_join"])
    parser.block.ruler.at("fence", _block_or_code, {"alt": ["blockquote", "list"]})
    parser.block.ruler.at("paragraph", _comments)
    return parser


def _block_or_code(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if silent:
        return fence(state, start, end, True)
    scan: Scan = state.env["scan"]
    text = state.src[state.bMarks[start] + state.tShift[start] : state.eMarks[start]].strip()
    text = re.sub(r"\s*<!--.*?-->$", "", text)
    if scan.closings and re.fullmatch(scan.closings[-1], text):
        scan.closings.pop()
        scan.kinds[start] = "close"
    elif (found := _OPEN.fullmatch(text)) and (closing := _closing_of(found)):
        scan.closings.append(closing)
        scan.kinds[start] = "open"
    elif fence(state, start, end, False):
        if state.line == state.lineMax and state.tokens[-1].content.count("\n") == end - start - 1:
            scan.problems.append(Problem(scan.first + start, "this code is never closed"))
            scan.cuts.append((state.bMarks[start], state.eMarks[start]))
            state.line = start + 1  # or all the notes below would be shown as code
        else:
            scan.kinds |= dict.fromkeys(range(start, state.line), "code")
            scan.kinds[start] = "fence"
        return True
    return False


def _closing_of(opening: re.Match[str]) -> str:
    if tag := opening["tag"]:
        return "" if f"</{tag}>" in opening[0] else f"</{tag}>"
    if name := opening["environment"]:
        return rf"\\end\{{{name}\}}" if kind_named(name) not in ("", "math") else ""
    if ticks := opening["ticks"]:
        return f"{ticks}+" if kind_named(opening["directive"]) else ""
    return ":{3,}"


def _comments(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    scan: Scan = state.env["scan"]
    source, row = state.src, start
    position = state.bMarks[start] + state.tShift[start] + (scan.kinds.get(start) == "open")
    scan.in_display &= not state.isEmpty(start - 1)
    while found := _COMMENT.search(source, position, state.eMarks[row]):
        position, line = found.end(), scan.first + row
        scan.in_display ^= bool(found["display"])
        if scan.in_display and found[0].startswith("%"):  # LaTeX's own comment
            position += len(source[position : state.eMarks[row]].partition("$$")[0])
            scan.cuts.append((found.start(), position))
        elif found["span"] is not None or found["marks"] or found["tag"]:
            words_end, position = _end_of(found, scan, line)
            scan.comments.append(Comment(line, found[0], source[found.end() : words_end]))
            scan.cuts.append((found.start(), position))
            row = bisect_left(state.eMarks, position, hi=len(state.eMarks) - 1)
    state.line = row + 1
    return True


def _end_of(opening: re.Match[str], scan: Scan, line: int) -> tuple[int, int]:
    """Return where a comment's words end, and where it does."""
    source, start, depth = opening.string, opening.end(), 1
    if opening["span"] is not None:
        return start, start
    closing = _CLOSINGS.get(opening[0]) or rf"<(/?){opening['tag']}\b[^<>]*>"
    if opening["tag"] and (opening[0].endswith("/>") or opening["tag"] in ("img", "br", "input")):
        return start, start
    for found in re.compile(closing, re.IGNORECASE).finditer(source, start):
        depth += 1 if found.lastindex and not found[1] else -1
        if not depth:
            if opening[0] == "<!--" and "<!--" in source[start : found.start()]:
                scan.problems.append(Problem(line, "this comment runs on through the next one"))
            return found.span()
    scan.problems.append(
        Problem(line, f"“{opening[0]:.40}” is never closed, so what follows is kept back")
    )
    step = _NEXT_STEP.search(source, start) if opening[0] == "%%" else None
    end = min(step.start() if step else len(source), len(source) - 1)
    return end, end
