"""The lectures that the app itself holds: its own two, and the file of `--lecture`."""

import os
from functools import cache
from importlib import resources
from pathlib import Path

from replicability_app.lectures.checking import check
from replicability_app.lectures.lecture import MAX_BYTES, Lecture, LectureError
from replicability_app.lectures.reading import decoded, read

FILE_VARIABLE = "REPLICABILITY_LECTURE"

_last_good: dict[str, Lecture] = {}


@cache
def built_in(name: str) -> Lecture:
    return read(resources.files(__package__).joinpath(f"built_in/{name}.md").read_text("utf-8"))


def text_of(path: Path) -> str:
    """Return a checked file's text, or raise ValueError with its name and what is wrong."""
    try:
        with path.open("rb") as file:
            text = decoded(file.read(MAX_BYTES + 1))
        check(read(text))
    except OSError as error:
        raise ValueError(f"cannot read {path.name}: {error.strerror}") from None
    except LectureError as error:
        raise ValueError(
            f"{path.name}, {error}" if error.line else f"{path.name}: {error}"
        ) from None
    return text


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
