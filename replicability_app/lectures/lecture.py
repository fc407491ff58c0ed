"""What a lecture is, apart from how it is stored or shown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

MAX_BYTES = 100_000
MAX_STEPS = 60
MAX_CHOICES = 6
END = "end"  # the id of the slide after the last step
PLACEHOLDER = re.compile(r"\{\{\s*([A-Za-z][\w-]+|[dD])\s*\}\}")

Settings: TypeAlias = tuple[tuple[str, str], ...]


class LectureError(ValueError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}" if line else problem)
        self.line, self.problem = line, problem


@dataclass(frozen=True)
class Choice:
    text: str
    right: bool = False
    why: str = ""  # told to whoever picks it wrongly


@dataclass(frozen=True)
class Step:
    """`ask`, `answer` and `notes` are Markdown. `{{name}}` in them stands for a readout or a
    setting as it is at the time, so they must stay true whatever is dragged."""

    title: str
    id: str = ""  # by default, made from the title
    scene: str = ""  # none, for a slide of text
    asked: Settings = ()
    reveal: Settings = ()  # what the reveal changes
    play: str = ""  # a setting among those, which glides
    show: tuple[str, ...] = ()
    hide: tuple[str, ...] = ()
    omit: tuple[str, ...] = ()  # left out after the reveal too
    controls: tuple[str, ...] = ()  # if any are named, the others go under More
    ask: str = ""
    choices: tuple[Choice, ...] = ()
    answer: str = ""
    notes: str = ""
    lines: Mapping[str, int] = field(default_factory=dict, compare=False)  # where each part begins

    @property
    def asks(self) -> bool:
        """Whether there is anything to reveal."""
        return bool(self.answer or self.reveal or self.choices)


@dataclass(frozen=True)
class Lecture:
    title: str
    steps: tuple[Step, ...]

    @cached_property
    def ids(self) -> list[str]:
        """One for each step, and then `END`. Links hold these."""
        taken, ids = {END, *(step.id for step in self.steps)}, []
        for step in self.steps:
            words = "-".join(re.findall(r"\w+", step.title.lower()))[:40]
            stem = words if words and not words.isdecimal() else f"step-{words}".rstrip("-")
            numbered = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(taken) + 2))
            ids.append(step.id or next(each for each in numbered if each not in taken))
            taken.add(ids[-1])
        return [*ids, END]

    def find(self, name: str) -> int | None:
        """Return the index of the step with this id, or else with this number."""
        numbers = [str(number) for number in range(1, len(self.steps) + 1)]
        return next((names.index(name) for names in (self.ids, numbers) if name in names), None)
