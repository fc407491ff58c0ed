"""What a figure is made of. These classes go to the browser as they are.

`points` is always flat: x, y, x, y, … on a plane, and x, y, z, … in space. Sizes and widths are
in pixels at the normal scale.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from replicability_app.drawing.colors import Color

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Dash: TypeAlias = Literal["solid", "dash", "dot"]
Symbol: TypeAlias = Literal["circle", "diamond", "plus", "cross"]
Side: TypeAlias = Literal[
    "center", "left", "right", "top", "bottom",
    "top left", "top right", "bottom left", "bottom right",
]  # fmt: skip

HEAT_LEVELS = 20


@dataclass(frozen=True)
class Motion:
    """How a mark changes while the setting named `clock` goes through `during`."""

    clock: str
    to: Floats | None = None  # a second position for each of its points
    _: KW_ONLY
    by: Floats | None = None  # or one move for all of them
    during: tuple[float, float] = (0, 1)
    stagger: float = 0  # the share of that time over which its points set off, one by one
    opacity: tuple[float, float] = (1, 1)
    scale: tuple[float, float] = (1, 1)  # of dots and type
    eased: bool = True
    only: bool = False  # the mark shows only during that time


@dataclass(frozen=True)
class _Mark:
    points: Floats
    _: KW_ONLY
    layer: str = ""  # the id by which a lecture can hide it
    motion: Motion | None = None


@dataclass(frozen=True)
class _Outlined(_Mark):
    fill: Color
    edge: Color
    width: float
    dash: Dash


@dataclass(frozen=True)
class Paths(_Outlined):
    """Lines of so many `vertices` each. On a plane they can be closed and filled."""

    vertices: int
    closed: bool = False
    copies: Floats | None = None  # on a plane: all are drawn once at each of these offsets
    kind: Literal["paths"] = "paths"


@dataclass(frozen=True)
class Boxes(_Outlined):
    """Axis-aligned boxes: the lower corner of each, then its upper one.

    In space, each of the `names` is written where its own box shows.
    """

    names: Sequence[str] = ()
    kind: Literal["boxes"] = "boxes"


@dataclass(frozen=True)
class Faces(_Mark):
    """The surface of one solid in space, as boxes that are flat on one axis.

    `outward` says whether each looks up (1) or down (-1) that axis.
    """

    outward: Ints
    fill: Color
    name: str = ""
    kind: Literal["faces"] = "faces"


@dataclass(frozen=True)
class Dots(_Outlined):
    sizes: Floats  # one for all, or one each
    symbol: Symbol
    within: float = 0  # on a plane, the width in its units past which all shrink; 0 for none
    kind: Literal["dots"] = "dots"


@dataclass(frozen=True)
class Labels(_Mark):
    """Words beside points. Nothing hides them, and one that would overprint another is left out.

    Those that are `movable` first look for room: clear of words, large dots and empty boxes.
    """

    texts: Sequence[str]
    color: Color
    size: float
    side: Side
    bold: bool
    gaps: Floats  # extra room between point and words: one for all, or one each
    within: float = 0  # on a plane, the height in its units past which they shrink; 0 for none
    movable: bool = False
    pivot: Floats | None = None  # they may also stand at their points' mirror images about this
    kind: Literal["labels"] = "labels"


@dataclass(frozen=True)
class Heat(_Mark):
    """A box of shaded cells, row by row, from -HEAT_LEVELS (`below`) to HEAT_LEVELS (`above`).

    Its motion takes the `levels` to the `settled` ones.
    """

    columns: int
    levels: Ints
    settled: Ints | None
    below: Color
    above: Color
    most: int = HEAT_LEVELS
    kind: Literal["heat"] = "heat"


FlatMark: TypeAlias = Paths | Boxes | Dots | Labels | Heat
SolidMark: TypeAlias = Paths | Boxes | Faces | Dots | Labels


@dataclass(frozen=True)
class Axis:
    """An axis runs from `start` to `end`, which may be the smaller."""

    start: float
    end: float
    title: str
    ticks: Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Flat:
    axes: tuple[Axis, Axis]
    marks: Sequence[FlatMark]
    square: bool  # a unit is as long on both axes
    framed: bool
    margins: tuple[float, float]  # left and right, for the labels there
    held: bool = False  # its zoom is being held. Once it is not, the browser eases to the new one.
    core: float = 0  # if set, the window is cropped to its panel, down to a square of this side
    kind: Literal["flat"] = "flat"


@dataclass(frozen=True)
class Solid:
    axes: tuple[Axis, Axis, Axis]
    marks: Sequence[SolidMark]
    framed: bool
    held: bool = False
    kind: Literal["solid"] = "solid"


Figure: TypeAlias = Flat | Solid
