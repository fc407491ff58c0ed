"""The lectures that the app itself holds: its own three, and the file of `--lecture`."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, lru_cache
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from replicability_app.markup.lines import Problem
from replicability_app.teaching.lectures.audience import for_audience
from replicability_app.teaching.lectures.dealing import deck_of, problems_of, require_playable
from replicability_app.teaching.lectures.deck import Deck
from replicability_app.teaching.lectures.format.lecture import Lecture
from replicability_app.teaching.lectures.format.reading import MAX_BYTES, read, text_of_file
from replicability_app.teaching.rooms.snapshot import Student

FILE_VARIABLE = "REPLICABILITY_LECTURE"
NOTES = "built_in/notes.json"  # only a site that was built with the lecture's notes has any
MAX_IMAGE_BYTES = 2_000_000


class ServedFile(NamedTuple):
    last_good: bytes
    mistake: str  # that the file has now


_last_good: dict[Path, bytes] = {}
_given: list[ServedFile] = []  # by the server, to the job that this worker is doing


@cache
def built_in_text(name: str) -> str:
    return resources.files(__package__).joinpath(f"built_in/{name}.md").read_text("utf-8")


@cache
def built_in(name: str) -> Lecture:
    return read(built_in_text(name))


def _bytes_at(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read {path.name}: {error.strerror}") from None


@lru_cache(maxsize=4)
def _lecture_in(data: bytes, name: str, playable: bool) -> Lecture:
    try:
        lecture = read(text_of_file(data))
        return require_playable(lecture) if playable else lecture
    except ValueError as error:
        raise ValueError(f"{name}{',' if str(error).startswith('line') else ':'} {error}") from None


def file_at(path: Path, *, playable: bool = True) -> Lecture:
    """Raise ValueError with the file's name, and what is wrong."""
    return _lecture_in(_bytes_at(path), path.name, playable)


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


def served_file() -> ServedFile:
    path = Path(os.environ[FILE_VARIABLE])
    try:
        _lecture_in(data := _bytes_at(path), path.name, True)
    except ValueError as error:
        return ServedFile(_last_good.get(path, b""), str(error))
    _last_good[path] = data
    return ServedFile(data, "")


@contextmanager
def serving(file: ServedFile) -> Iterator[None]:
    _given.append(file)
    try:
        yield
    finally:
        _given.pop()


def served() -> tuple[Lecture, str]:
    """Return the lecture of `/lecture`, and any mistake in its file. While the file has one,
    its last good version stays. Neither is for students: they get `served_deck`."""
    if not (path := watched()):
        return built_in("lecture"), ""
    data, mistake = _given[-1] if _given else served_file()
    return _lecture_in(data, path.name, True) if data else built_in("lecture"), mistake


def notes_of(deck: Deck) -> str:
    """They travel apart from the text, so that no reading of that can put them on a slide."""
    notes = {click.step: click.notes for click in deck.clicks}
    return json.dumps({"notes": notes, "macros": deck.used_definitions})


def with_notes_from(text: str, deck: Deck) -> Deck:
    sent = json.loads(text)
    return replace(deck.with_notes(sent["notes"]), definitions=sent["macros"])


@cache
def _stock_deck() -> Deck:
    deck, notes = deck_of(built_in("lecture")), resources.files(__package__).joinpath(NOTES)
    return with_notes_from(notes.read_text("utf-8"), deck) if notes.is_file() else deck


def served_deck(student: Student | None) -> Deck:
    """The stock lecture is anyone's to give, while no class runs."""
    deck = deck_of(served()[0]) if watched() else _stock_deck()
    private = student and (watched() or student.revealed is not None)
    return for_audience(deck, student.revealed) if student and private else deck


def served_image(name: str, student: Student | None) -> Path | None:
    return images(path, served_deck(student)).get(name) if (path := watched()) else None
