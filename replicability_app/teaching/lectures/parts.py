"""What a lecture and its editor mount on the stage."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from replicability_app.engine.view import Button, Change, Part, Play


@dataclass(frozen=True)
class Option:
    """One choice of a question."""

    html: str
    change: Change | None
    state: Literal["", "right", "wrong"]
    votes: int | None = None  # once a poll's tally is shown


@dataclass(frozen=True)
class Stop:
    """One step in an overview."""

    label: str
    change: Change
    current: bool
    done: bool


@dataclass(frozen=True)
class Speaker:
    """What only the speaker's window shows, as HTML."""

    notes: str
    answer: str
    coming: str


@dataclass(frozen=True)
class Paragraph:
    """A passage of a step's prose, as HTML."""

    kind: Literal["prose", "statement", "proof"]
    heading: str
    anchor: str
    html: str
    line: int  # the click that shows it


@dataclass(frozen=True)
class Chapter:
    """One step of an article, as HTML."""

    step: str
    title: str
    paragraphs: Sequence[Paragraph]
    question: str
    options: Sequence[Option]
    answer: str
    pictured: bool


@dataclass(frozen=True)
class Article(Part):
    """The whole lecture, to read. Its chapters are left out once the browser says that it `has`
    this `edition`."""

    module = "teaching/article.js"

    title: str
    edition: str
    chapters: Sequence[Chapter]
    live: Chapter | None  # the one being read, with the numbers of the picture as it is
    step: str
    line: int
    revealed: bool


@dataclass(frozen=True)
class Review(Part):
    """A file's problems, sent once. The browser adds those of its formulas."""

    module = "teaching/review.js"

    edition: str
    problems: Sequence[tuple[int, str]]  # each with its line
    formulas: Sequence[tuple[int, str, bool]]  # its line, its LaTeX, and whether it is a display
    macros: str


@dataclass(frozen=True)
class Lesson(Part):
    """Makes the view a step of a lecture. Its introduction is a question."""

    module = "teaching/lesson.js"

    title: str  # of the lecture
    step: str  # tells steps apart, and names their exports
    revealed: bool
    _: KW_ONLY
    back: Button | None = None  # with one, a clicker works
    next: Button | None = None
    options: Sequence[Option] = ()
    stops: Sequence[Stop] = ()
    play: Play | None = None  # as the answer is revealed, or the latest line
    tools: Sequence[Button] = ()
    notes_setting: str = ""  # the setting that asks for `speaker`
    paragraphs: Sequence[Paragraph] = ()  # those that the clicks so far have shown
    line: int = 0
    beside: bool = False  # its words stand in a column of their own
    asks_number: bool = False
    speaker: Speaker | None = None
    watched: bool = False  # its file may change, so the browser keeps asking


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    value: str
    lines: int = 1
    inserts: Sequence[tuple[str, str]] = ()  # a text that one click puts in, and its label
    ticks: Sequence[tuple[str, str]] = ()  # if any, the value is the ids of those ticked
    buttons: Sequence[Button] = ()


@dataclass(frozen=True)
class Form(Part):
    """Stands beside the picture. Each edit goes to `action`, with its field and `subject`."""

    module = "teaching/form.js"

    action: str
    subject: int
    inbox: str  # the action that takes a scene which was kept on another page
    stops: Sequence[Stop]
    buttons: Sequence[Sequence[Button]]  # up to three rows
    fields: Sequence[Field]
    status: str
    template: str  # the file, with gaps for the fields. It is saved if the server is away.
