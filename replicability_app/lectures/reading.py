"""From a lecture file, format version 1, to a lecture. `checking` then looks at what it names."""

import codecs
import difflib
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from replicability_app.lectures.lecture import (
    END,
    MAX_BYTES,
    MAX_CHOICES,
    MAX_STEPS,
    Choice,
    Lecture,
    LectureError,
    Settings,
    Step,
)

VERSION = "1"
KEYS = ("id", "scene", "reveal", "play", "show", "hide", "omit", "controls")
SECTIONS = ("ask", "answer", "notes")
HEADING = re.compile(r"(#{2,3})(?:[ \t]+(.*))?")
CHOICE = re.compile(r"[-*+] \[([ xX])\](?: (.*))?")
_FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})(.*)")
_KEY = re.compile(r"([A-Za-z]+):(?:\s+(.*))?")
_NOT_SETTINGS = ("present", "embed", "embed_options")  # what else a pasted link may hold

Lines = list[tuple[int, str]]


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    names = list(dict.fromkeys(known))
    near = difflib.get_close_matches(name[:60].lower(), names, 1)
    hint = f"did you mean “{near[0]}”?" if near else f"there are: {', '.join(names) or 'none'}"
    return f"there is no {kind} “{name:.40}”; {hint}"


def decoded(data: bytes) -> str:
    """Windows saves text as UTF-8 with a mark, as UTF-16, or in its own code page."""
    _require_small(len(data))
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data:
        raise LectureError(0, "this is not a text file; a lecture is Markdown")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise LectureError(0, f"a lecture may have at most {MAX_BYTES // 1000} kB")


def fences(lines: Iterable[str]) -> Iterator[str]:
    """Yield, after each line, the fence of the code block that is then open, if any."""
    opened = ""
    for line in lines:
        if found := _FENCE.fullmatch(line):
            closes = opened and found[1].startswith(opened) and not found[2].strip()
            opened = "" if closes else opened or found[1]
        yield opened


@lru_cache(maxsize=32)
def read(text: str) -> Lecture:
    _require_small(len(text.encode(errors="replace")))
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    title, start = _front_matter(lines)
    blocks: list[tuple[int, str, dict[str, Lines]]] = []
    current: Lines | None = None
    body = lines[start:]
    for number, (line, in_code) in enumerate(zip(body, fences(body), strict=True), start + 1):
        heading = None if in_code else HEADING.fullmatch(line.rstrip())
        if heading and heading[1] == "##":
            if len(blocks) == MAX_STEPS:
                raise LectureError(number, f"a lecture may have at most {MAX_STEPS} steps")
            blocks.append((number, heading[2] or "", {"": (current := [])}))
        elif heading and blocks:
            name, parts = (heading[2] or "").lower(), blocks[-1][2]
            if name not in SECTIONS:
                raise LectureError(number, unknown("section", name, SECTIONS))
            if name in parts:
                raise LectureError(number, f"this step has a section “{heading[2]}” already")
            parts[name] = current = []
        elif current is not None:
            current.append((number, line))
        elif line.startswith("# ") and not title:
            title = line[2:].strip()
        elif line.strip():
            raise LectureError(number, "this belongs to no step; begin one with “## Its title”")
    steps = tuple(_step(*block) for block in blocks)
    for index, step in enumerate(steps):
        if step.id and step.id in (END, *(other.id for other in steps[:index])):
            raise LectureError(step.lines["id"], f"the id “{step.id}” is taken")
    return Lecture(title, steps)


def _front_matter(lines: list[str]) -> tuple[str, int]:
    """Return the title, and the number of lines that are then read."""
    stripped = [line.strip() for line in lines]
    first = next((i for i, line in enumerate(stripped) if line), 0)
    if stripped[first] != "---":
        return "", 0
    if "---" not in stripped[first + 1 :]:
        raise LectureError(first + 1, "these three dashes are never closed by another three")
    last, title = stripped.index("---", first + 1), ""
    for number, line in enumerate(stripped[first + 1 : last], first + 2):
        key, _, value = (part.strip() for part in line.partition(":"))
        value = re.sub(r"""^(["'])(.*)\1$""", r"\2", value)
        if key == "title":
            title = value
        elif key == "version" and value != VERSION:
            raise LectureError(number, f"this app reads version {VERSION}, not “{value:.20}”")
        elif key not in ("", "version", "author", "date"):
            raise LectureError(number, unknown("field", key, ["title", "version"]))
    return title, last + 1


def _step(start: int, title: str, parts: dict[str, Lines]) -> Step:
    fields: dict[str, Any] = {}
    lines, loose = {"title": start}, list(parts[""])
    while loose and (not loose[0][1].strip() or _is_key(loose[0][1])):
        number, line = loose.pop(0)
        if found := _KEY.fullmatch(line.strip()):
            key = found[1].lower()
            if key in lines or key not in KEYS:
                twice = f"this step has a line “{key}” already"
                raise LectureError(number, twice if key in lines else unknown("line", key, KEYS))
            lines[key] = number
            fields |= _field(key, found[2] or "", number)
    asking, fields["choices"] = _choices([*loose, *parts.get("ask", [])])
    for name, section in {**parts, "ask": asking}.items():
        if name and (filled := [number for number, line in section if line.strip()]):
            lines[name] = filled[0]
            fields[name] = "\n".join(line for _, line in section).strip()
    return Step(title, lines=lines, **fields)


def _is_key(line: str) -> bool:
    """Tell a misspelt key from a text that begins with "Recall: …"."""
    found = _KEY.fullmatch(line.strip())
    return bool(found and difflib.get_close_matches(found[1].lower(), KEYS, 1, 0.75))


def _field(key: str, value: str, number: int) -> dict[str, Any]:
    match key:
        case "scene" if value:
            try:
                link = urlsplit(value.strip("<>"))
            except ValueError:
                raise LectureError(number, "this is neither a scene's name nor a link") from None
            name = link.path.rstrip("/").rpartition("/")[2]
            return {
                "scene": "home" if name in ("", "start") else name,
                "asked": _settings(link.query),
            }
        case "reveal":
            return {
                key: _settings(
                    re.sub(r"\s*&\s*|[,;]?\s+(?=[\w-]+=)", "&", value.rpartition("?")[2])
                )
            }
        case "show" | "hide" | "omit" | "controls":
            return {key: tuple(value.replace(",", " ").split())}
        case "id" if not re.fullmatch(r"[\w-]{1,40}", value):
            raise LectureError(number, "an id is up to 40 letters, digits and hyphens")
    return {key: value}


def _settings(query: str) -> Settings:
    pairs = parse_qsl(query, keep_blank_values=True)
    return tuple((name.strip(), text.strip()) for name, text in pairs if name not in _NOT_SETTINGS)


def _choices(section: Lines) -> tuple[Lines, tuple[Choice, ...]]:
    """Take out the ticked list. Lines indented under a choice say why it is wrong."""
    rest: Lines = []
    found: list[tuple[re.Match[str], list[str]]] = []
    under = False
    for (number, line), in_code in zip(section, fences(line for _, line in section), strict=True):
        if not in_code and (choice := CHOICE.fullmatch(line.rstrip())):
            if len(found) == MAX_CHOICES:
                raise LectureError(number, f"a question may have at most {MAX_CHOICES} choices")
            found.append((choice, []))
            under = True
        elif under := under and line[:1] in (" ", "\t"):
            found[-1][1].append(line.strip())
        else:
            rest.append((number, line))
    return rest, tuple(Choice(c[2] or "", c[1] != " ", " ".join(why).strip()) for c, why in found)
