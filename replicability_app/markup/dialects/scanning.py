"""Which lines are code, which open or close a block, and what is a comment.

markdown-it walks the quotations, lists and fences, and calls the two rules here for all else. The
plugins for `:::` do not serve: they end a block at the first `:::` of one that is nested in it.
"""

import re
from bisect import bisect_left
from dataclasses import dataclass, field, replace
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, fence

from replicability_app.markup.dialects import comments
from replicability_app.markup.dialects.comments import Comment
from replicability_app.markup.dialects.names import kind_named
from replicability_app.markup.lines import Kind, Line, Problem

_OPENING = re.compile(
    r"""(?P<colons>:{3,})\s*[^:\s].*
      | (?P<ticks>`{3,}|~{3,})\s*\{(?P<directive>[\w:-]+)\}.*
      | <(?P<tag>details|v-clicks?)\b[^<>]*>
      | \\begin\{(?P<environment>\w+)\}.*""",
    re.VERBOSE,
)
# What may share a line with a block's words: "<details><summary>", or "so. \end{proof}".
_FIRST_ON_LINE = re.compile(
    r"\s*(?:<(?:details|v-clicks?)\b[^<>]*>|\\begin\{(\w+)\}(?:\[[^\]]*\])?(?:\s*\\label\{.*?\})?)"
)
_LAST_ON_LINE = re.compile(r"(?:</(?:details|v-clicks?)>|\\end\{(\w+)\})\s*$")
_CUT = "\0"


@dataclass
class Scan:
    """In a file of version 1 or 2, which is `old`, only `:::` opens a block."""

    old: bool
    numbers: list[int] = field(default_factory=list)  # of each row's line in the file
    lines: list[Line] = field(default_factory=list)  # without the comments
    comments: list[Comment] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    kinds: dict[int, Kind] = field(default_factory=dict)  # by row
    cuts: list[tuple[int, int]] = field(default_factory=list)
    closings: list[str] = field(default_factory=list)  # a pattern for each block that is open
    in_display: bool = False


def scanned(text: str, first: int, *, old: bool = False) -> Scan:
    """`first` is the number of the text's first line."""
    scan, rows = Scan(old), list[str]()
    for number, typed in enumerate(text.split("\n"), first):
        rows += (pieces := [typed] if old else _with_marks_apart(typed))
        scan.numbers += [number] * len(pieces)
    characters = list(text := "\n".join(rows))
    _scanner().parse(text + "\n", {"scan": scan})
    for start, end in scan.cuts:
        characters[start:end] = [f"{_CUT}\n" if each == "\n" else _CUT for each in text[start:end]]
    for row, words in enumerate("".join(characters).split("\n")):
        line = Line(scan.numbers[row], words, scan.kinds.get(row, "text"))
        if _CUT in words:
            line = replace(line, text=re.sub(f"^{_CUT}[{_CUT} ]*|{_CUT}", "", words))
        if line.kind == "code" and scan.lines[-1].number == line.number:
            scan.lines[-1] = replace(scan.lines[-1], text=scan.lines[-1].text + words)
        elif line.text.strip() or _CUT not in words:  # or the paragraph around it would break
            scan.lines.append(line)
    return scan


def _with_marks_apart(line: str) -> list[str]:
    first, last = _FIRST_ON_LINE.match(line), _LAST_ON_LINE.search(line)
    start = first.end() if first and (not first[1] or _is_block(first[1])) else 0
    end = last.start() if last and (not last[1] or _is_block(last[1])) else len(line)
    end = end if line[start:end].strip(" >") or start else len(line)
    return [piece for piece in (line[:start], line[start:end], line[end:]) if piece] or [line]


def _is_block(environment: str) -> bool:
    return kind_named(environment) not in ("", "math")


@cache
def _scanner() -> MarkdownIt:
    parser = MarkdownIt("zero", {"maxNesting": 100}).enable(["blockquote", "list", "fence"])
    parser.disable(["inline", "text_join"])
    parser.block.ruler.at("fence", _block_or_code, {"alt": ["blockquote", "list"]})
    parser.block.ruler.at("paragraph", _line_of_text)
    return parser


def _block_or_code(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Take a whole fence of code. Only note a block's line, which may still have comments."""
    if silent:
        return fence(state, start, end, True)
    scan: Scan = state.env["scan"]
    text = state.src[state.bMarks[start] + state.tShift[start] : state.eMarks[start]].strip()
    text = re.sub(r"<!--.*?-->$", "", text).rstrip()
    opening = _OPENING.fullmatch(text)
    if scan.closings and re.fullmatch(scan.closings[-1], text):
        scan.closings.pop()
        scan.kinds[start] = "close"
    elif opening and (opening["colons"] or not scan.old) and (closing := _closing_of(opening)):
        scan.closings.append(closing)
        scan.kinds[start] = "open"
    elif fence(state, start, end, False):
        if state.line == state.lineMax and state.tokens[-1].content.count("\n") == end - start - 1:
            scan.problems.append(Problem(scan.numbers[start], "this code is never closed"))
            scan.cuts.append((state.bMarks[start], state.eMarks[start]))
            state.line = start + 1  # or all the notes below would be shown as code
        else:
            scan.kinds |= dict.fromkeys(range(start, state.line), "code")
            scan.kinds[start] = "fence"
        return True
    return False


def _closing_of(opening: re.Match[str]) -> str:
    if tag := opening["tag"]:
        return f"</{tag}>"
    if name := opening["environment"]:
        return rf"\\end\{{{name}\}}" if _is_block(name) else ""
    if ticks := opening["ticks"]:
        return f"{ticks}+" if kind_named(opening["directive"]) else ""
    return ":{3,}"


def _line_of_text(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Take a line, and the further ones that a comment on it runs into."""
    scan: Scan = state.env["scan"]
    source, row = state.src, start
    position = state.bMarks[start] + state.tShift[start]
    position += scan.kinds.get(start) == "open"  # its "<details" begins no comment
    scan.in_display = scan.in_display and not state.isEmpty(start - 1)
    while (found := comments.MARKS.search(source, position)) and not found["end_of_line"]:
        position = found.end()
        if found.lastgroup in ("dollars", "display", "after_display"):
            scan.in_display = not scan.in_display if found["dollars"] else bool(found["display"])
        elif scan.in_display and found[0].startswith("%"):  # LaTeX's own comment
            position += len(re.split(r"\$\$|\\\]", source[position : state.eMarks[row]])[0])
            scan.cuts.append((found.start(), position))
        elif cut := comments.begun_by(found, scan.numbers[row], scan.problems, old=scan.old):
            comment, position = cut
            scan.comments.append(comment)
            scan.cuts.append((found.start(), position))
        row = bisect_left(state.eMarks, position, hi=len(state.eMarks) - 1)
    state.line = row + 1
    return True
