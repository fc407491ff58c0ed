"""What a scene hands to the stage: figures, readouts, words, and which controls to show."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias

from replicability_app.figures.plot import Figure
from replicability_app.text import count, number

Cell: TypeAlias = str | int | float
Key: TypeAlias = Sequence[tuple[str, str, str]]  # glyph, color, meaning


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
    origin: Sequence[float] = (0, 0)  # the place in the figure that the setting counts from
    also: Mapping[str, str] = field(default_factory=dict)  # settings that a move sets too
    magnets: Sequence[float] = ()  # places along x that catch a pointer close by


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence["Cell | Button"]]


@dataclass(frozen=True)
class Panel:
    """A figure or a table. The stage keeps a panel, and its camera, while its name stays."""

    name: str
    title: str
    description: str
    figure: Figure | None = None
    _: KW_ONLY
    table: Table | None = None
    weight: float = 1  # its share of the row
    main: bool = False  # a phone shows it first; by default, the last of the widest
    strip: float = 0  # if set, it gets a row of its own below, with this share of the height
    handle: Handle | None = None
    brush: str = ""  # the action that a drag across the figure calls, with its path


@dataclass(frozen=True)
class Readout:
    name: str
    label: str
    value: Cell
    text: str = ""  # how the value is shown, if not as it is
    alert: bool = False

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
    marks: Sequence[tuple[str, float, str]] = ()  # label, place, the text that a click sets
    sliders: bool = False  # a point gets one slider a coordinate


@dataclass(frozen=True)
class Button:
    """Sends `change`: {"set": …}, {"add": …}, or {"undo": [names]} for their last change.

    {"download": "csv"} sends nothing, and saves the view's results.
    """

    label: str
    change: Mapping[str, Any]
    repeat_ms: int = 0  # if set, it plays: the change repeats until it changes nothing
    start: Mapping[str, Any] | None = None  # what playing sends first


@dataclass(frozen=True)
class Heading:
    """Words in place of the page's own title and introduction."""

    title: str
    intro: str
    lesson: bool = False  # a lecture step: the intro is its question, and the clicker works


@dataclass(frozen=True)
class View:
    panels: Sequence[Panel]
    readouts: Sequence[Readout]
    verdict: str
    controls: Sequence[Control | str]
    more: Sequence[Control | str] = ()
    buttons: Sequence[Button] = ()
    key: Key = ()
    uploads: Sequence[str] | None = None  # if set, files are taken; names to start a typed table
    facts: Mapping[str, str] = field(default_factory=dict)  # unshown numbers, for a lecture
    heading: Heading | None = None
    warning: bool = False  # a hypothesis of the theorem fails, and the verdict says so
    worked: Sequence[str] = ()  # the formulas, with the current numbers put in
    code: str = ""  # Python that prints readouts, as "name value" lines
    results: Callable[[], Iterable[Sequence[Cell]]] = tuple  # CSV rows, the header first
