"""A lecture as its file has it. Its words are lines of Markdown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from replicability_app.markup.dialects.translation import Translation
from replicability_app.markup.lines import Lines, Problem

END = "end"  # the id of the slide after the last step
PLACEHOLDER = re.compile(r"\{\{\s*([A-Za-z][\w-]+|[dD])\s*\}\}")

Settings: TypeAlias = tuple[tuple[str, str], ...]


def in_script(placeholder: re.Match[str]) -> bool:
    """In `2^{{d}}` the braces may be LaTeX's own."""
    return placeholder.string.endswith(("^", "_"), 0, placeholder.start())


@dataclass(frozen=True)
class Choice:
    words: Lines
    right: bool
    value: str  # of the step's `judge`, for which it is right: "2", or "4,3"
    why: Lines = ()  # told to whoever picks it wrongly


@dataclass(frozen=True)
class Passage:
    kind: str  # "prose", "statement", "proof" or "callout"
    heading: Lines = ()  # of its block, if it is the first there
    label: str = ""
    words: Lines = ()
    settings: Settings = ()  # that it moves the picture to
    light: tuple[str, ...] = ()  # layers that it speaks of
    waits: bool = False  # for a click of its own

    @property
    def line(self) -> int:
        return (self.heading + self.words)[0].number


@dataclass(frozen=True)
class Step:
    """`docs/lectures.md` says what each part means."""

    title: Lines
    lines: Mapping[str, int]  # where its title, its answer and each of its keys stand
    id: str = ""
    label: str = ""
    scene: str = ""  # none, for a slide of text
    asked: Settings = ()
    reveal: Settings = ()
    play: str = ""
    show: tuple[str, ...] = ()
    hide: tuple[str, ...] = ()
    omit: tuple[str, ...] = ()
    controls: tuple[str, ...] | None = None
    judge: tuple[str, ...] = ()
    number: str = ""
    goal: Settings = ()
    text: tuple[Passage, ...] = ()
    ask: tuple[Passage, ...] = ()
    choices: tuple[Choice, ...] = ()
    answer: tuple[Passage, ...] = ()
    notes: tuple[Passage, ...] = ()

    @property
    def asks(self) -> bool:
        """Whether there is anything to reveal."""
        return bool(self.answer or self.reveal or self.choices or self.number or self.goal)


@dataclass(frozen=True, eq=False)
class Lecture:
    source: Translation
    steps: tuple[Step, ...]
    problems: tuple[Problem, ...]  # that reading found
    former_ids: Mapping[str, str] = field(default_factory=dict)  # see `migration.py`
