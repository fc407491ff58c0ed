"""From a lecture to its file, and to the short form that a link carries."""

import base64
import re
import zlib
from collections.abc import Iterator
from functools import lru_cache

from replicability_app.engine.formulas import comments_closed
from replicability_app.teaching.lectures.keys import KEYS
from replicability_app.teaching.lectures.lecture import (
    MAX_BYTES,
    Lecture,
    LectureError,
    Step,
)
from replicability_app.teaching.lectures.outline import outline
from replicability_app.teaching.lectures.reading import read, section_named, text_of_file

MAX_PACKED = 6000  # characters: proxies refuse addresses of 8 kB


def write(lecture: Lecture) -> str:
    front = [f"title: {_one_line(lecture.title)}", "version: 2", *lecture.front]
    steps = (part for step in lecture.steps for part in _parts(step))
    parts = ["\n".join(["---", *front, "---"]), lecture.preamble, *steps]
    return "\n\n".join(filter(None, parts)) + "\n"


def _one_line(text: str) -> str:
    return comments_closed(" ".join(text.split()))


def _parts(step: Step) -> Iterator[str]:
    stated = [f"{name}: {value}" for name, key in KEYS.items() if (value := key.write(step))]
    yield "\n".join([f"## {_one_line(step.title)}".rstrip(), *stated])
    choices = [
        f"- [{'x' if each.right else ' '}] {_one_line(each.text)}\n  {_one_line(each.why)}".rstrip()
        for each in step.choices
    ]
    sections = {"Text": [_inert(step.text, prose=True)]}
    sections |= {"Ask": [_inert(step.ask), *choices], "Answer": [_inert(step.answer, prose=True)]}
    for name, texts in (sections | {"Notes": [_inert(step.notes, prose=True)]}).items():
        if any(texts):
            yield "\n".join([f"### {name}", *filter(None, texts)])


def _inert(text: str, *, prose: bool = False) -> str:
    """Keep people's words from being read back as the file's own structure."""
    lines = re.split(r"\r\n?|\n", comments_closed(text.strip()))
    found = outline(lines)
    marked = {
        n for n, (level, words) in found.headings.items() if level == 2 or section_named(words)
    }
    marked |= set() if prose else found.headings.keys() | found.tasks.keys()
    lines = [f"\\{line}" if n in marked else line for n, line in enumerate(lines)]
    return "\n".join([*lines, outline(lines).open_fence]).strip()


@lru_cache(maxsize=32)
def packed(lecture: Lecture) -> str:
    """Return the lecture without its notes, deflated, in base 64."""
    public = lecture.without_notes()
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
    return read(text_of_file(data))
