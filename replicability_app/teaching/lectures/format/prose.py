"""Cutting lines into passages: paragraphs, statements, callouts and the lines of proofs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import dedent

from replicability_app.markup.dialects.blocks import PAUSE
from replicability_app.markup.dialects.names import STATEMENTS, section_named
from replicability_app.markup.dialects.openings import Block, block_of
from replicability_app.markup.formulas import open_display
from replicability_app.markup.lines import Line, Lines, joined
from replicability_app.teaching.lectures.format.keys import parse_names, parse_settings
from replicability_app.teaching.lectures.format.lecture import Passage

STATEMENT = re.compile(
    rf"({'|'.join(map(str.capitalize, STATEMENTS))})\b\s*"
    r"((?:\d+|[A-Z])(?:\.\d+)*[a-z]?\b(?<![A-Z][a-z]))?(.*)"
)
MOVE = re.compile(r"\s*(set|light):(.*)")
_ALWAYS_NUMBERED = ("Definition", "Theorem", "Lemma", "Corollary", "Proposition", "Claim")
_ITEM = re.compile(r"(\d+[.)]|[-*+]) +")
# A display belongs to the sentence before it, and so do the words that finish that.
_NEW_PARAGRAPH = re.compile(r"[^\sa-z$\\]|\$(?!\$)")


def passages(lines: Sequence[Line]) -> tuple[Passage, ...]:
    found, paused = list[Passage](), False
    for each in _cut(lines):
        paused |= each.waits
        if each.words or each.heading:
            waits = paused or each.kind == "proof" or bool(each.settings or each.light)
            found.append(
                replace(
                    each,
                    words=_dedented(each.words) if each.kind == "proof" else each.words,
                    waits=waits,
                )
            )
            paused = False
    return tuple(found)


def _cut(lines: Sequence[Line]) -> Iterator[Passage]:
    """An empty passage that `waits` stands for a pause."""
    current, gap = Passage("prose"), False
    around: list[tuple[str, str]] = []  # each open block's kind, and that of the passages before it
    for line in lines:
        move, heading = line.match(MOVE), line.heading if line.level == 3 else None
        clicking = current.kind == "proof" or any(kind == "incremental" for kind, _ in around)
        item = _ITEM.match(line.text) if clicking and line.kind == "text" else None
        begins = item or (gap and line.kind != "code" and _NEW_PARAGRAPH.match(line.text))
        if (move or begins) and open_display(joined(current.words)):
            move = item = begins = None
        gap = line.blank or bool(move)
        if move and move[1] == "set":
            current = replace(current, settings=current.settings + parse_settings(move[2]))
        elif move:
            current = replace(current, light=current.light + parse_names(move[2]))
        elif heading:
            yield current
            title = (replace(line, text=heading.words),)
            current = Passage(_kind_under(heading.words), title, heading.label)
        elif line.kind == "open":
            yield current
            around.append((block_of(line).kind, current.kind))
            current = _opened(block_of(line), line, current.kind)
        elif line.kind == "close" or line.match(re.escape(PAUSE)):
            yield current
            kind = _kind_after(around) if around and line.kind == "close" else current.kind
            current = Passage(kind, waits=line.kind != "close")
        else:
            if begins and current.words:
                yield current
                current = Passage(current.kind)
            if item:  # a proof numbers its own lines
                words = line.text[item.end() :] if current.kind == "proof" else line.text
                current, line = replace(current, waits=True), replace(line, text=words)
            if current.words or not line.blank:
                current = replace(current, words=(*current.words, line))
    yield current


def _kind_after(around: list[tuple[str, str]]) -> str:
    """Close the innermost block. If it has a box, it also ends a statement that a heading began."""
    closed, before = around.pop()
    boxed = closed in (*STATEMENTS, "proof", "callout")
    in_block = any(kind in STATEMENTS for kind, _ in around)
    return "prose" if before == "statement" and boxed and not in_block else before


def _kind_under(heading: str) -> str:
    found = STATEMENT.match(heading)
    if found and (found[1] in _ALWAYS_NUMBERED or found[2]):
        return "statement"
    return "proof" if re.match(r"Proof\b", heading) else "prose"


def _opened(block: Block, line: Line, outer: str) -> Passage:
    kind, title, name = block.kind, block.title, block.kind.capitalize()
    if kind in (*STATEMENTS, "proof") and not title.startswith(name):
        title = f"{name} {title if title[:1].isdigit() or not title else f'({title})'}".strip()
    if kind == "answer" and section_named(title):
        title = ""
    kind = "statement" if kind in STATEMENTS else kind if kind in ("proof", "callout") else outer
    heading = (Line(line.number, title),) if title else ()
    return Passage(kind, heading, block.label, waits=block.kind == "pause")


def _dedented(words: Lines) -> Lines:
    """What is indented under the line of a proof is no code."""
    texts = [*(line.text for line in words[:1]), *dedent(joined(words[1:])).split("\n")]
    return tuple(replace(w, text=t) for w, t in zip(words, texts, strict=False))
