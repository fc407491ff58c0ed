"""What passes between a page and a live class.

A page stays pure. It is given a `Room`, which is a snapshot. It returns `Command`s, which the host
carries out, and a `PhoneScreen`. A command names the state that it wants, so it may arrive twice.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from replicability_app.drawing.marks import Floats, Ints
from replicability_app.engine.view import Part

# The steps of a round. During "bits" the certificate is being drawn, and nobody has an answer.
Way: TypeAlias = Literal["raw", "grid", "bricks", "bits", "certificate"]
Source: TypeAlias = Literal["phone", "typed", "simulated"]


@dataclass(frozen=True)
class Setup:
    d: int
    epsilon: float
    delta: float


@dataclass(frozen=True)
class Counts:
    tosses: Ints  # per coin, for each lab
    heads: Ints  # a row a lab


@dataclass(frozen=True)
class Roster:
    """Those that have reported in one round, in the order in which they did."""

    names: Sequence[str]
    sources: Sequence[Source]
    removed: NDArray[np.bool_]
    first: Counts
    longer: Counts  # once they have tossed on, as far as a certificate needs


@dataclass(frozen=True)
class Secret:
    """No phone is sent any of this before the reveal."""

    truth: Floats
    slide: Floats | None  # of the grid, if the truth is a hardest point. None if it was set.
    middle: Floats  # of the picture: near the truth, but not on it


@dataclass(frozen=True)
class Round:
    number: int
    plan: Setup
    secret: Secret
    way: Way = "raw"
    certificate: int | None = None
    draws: int = 0  # of certificates
    revealed: bool = False
    shows: int = 0  # of steps. Between two, a typed count may have been mended.
    run: int | None = 0


@dataclass(frozen=True)
class Invitation(Part):
    module = "teaching/invitation.js"
    link: str  # what the QR code holds
    address: str  # where the code can be typed
    code: str
    joined: int
    voted: int | None = None  # while a poll is open
    elsewhere: bool = False  # the phones follow another of the teacher's tabs
    large: bool = False  # it stands beside the picture, and not under it


@dataclass(frozen=True)
class Tally:
    question: str
    choice: str
    votes: int
    run: int | None  # not known for one from format version 2


@dataclass(frozen=True)
class Room:
    """With no invitation, a class could be started here, and none has been."""

    invitation: Invitation | None = None
    rounds: Sequence[tuple[Round, Roster]] = ()  # the latest ones
    poll: str = ""  # the id of the poll that is on the phones
    votes: Sequence[int] = ()  # for each of its options
    run: int = 0  # each fresh start of the lecture begins another
    stale: int = 0  # the last round from before that
    last_run: int = 0  # that holds anything. It is a later one once a fresh start is undone.
    tallies: Sequence[Tally] = ()  # only for a download


@dataclass(frozen=True)
class Student:
    """A visitor who is not at the server's own machine."""

    revealed: frozenset[str] | None = (
        None  # while a class runs, the steps that the teacher has shown
    )


@dataclass(frozen=True)
class Open:
    """Make a room, unless there is one."""


@dataclass(frozen=True)
class Begin:
    round: int
    plan: Setup
    truth: tuple[float, ...] | None  # None for a hardest one


@dataclass(frozen=True)
class Show:
    round: int
    way: Way


@dataclass(frozen=True)
class Draw:
    round: int
    draws: int


@dataclass(frozen=True)
class Reveal:
    round: int


@dataclass(frozen=True)
class Simulate:
    round: int
    labs: int  # in all


@dataclass(frozen=True)
class Remove:
    round: int
    labs: tuple[str, ...]
    removed: bool


@dataclass(frozen=True)
class End:
    """Delete the room."""


@dataclass(frozen=True)
class Restart:
    """Make polls and rounds fresh. What the earlier ones held stays in the download."""

    run: int


@dataclass(frozen=True)
class Resume:
    """Go back to an earlier run, with its polls and its rounds."""

    run: int
    stale: int


@dataclass(frozen=True)
class TakePhones:
    """Have the phones follow this tab. Any other command does so too."""


Command: TypeAlias = (
    Open | Begin | Show | Draw | Reveal | Simulate | Remove | End | Restart | Resume | TakePhones
)


@dataclass(frozen=True)
class Poll:
    """Its words are HTML."""

    id: str
    question: str
    options: Sequence[str]
    closed: bool  # and its tally is shown
    right: Sequence[int]  # places in `options`; none before the reveal
    macros: str = ""


@dataclass(frozen=True)
class PhoneScreen:
    """What phones show while a scene is on the projector."""

    experiment: bool = False
    poll: Poll | None = None
    revealed: str = field(default="", compare=False)  # the step whose answer the projector shows
