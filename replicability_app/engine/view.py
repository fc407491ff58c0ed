"""What a scene hands to the stage: figures, readouts, words, and which controls to show.

Panels, readouts and buttons are known by their `name`, and never by their words.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, TypeAlias

from replicability_app.drawing.colors import Color
from replicability_app.drawing.marks import Figure, Floats, Ints
from replicability_app.engine.room import Invitation
from replicability_app.engine.settings import Notch
from replicability_app.text import count, number

Cell: TypeAlias = str | int | float
Key: TypeAlias = Sequence[tuple[str, Color, str]]  # glyph, color, meaning
Change: TypeAlias = Mapping[str, Any]  # {"set": …}, {"reset": …}, {"add": …} or {"act": …}


@dataclass(frozen=True)
class Handle:
    """A draggable ring, which writes its place into `axes` of the point that `setting` holds."""

    setting: str
    label: str
    point: Sequence[float]
    low: Sequence[float]
    high: Sequence[float]
    decimals: int
    axes: Sequence[int] = (0, 1)
    height: float = 0.5  # where the ring sits when it moves along one axis only
    origin: Sequence[float] = (0, 0, 0)  # the place in the figure that the setting counts from
    also: Mapping[str, str] = field(default_factory=dict)  # settings that a move sets too
    magnets: Sequence[float] = ()  # places along x that catch a pointer close by


@dataclass(frozen=True)
class Play:
    """Takes a number from where it is to `end`, or from `start` if it is there already."""

    setting: str
    start: float
    end: float
    seconds: float  # for the whole way
    step: float = 0.001
    log: bool = False
    afresh: bool = False  # always begin at `start`


@dataclass(frozen=True)
class Button:
    """Sends its `change`, and then does whatever else it has."""

    name: str
    label: str
    change: Change | None = None
    _: KW_ONLY
    play: Play | None = None
    undo: Sequence[str] = ()  # takes back the last change to these settings
    download: bool = False  # saves the view's results
    opens: tuple[str, int] | None = (
        None  # endings and most bytes of a file that goes with its change
    )
    saves: tuple[str, str] | None = None  # a file's name and text
    goes: str = ""  # another page's route, with its query
    primary: bool = False
    on: bool | None = None  # of a button that stays down
    more: bool = False  # it stands under More


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell | Button]]


@dataclass(frozen=True)
class Chart:
    """Makes a figure of cells one to hover over, zoom and click, through Plotly.

    Cell (row i, column j) is centered on (j + 1, i + 1), and the arrays go row by row. The figure's
    paths and dots are drawn on top.
    """

    symbols: tuple[str, str]  # of the two axes
    columns: Sequence[str]  # each one's value, as in a link
    rows: Sequence[str]
    colors: Sequence[Color]
    shades: Ints  # each cell's place in `colors`
    names: Sequence[str]  # if any, what each of the colors stands for
    label: str  # of the values
    values: Floats  # negative where there is none
    buttons: Sequence[Button]  # {x} and {y} in a `goes` stand for the column and the row
    clicks: Ints  # each cell's place in `buttons`


@dataclass(frozen=True)
class Work:
    """What a view still lacks. An idle browser asks again, and each such question gets a slice."""

    progress: float  # from 0 to 1
    advance: Callable[[], None]  # does a slice, and keeps it where the next view finds it


@dataclass(frozen=True)
class Panel:
    """A figure or a table."""

    name: str
    title: str
    description: str
    figure: Figure | None = None
    _: KW_ONLY
    finding: str = ""  # what it turned out to show, written after the title
    table: Table | None = None
    chart: Chart | None = None
    weight: float = 1  # its share of the row
    main: bool = False  # a phone shows it first; by default, the last of the widest
    strip: float = 0  # if set, it gets a row of its own below, with this share of the height
    stacked: bool = False  # it goes under the panel before it, where there is room
    handle: Handle | None = None
    brush: str = ""  # the action that a drag across the figure calls, with its path


@dataclass(frozen=True)
class Readout:
    name: str
    label: str
    value: Cell
    text: str = ""  # how the value is shown, if not as it is
    alert: bool = False
    _: KW_ONLY
    note: str = ""  # a remark on the value, in brackets after the label
    more: bool = False  # it stands under More
    hidden: bool = False  # by a question: the browser is not told of it

    @property
    def shown(self) -> str:
        if self.text or isinstance(self.value, str):
            return self.text or str(self.value)
        return count(self.value) if isinstance(self.value, int) else number(self.value)


@dataclass(frozen=True)
class Control:
    """A setting's control, with what only the scene knows about it now."""

    name: str
    shown: float | Sequence[float] | None = None  # the value that a word stands for
    high: float | None = None
    marks: Sequence[Notch] = ()
    sliders: bool = False  # a point gets one slider a coordinate
    without: Sequence[str] = ()  # the options of a choice that are not on offer now


