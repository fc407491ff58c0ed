"""What a lecture is, apart from how it is stored or shown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

from replicability_app.engine.formulas import comments_blanked, comments_emptied

MAX_BYTES = 100_000
MAX_STEPS = 60
MAX_CHOICES = 6
SECTIONS = ("text", "ask", "answer", "notes")
END = "end"  # the id of the slide after the last step
PLACEHOLDER = re.compile(r"\{\{\s*([A-Za-z][\w-]+|[dD])\s*\}\}")

_STANDS_FOR = re.compile(r"\{\{=([\d.]+(?:, ?[\d.]+)*)\}\}")

Settings: TypeAlias = tuple[tuple[str, str], ...]


def in_script(placeholder: re.Match[str]) -> bool:
    """In `2^{{d}}` the braces may be LaTeX's own."""
    return placeholder.string.endswith(("^", "_"), 0, placeholder.start())


def _without_comments(title: str) -> str:
    return " ".join(comments_blanked(title).split())


class LectureError(ValueError):
    def __init__(self, line: int, problem: str, *, fatal: bool = True) -> None:
        """A lecture can be played in spite of what is not `fatal`."""
        super().__init__(f"line {line}: {problem}" if line else problem)
        self.line, self.problem, self.fatal = line, problem, fatal


@dataclass(frozen=True)
class QuizOption:
    text: str
    right: bool = False
    why: str = ""  # told to whoever picks it wrongly

    @property
    def words(self) -> str:
        return _STANDS_FOR.sub("", self.text).strip()

    @property
    def value(self) -> str:
        """The value of the step's `judge` that it stands for, written `{{=2}}` or `{{=4,3}}`."""
        return found[1].replace(" ", "") if (found := _STANDS_FOR.search(self.text)) else ""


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
    choices: tuple[QuizOption, ...] = ()
    answer: str = ""
    notes: str = ""
    text: str = ""  # prose, with its theorems and proofs
    judge: str = ""  # the readouts whose present values say which choice is right
    number: str = ""  # the number that is asked for, or the readout that has it
    goal: Settings = ()  # readouts, with the values that the student must bring them to
    macros: str = ""  # the whole file's
    lines: Mapping[str, int] = field(default_factory=dict, compare=False)  # where each part begins

    @cached_property
    def heading(self) -> str:
        return _without_comments(self.title)

    @property
    def texts(self) -> list[tuple[str, str]]:
        """All its Markdown, each piece with the part that it stands in."""
        choices = [("ask", words) for each in self.choices for words in (each.text, each.why)]
        return [(name, getattr(self, name)) for name in ("title", *SECTIONS)] + choices

    def without_notes(self) -> "Step":
        return replace(
            self,
            title=self.heading,
            text=comments_emptied(self.text),
            ask=comments_emptied(self.ask),
            answer=comments_emptied(self.answer),
            notes="",
            choices=tuple(
                replace(each, text=comments_emptied(each.text), why=comments_emptied(each.why))
                for each in self.choices
            ),
        )

    @property
    def judges(self) -> list[str]:
        return self.judge.replace(",", " ").split()

    @property
    def asks(self) -> bool:
        """Whether there is anything to reveal."""
        return bool(self.answer or self.reveal or self.choices or self.number or self.goal)


@dataclass(frozen=True)
class Lecture:
    title: str
    steps: tuple[Step, ...]
    front: tuple[str, ...] = ()  # other lines of its front matter, such as the author
    preamble: str = ""  # macros and comments before the first step
    faults: tuple[LectureError, ...] = field(default=(), compare=False)  # that reading found

    @property
    def heading(self) -> str:
        return _without_comments(self.title)

    def without_notes(self) -> "Lecture":
        """Notes and comments are for the lecturer alone."""
        steps = tuple(step.without_notes() for step in self.steps)
        preamble = comments_emptied(self.preamble)
        return replace(self, title=self.heading, steps=steps, preamble=preamble)

    @cached_property
    def ids(self) -> list[str]:
        """One for each step, and then `END`. Links hold these."""
        return self._ids([step.heading for step in self.steps])

    @cached_property
    def _ids_in_old_links(self) -> list[str]:
        """They have the words of a title's comments too."""
        return self._ids([step.title for step in self.steps])

    def _ids(self, titles: list[str]) -> list[str]:
        taken, ids = {END, *(step.id for step in self.steps)}, []
        for step, title in zip(self.steps, titles, strict=True):
            words = "-".join(re.findall(r"\w+", title.lower()))[:40]
            stem = words if words and not words.isdecimal() else f"step-{words}".rstrip("-")
            numbered = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(taken) + 2))
            ids.append(step.id or next(each for each in numbered if each not in taken))
            taken.add(ids[-1])
        return [*ids, END]

    def find(self, name: str) -> int | None:
        """Return the index of the step with this id, or else with this number."""
        numbers = [str(number) for number in range(1, len(self.steps) + 1)]
        known = (self.ids, numbers, self._ids_in_old_links)
        return next((names.index(name) for names in known if name in names), None)
