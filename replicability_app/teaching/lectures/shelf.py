"""The lectures that the app itself holds: its own three, and the file of `--lecture`."""

import os
from functools import cache, lru_cache
from importlib import resources
from pathlib import Path

from replicability_app.markup.lines import Problem
from replicability_app.teaching.lectures.audience import for_audience
from replicability_app.teaching.lectures.dealing import deck_of, problems_of, require_playable
from replicability_app.teaching.lectures.deck import Deck
from replicability_app.teaching.lectures.format.lecture import Lecture
from replicability_app.teaching.lectures.format.reading import MAX_BYTES, read, text_of_file
from replicability_app.teaching.rooms.snapshot import Student

FILE_VARIABLE = "REPLICABILITY_LECTURE"
MAX_IMAGE_BYTES = 2_000_000

_last_good: dict[Path, Lecture] = {}


@cache
def built_in_text(name: str) -> str:
    return resources.files(__package__).joinpath(f"built_in/{name}.md").read_text("utf-8")


@cache
def built_in(name: str) -> Lecture:
    return read(built_in_text(name))


def file_at(path: Path) -> Lecture:
    """Raise ValueError if it is no text that could be a lecture."""
    try:
        with path.open("rb") as file:
            return _lecture_in(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise ValueError(f"cannot read {path.name}: {error.strerror}") from None
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None


@lru_cache(maxsize=4)
def _lecture_in(data: bytes) -> Lecture:
    return read(text_of_file(data))


def playable_at(path: Path) -> Lecture:
    lecture = file_at(path)
    try:
        return lecture if lecture is _last_good.get(path) else require_playable(lecture)
    except ValueError as error:
        raise ValueError(f"{path.name}, {error}") from None


def images(path: Path, deck: Deck) -> dict[str, Path]:
    """Return the files that a deck shows, by name. Only its own folder is looked in."""
    folder = path.resolve().parent
    return {
        name: file
        for name in deck.images
        if len(name) < 200  # or the system would refuse even to look
        and (file := folder / name).is_file()
        and file.resolve().is_relative_to(folder)
        and file.stat().st_size <= MAX_IMAGE_BYTES
    }


def problems_at(path: Path, lecture: Lecture) -> list[Problem]:
    return problems_of(lecture, images(path, deck_of(lecture)))


def watched() -> Path | None:
    return Path(os.environ[FILE_VARIABLE]) if FILE_VARIABLE in os.environ else None


def served() -> tuple[Lecture, str]:
    """Return the lecture of `/lecture`, and any mistake in its file. While the file has one,
    its last good version stays. Neither is for students: they get `served_deck`."""
    if not (path := watched()):
        return built_in("lecture"), ""
    try:
        _last_good[path] = playable_at(path)
    except ValueError as error:
        return _last_good.get(path) or built_in("lecture"), str(error)
    return _last_good[path], ""


def served_deck(student: Student | None) -> Deck:
    """The stock lecture is anyone's to give, while no class runs."""
    deck = deck_of(served()[0])
    private = student and (watched() or student.revealed is not None)
    return for_audience(deck, student.revealed) if student and private else deck


def served_image(name: str, student: Student | None) -> Path | None:
    return images(path, served_deck(student)).get(name) if (path := watched()) else None
