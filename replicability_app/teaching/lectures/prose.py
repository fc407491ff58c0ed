"""A step's prose, cut into passages: paragraphs, numbered statements, and the lines of proofs."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from textwrap import dedent
from typing import Literal, TypeAlias

from replicability_app.engine.formulas import continued_rows
from replicability_app.teaching.lectures.keys import parse_settings
from replicability_app.teaching.lectures.lecture import Lecture, Settings
from replicability_app.teaching.lectures.outline import outline

MAX_LINES = 100  # in a step. Further ones come with the last.
Kind: TypeAlias = Literal["prose", "statement", "proof"]
_STATEMENT = re.compile(
    r"(Definition|Theorem|Lemma|Corollary|Proposition|Claim)\b\s*((?:\d+|[A-Z])(?:\.\d+)*[a-z]?\b(?<![A-Z][a-z]))?(.*)"
)
_ITEM = re.compile(r"(\d+[.)]|[-*+]) +")
_MOVE = re.compile(r"\s*(set|light):(.*)")


@dataclass(frozen=True)
class Passage:
    kind: Kind
    heading: str  # of its block, if it is the first there
    words: str
    row: int  # in the step's text
    anchor: str = ""  # such as theorem-4-7
    settings: Settings = ()  # that it moves the picture to
    light: tuple[str, ...] = ()  # layers that it speaks of
    line: int = 0  # the click that shows it


@lru_cache(maxsize=32)
def passages(lecture: Lecture) -> list[list[Passage]]:
    """Return each step's, and none for the end. A statement without a number gets the next one."""
    headings = (each.heading for step in lecture.steps for each in passages_in(step.text))
    taken = {found[2] for found in map(_STATEMENT.match, headings) if found}
    free, steps = (n for n in itertools.count(1) if str(n) not in taken), []
    for step in lecture.steps:
        steps.append(own := list(passages_in(step.text)))
        for index, passage in enumerate(own):
            if found := _STATEMENT.match(passage.heading):
                name = f"{found[1]} {found[2] or next(free)}"
                anchor, heading = (
                    re.sub(r"\W", "-", name.lower()),
                    name + re.sub(r"^(?![.:])", " ", found[3].strip()),
                )
                own[index] = replace(passage, heading=heading.strip(), anchor=anchor)
    return [*steps, []]


@lru_cache(maxsize=256)
def passages_in(text: str) -> tuple[Passage, ...]:
    found, line = [], 0
    for passage in _cut(text):
        line += line < MAX_LINES and bool(
            passage.kind == "proof" or passage.settings or passage.light
        )
        found.append(replace(passage, line=line))
    return tuple(found)


def settings_at(text: str, line: int) -> dict[str, str]:
    """Return all that the passages have set by a click."""
    return {n: t for each in passages_in(text) if each.line <= line for n, t in each.settings}


def last_line(text: str) -> int:
    return max((passage.line for passage in passages_in(text)), default=0)


def _cut(text: str) -> Iterator[Passage]:
    rows = text.split("\n")
    headings, inside = outline(rows).headings, continued_rows(text)
    current, words, gap = Passage("prose", "", "", 0), list[str](), False
    for row, line in enumerate([*rows, None]):
        free = line is not None and row not in inside
        if free and (move := _MOVE.fullmatch(line or "")):
            current, gap = _moving(current, move[1], move[2]), True
            continue
        item = _ITEM.match(line or "") if free and current.kind == "proof" else None
        # A display belongs to the sentence before it, and so do the words that finish that.
        paragraph = free and gap and bool(re.match(r"[^\sa-z$\\]|\$(?!\$)", line or ""))
        if line is None or row in headings or (words and (item or paragraph)):
            if words or current.heading:
                yield replace(current, words=_joined(words))
            heading = headings.get(row, (0, ""))[1]
            kind = _kind(heading) if row in headings else current.kind
            current, words = Passage(kind, heading, "", row), []
        if line is not None and row not in headings and (words or line.strip()):
            words.append(line[item.end() :] if item else line)
        gap = not (line or "").strip()


def _moving(passage: Passage, key: str, value: str) -> Passage:
    if key == "set":
        return replace(passage, settings=passage.settings + parse_settings(value))
    return replace(passage, light=(*passage.light, *value.replace(",", " ").split()))


def _kind(heading: str) -> Kind:
    if re.match(r"Proof\b", heading):
        return "proof"
    return "statement" if _STATEMENT.match(heading) else "prose"


def _joined(words: list[str]) -> str:
    return "\n".join([*words[:1], dedent("\n".join(words[1:]))]).strip()
