"""The lectures that the app itself holds: its own three, and the file of `--lecture`."""

import os
from functools import cache
from importlib import resources
from pathlib import Path

from replicability_app.engine.markup import IMAGE_NAME, image_sources
from replicability_app.teaching.lectures.checking import check
from replicability_app.teaching.lectures.lecture import MAX_BYTES, Lecture, LectureError
from replicability_app.teaching.lectures.reading import parse, read, text_of_file

FILE_VARIABLE = "REPLICABILITY_LECTURE"

MAX_IMAGE_BYTES = 2_000_000

_last_good: dict[str, Lecture] = {}


@cache
def built_in(name: str) -> Lecture:
    return read(resources.files(__package__).joinpath(f"built_in/{name}.md").read_text("utf-8"))


def text_of(path: Path) -> str:
    """Return a checked file's text, or raise ValueError with its name and what is wrong."""
    try:
        with path.open("rb") as file:
            text = text_of_file(file.read(MAX_BYTES + 1))
        check(parse(text))
    except OSError as error:
        raise ValueError(f"cannot read {path.name}: {error.strerror}") from None
    except LectureError as error:
        raise ValueError(
            f"{path.name}, {error}" if error.line else f"{path.name}: {error}"
        ) from None
    return text


def images(path: Path, lecture: Lecture) -> dict[str, Path]:
    """Return the files that a lecture shows, by name. Only its own folder is looked in."""
    folder = path.resolve().parent
    sources = (s for step in lecture.steps for _, text in step.texts for s in image_sources(text))
    named = {name[1]: folder / name[1] for name in map(IMAGE_NAME.fullmatch, sources) if name}
    return {
        name: file
        for name, file in named.items()
        if len(name) < 200  # or the system would refuse even to look
        and file.is_file()
        and file.resolve().is_relative_to(folder)
        and file.stat().st_size <= MAX_IMAGE_BYTES
    }


def served_images() -> dict[str, Path]:
    return images(Path(os.environ[FILE_VARIABLE]), served()[0]) if is_watched() else {}


def is_watched() -> bool:
    return FILE_VARIABLE in os.environ


def served() -> tuple[Lecture, str]:
    """Return the lecture of `/lecture`, and any mistake in its file. While the file has one,
    its last good version stays."""
    if not is_watched():
        return built_in("lecture"), ""
    path, problem = os.environ[FILE_VARIABLE], ""
    try:
        _last_good[path] = read(text_of(Path(path)))
    except ValueError as error:
        problem = str(error)
    return _last_good.get(path) or built_in("lecture"), problem
