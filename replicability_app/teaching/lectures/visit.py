"""What one viewer has picked, changed and revealed in a lecture."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from replicability_app import json_text
from replicability_app.engine.visit import VisitSetting

FORMER_SETTINGS = ("done", "work", "pick")  # in which browsers and links may still hold a visit


@dataclass(frozen=True)
class Attempt:
    """A wrong answer: the choice with this number, or else a number that was typed."""

    step: str
    choice: int = 0


@dataclass(frozen=True)
class Visit:
    done: tuple[str, ...] = ()  # the steps whose answers have been revealed
    left: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # see `Position`
    attempt: Attempt | None = None
    tallied: str = ""  # the step whose poll is closed
    number: int = 0  # of the step, which finds it again if its title is edited
    view_before_pages: str = ""
    notes_open: bool = False
    scene_hashes: Mapping[str, int] = field(default_factory=dict)  # see `Deck.scene_hash`
    other_run: "Restarted | None" = None


@dataclass(frozen=True)
class Restarted:
    """What Start afresh has put away, or else what undoing it has."""

    texts: Mapping[str, str]  # all the page's settings
    run: int
    stale: int
    undone: bool = False


def migrated(texts: Mapping[str, str]) -> Visit:
    """Return the visit of a browser or a link that has none, from the settings that it once was."""
    stored: dict[str, object] = {"done": texts.get("done", "").split()}
    if texts.get("pick", "0").isdecimal() and (choice := int(texts.get("pick", "0")[:3])):
        stored["attempt"] = {"step": texts.get("step", ""), "choice": choice}
    with suppress(ValueError):
        stored["left"] = json_text.read(texts.get("work", "{}"))
        return VisitSetting(Visit()).parse(json_text.write(stored).decode())
    return Visit(done=tuple(texts.get("done", "").split()))
