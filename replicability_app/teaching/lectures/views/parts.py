"""What a lecture and its editor mount on the stage."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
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

    html: str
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

    kind: str  # "prose", "statement", "proof", "callout", "byline" or "reference"
    heading: str
    anchor: str
    html: str
    line: int  # the click that shows it


@dataclass(frozen=True)
class Chapter:
    """One step of an article, as HTML."""

    step: str
    title: str  # none, where the article's own stands for it
    description: str  # of its picture, if it has one
    paragraphs: Sequence[Paragraph]
    question: str
    options: Sequence[Option]
    answer: str


@dataclass(frozen=True)
class Article(Part):
    """The whole lecture, to read. Only a first frame has its chapters. The browser asks for
    them whenever it lacks this `edition`."""

    module = "teaching/article.js"

    title: str
    byline: str
    edition: str
    chapters: Sequence[Chapter]
    live: Chapter | None  # the one being read, with the numbers of the picture as it is
    step: str
    line: int
    revealed: bool


@dataclass(frozen=True)
class Review(Part):
    """A file's problems. The browser asks for them as for chapters, and adds those of formulas."""

    module = "teaching/review.js"

    edition: str
    problems: Sequence[tuple[int, str]] | None = None  # each with its line
    formulas: Sequence[tuple[int, str, bool]] = ()  # its line, its LaTeX, and if it is a display


@dataclass(frozen=True)
class Projected:
    """What a projector and a page show of the scene, besides its picture. The rest is the app's
    own, and not the lecturer's."""

    sentence: bool = False
    keeps_room: bool = False  # for a sentence that is still to come
    controls: bool = False  # with them come all the readouts
    readouts: Sequence[str] = ()


@dataclass(frozen=True)
class Pages(Part):
    """The slides, to print. The browser asks for each page by itself."""

    module = "teaching/pages.js"

    edition: str
    requests: Sequence[Change]
    back: Change


@dataclass(frozen=True)
class Lesson(Part):
    """Makes the view a step of a lecture. Its introduction is a question."""

    module = "teaching/lesson.js"

    title: str  # of the lecture, as HTML
    step: str  # tells steps apart, and names their exports
    revealed: bool
    _: KW_ONLY
    back: Button | None = None  # with one, a clicker works
    next: Button | None = None
    options: Sequence[Option] = ()
    stops: Sequence[Stop] = ()
    play: Play | None = None  # as the answer is revealed, or the latest line
    tools: Sequence[Button] = ()
    has_notes: bool = False
    macros: str = ""
    remark: str = ""  # on how the link was read
    count: str = ""  # such as "3 / 15"
    is_title: bool = False
    statement: Sequence[Paragraph] = ()  # that stays in view
    paragraphs: Sequence[Paragraph] = ()  # those after it that the clicks so far have shown
    projected: Projected = field(default_factory=Projected)
    line: int = 0
    beside: bool = False  # its words stand in a column of their own
    asks_number: bool = False
    speaker: Speaker | None = None
    watched: bool = False  # its file may change, so the browser keeps asking
    scene_link: str = ""  # on paper: the route of the picture's own page, with its settings


@dataclass(frozen=True)
class Editor(Part):
    """The draft's text, beside its slide. The browser keeps the text, and sends it as its work."""

    module = "teaching/editor.js"

    example: str  # the first draft; it comes with a frame that was asked for without one
    lines: tuple[int, int]  # the first of the step on show, and the first of the next
    keeps: str  # the key under which the picture's settings would be written, if there is one
    names: Sequence[tuple[str, Sequence[str]]]  # what the step can name, by sort
    review: Review
    opener: Button  # of a file
    file_name: str
    link: str  # that carries the draft, if it is short enough
    rewritten: tuple[str, int] | None = None  # a new text that was asked for, and a line to go to
