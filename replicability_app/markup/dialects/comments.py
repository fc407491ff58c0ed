"""What hides words, in a line or across several: comments, and HTML or LaTeX that holds notes."""

import re
from collections.abc import Iterable
from textwrap import dedent
from typing import NamedTuple

from replicability_app.markup.lines import Line, Problem
from replicability_app.markup.macros import group_end

_ROWS = r"\{(?:align|alignat|equation|gather|multline|eqnarray)\*?\}"
# All that a walk along a line must heed. What has no name, such as code, is only stepped over.
MARKS = re.compile(
    rf"""(?P<end_of_line>\n)
      | (?P<dollars>\$\$) | (?P<display>\\\[|\\begin{_ROWS}) | (?P<after_display>\\\]|\\end{_ROWS})
      | (?P<paired><!--|%%|\\iffalse\b) | %
      | (?P<note>\\note(?:<[^<>]*>|\[\w*\])*)(?=\{{)
      | (?P<span>\[[^\[\]\n]*\]\{{[^{{}}]*(?:\.notes|hidden|when-|unless-)[^{{}}]*\}})
      | <(?P<tag>[A-Za-z][\w-]*)
        (?P<attributes>(?:\s+[\w:@.\#-]+(?:=(?:"[^"]*"|'[^']*'|[^\s<>]+))?)*)\s*/?>
      | \\. | (?P<ticks>`+).*?(?<!`)(?P=ticks)(?!`)""",
    re.VERBOSE,
)
_CLOSINGS = {"<!--": "-->", "%%": "%%", r"\iffalse": r"\\fi\b"}
_NOTES = re.compile(
    r"""(?i)^<aside|^\\note|\.notes|class=["']?[^<>"'=]*(?<![\w-])notes?(?![\w-])"""
)
_HIDING = re.compile(r"(?i)\shidden(?![\w-])|display:\s*none|visibility:\s*hidden")
_NEXT_STEP = re.compile(r"\n(?:##? |---)|\Z")
_DIRECTIVE = re.compile(  # of reveal.js or Marp
    r"\s*(\.element|\.slide|_\w+|class|paginate|header|footer|theme|style|background\w*|color"
    r"|headingDivider|size|transition|math|lang):|\s*fit\s*$"
)


class Comment(NamedTuple):
    line: int
    opening: str  # such as "<!--", or '<aside class="notes">'
    words: str

    @property
    def hides_its_slide(self) -> bool:
        return bool(re.match(r"\s*\.slide:.*visibility=\W?hidden", self.words))


def begun_by(
    mark: re.Match[str], line: int, problems: list[Problem], *, old: bool
) -> tuple[Comment, int] | None:
    """Return the comment that one of the `MARKS` begins, if any, and where it ends. In an `old`
    file, only `<!--` can reach beyond its step. Anything else that would is text."""
    source, start, opening = mark.string, mark.end(), " ".join(mark[0].split())
    tag = (mark["tag"] or "").lower()
    hides = _NOTES.search(opening) or _HIDING.search(mark["attributes"] or "")
    unshown = not old and tag in ("script", "style", "details")
    if not (mark["paired"] or mark["note"] or mark["span"] or unshown or (tag and hides)):
        return None
    if mark["span"] or opening.endswith("/>") or tag in ("img", "br", "input"):
        return Comment(line, opening, opening[1:].partition("]")[0] if mark["span"] else ""), start
    step = _NEXT_STEP.search(source, start)
    step_end, ends = step.start() if step else len(source), _ends_of(mark)
    if old and opening != "<!--" and (not ends or ends[0] > step_end):
        return None
    if not ends:
        words = f"“{opening:.40}” is never closed, so what follows is kept back"
        problems.append(Problem(line, words))
        end = min(step_end if opening == "%%" else len(source), len(source) - 1)
        ends = end, end
    elif "<!--" in source[start : ends[0]] if opening == "<!--" else ends[0] > step_end:
        problems.append(Problem(line, f"“{opening:.40}” runs on further than may be meant"))
    return Comment(line, opening, source[start + bool(mark["note"]) : ends[0]]), ends[1]


def _ends_of(mark: re.Match[str]) -> tuple[int, int] | None:
    """Return where a comment's words end, and where it does."""
    if mark["note"]:
        return (end - 1, end) if (end := group_end(mark.string, mark.end())) else None
    closing = _CLOSINGS.get(mark[0]) or rf"(?P<nested><{mark['tag']}\b)|</{mark['tag']}\s*>"
    depth = 1
    for found in re.compile(closing, re.IGNORECASE).finditer(mark.string, mark.end()):
        depth += 1 if found.lastgroup == "nested" else -1
        if not depth:
            return found.span()
    return None


def notes_among(comments: Iterable[Comment], ruled: bool) -> tuple[list[Line], list[Problem]]:
    """Return the speaker's notes, which in Marp and Slidev are comments, and what is not used."""
    notes, problems = list[Line](), []
    for comment in comments:
        line, opening, words = comment
        if (
            opening == "<!--"
            and (ruled or words.lstrip().startswith("."))
            and _DIRECTIVE.match(words)
        ):
            if not comment.hides_its_slide:
                problems.append(Problem(line, f"“{' '.join(words.split()):.40}” is not used"))
        elif (opening == "<!--" and ruled) or _NOTES.search(opening):
            notes += [Line(line, text) for text in [*dedent(words).strip().split("\n"), ""]]
        elif opening not in _CLOSINGS:
            told = f"“{opening:.40}” is not supported, so all that it holds is kept back"
            problems.append(Problem(line, told))
    return notes, problems