@dataclass(frozen=True)
class Hold:
    """While one of the `sliders` moves, `grab` is set with it. Once it rests, `release` is."""

    sliders: Sequence[str]
    grab: Mapping[str, str]
    release: Mapping[str, str]


@dataclass(frozen=True)
class Heading:
    """Words in place of the page's own title and introduction. The latter is Markdown."""

    title: str
    intro: str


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
class Lesson:
    """Makes the view a step of a lecture. Its introduction is a question."""

    title: str  # of the lecture
    step: str  # tells steps apart, and names their exports
    revealed: bool
    _: KW_ONLY
    back: Button | None = None  # with one, a clicker works
    next: Button | None = None
    options: Sequence[Option] = ()
    stops: Sequence[Stop] = ()
    play: Play | None = None  # as the answer is revealed
    tools: Sequence[Button] = ()
    lectern: str = ""  # the setting that asks for `speaker`. With one, there is a handout too.
    speaker: Speaker | None = None
    watched: bool = False  # its file may change, so the browser keeps asking


@dataclass(frozen=True)
class Moves:
    """A scene's own steps. A clicker sends these changes, unless a lecture holds the scene."""

    back: Change
    next: Change
    moment: str  # tells its steps apart
    play: Play | None  # as this one begins
    then: Change | None = None  # is sent once that has played


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    value: str
    lines: int = 1
    inserts: Sequence[tuple[str, str]] = ()  # a text that one click puts in, and its label
    ticks: Sequence[tuple[str, str]] = ()  # if any, the value is the ids of those ticked


@dataclass(frozen=True)
class Form:
    """Stands beside the picture. Each edit goes to `action`, with its field and `subject`."""

    action: str
    subject: int
    inbox: str  # the action that takes a scene which was kept on another page
    stops: Sequence[Stop]
    buttons: Sequence[Sequence[Button]]  # up to three rows
    fields: Sequence[Field]
    status: str


@dataclass(frozen=True)
class Uploads:
    """Takes files, and typed tables. What each holds goes to `action`."""

    action: str
    held: Mapping[str, str]  # the name and the reader's mark of all that was taken
    columns: Sequence[str]  # of a typed table
    rows: Sequence[str]  # the first cell of each of its rows, to start with
    limit: int  # in bytes


@dataclass(frozen=True)
class Preset:
    """The page's defaults, but for these settings, written as in a link."""

    label: str
    settings: Mapping[str, str]


@dataclass(frozen=True)
class View:
    panels: Sequence[Panel]
    readouts: Sequence[Readout]
    verdict: str
    controls: Sequence[Control | str]
    more: Sequence[Control | str] = ()
    buttons: Sequence[Button] = ()
    key: Key = ()
    uploads: Uploads | None = None
    facts: Mapping[str, str] = field(default_factory=dict)  # unshown numbers, for a lecture
    heading: Heading | None = None
    lesson: Lesson | None = None
    moves: Moves | None = None
    invitation: Invitation | None = None
    form: Form | None = None
    hold: Hold | None = None
    work: Work | None = None
    notices: Sequence[str] = ()
    rich: bool = False  # the verdict is Markdown
    opening: str = ""  # the button that presses itself on a first visit
    warning: bool = False  # a hypothesis of the theorem fails, and the verdict says so
    worked: Sequence[str] = ()  # the formulas, with the current numbers put in
    code: str = ""  # Python that prints readouts, as "name value" lines
    results: Callable[[], Iterable[Sequence[Cell]]] = tuple  # CSV rows, the header first
