"""From a lecture to its file, and to the short form that a link carries."""

import base64
import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from urllib.parse import urlencode

from replicability_app.lectures.lecture import MAX_BYTES, Lecture, LectureError, Settings, Step
from replicability_app.lectures.reading import CHOICE, HEADING, VERSION, decoded, fences, read

MAX_PACKED = 6000  # characters: proxies refuse addresses of 8 kB


def write(lecture: Lecture) -> str:
    front = f"---\ntitle: {_one_line(lecture.title)}\nversion: {VERSION}\n---"
    return "\n\n".join([front, *(part for step in lecture.steps for part in _parts(step))]) + "\n"


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _query(settings: Settings) -> str:
    return urlencode(settings, safe=",/")


def _parts(step: Step) -> Iterator[str]:
    scene = f"{step.scene}?{_query(step.asked)}" if step.asked else step.scene
    keys = {"id": step.id, "scene": scene, "reveal": _query(step.reveal), "play": step.play}
    keys |= {key: ", ".join(getattr(step, key)) for key in ("show", "hide", "omit", "controls")}
    stated = [f"{key}: {value}" for key, value in keys.items() if value]
    yield "\n".join([f"## {_one_line(step.title)}".rstrip(), *stated])
    choices = [
        f"- [{'x' if each.right else ' '}] {_one_line(each.text)}\n  {_one_line(each.why)}".rstrip()
        for each in step.choices
    ]
    sections = {"Ask": [_inert(step.ask), *choices], "Answer": [_inert(step.answer)]}
    for name, texts in (sections | {"Notes": [_inert(step.notes)]}).items():
        if any(texts):
            yield "\n".join([f"### {name}", *filter(None, texts)])


def _inert(text: str) -> str:
    """Keep people's words from being read back as the file's own structure."""
    lines = re.split(r"\r\n?|\n", text.strip())
    opened = list(fences(lines))
    escaped = [
        f"\\{line}"
        if not code and (HEADING.fullmatch(line.rstrip()) or CHOICE.fullmatch(line.rstrip()))
        else line
        for line, code in zip(lines, opened, strict=True)
    ]
    return "\n".join([*escaped, opened[-1]]).strip()


@lru_cache(maxsize=32)
def packed(lecture: Lecture) -> str:
    """Return the lecture without its notes, deflated, in base 64."""
    public = replace(lecture, steps=tuple(replace(step, notes="") for step in lecture.steps))
    return base64.urlsafe_b64encode(zlib.compress(write(public).encode(), 9)).decode().rstrip("=")


@lru_cache(maxsize=32)
def unpacked(text: str) -> Lecture:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(text + "=="), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        data = b""
    if not inflater.eof:
        raise LectureError(0, "it is damaged, or the link was cut short")
    return read(decoded(data))
