"""From a lecture file to a lecture. `checking` then looks at what it names."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from replicability_app.encoding import encoding_of
from replicability_app.engine import formulas
from replicability_app.teaching.lectures.keys import KEYS
from replicability_app.teaching.lectures.lecture import (
    END,
    MAX_BYTES,
    MAX_CHOICES,
    MAX_STEPS,
    SECTIONS,
    Lecture,
    LectureError,
    QuizOption,
    Step,
)
from replicability_app.teaching.lectures.outline import outline

MAX_MACRO_CHARACTERS = 10_000
NEW_KEYS = ("judge", "number", "goal")  # of format version 2
_KEY = re.compile(r"([A-Za-z]+):(?:\s+(.*))?")

Lines = list[tuple[int, str]]
Block = tuple[int, str, dict[str, Lines]]  # a step's line, its title, and its sections


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    names = list(dict.fromkeys(known))
    near = difflib.get_close_matches(name[:60].lower(), names, 1)
    hint = f"did you mean “{near[0]}”?" if near else f"there are: {', '.join(names) or 'none'}"
    return f"there is no {kind} “{name:.40}”; {hint}"


def text_of_file(data: bytes) -> str:
    _require_small(len(data))
    if not (found := encoding_of(data)):
        raise LectureError(0, "this is not a text file; a lecture is Markdown")
    return data.decode(found, "replace")


def _require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise LectureError(0, f"a lecture may have at most {MAX_BYTES // 1000} kB")


def read(text: str) -> Lecture:
    """Refuse a text that could not be written back whole."""
    lecture = parse(text)
    for fault in lecture.faults:
        if fault.fatal:
            raise fault
    return lecture


@lru_cache(maxsize=32)
def parse(text: str) -> Lecture:
    """Read all that can be read, and note the rest among the lecture's `faults`."""
    _require_small(len(text.encode(errors="replace")))
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    lines = re.sub(r"(?m)^(#+|-)[\u00a0\u202f]", r"\1 ", text).split("\n")  # as Alt+Space types
    title, front, start = _front_matter(lines)
    faults: list[LectureError] = []
    before, blocks = _blocks(lines, start, faults)
    if heading := next((row for row in before if row[1].startswith("# ")), None):
        before.remove(heading)
        title = title or heading[1][2:].strip()
    preamble = "\n".join(line for _, line in before).strip()
    if formulas.replaced(preamble, lambda formula: formula.latex).strip():
        blocks.insert(0, (before[0][0], title or "Introduction", {"": [], "text": before}))
        preamble = ""
    if len(blocks) > MAX_STEPS:
        raise LectureError(blocks[MAX_STEPS][0], f"a lecture may have at most {MAX_STEPS} steps")
    steps = [_step(*block, faults) for block in _migrate(lines[:start], blocks, faults)]
    for index, step in enumerate(steps):
        if step.id and step.id in (END, *(other.id for other in steps[:index])):
            faults.append(LectureError(step.lines["id"], f"the id “{step.id}” is taken"))
    macros = _macros(front, [preamble, *(words for step in steps for _, words in step.texts)])
    told = tuple(replace(step, macros=macros) for step in steps)
    return Lecture(title, told, front, preamble, tuple(faults))


def _migrate(front: list[str], blocks: list[Block], faults: list[LectureError]) -> list[Block]:
    """In version 1, the loose words above an Ask are part of the question, and not prose."""
    if any(re.fullmatch(r"version:\W*1\W*", line) for line in front):
        for _, _, parts in blocks:
            if "ask" in parts and "text" not in parts:
                loose = _keys(parts[""], found := list[LectureError]())[2]
                faults += [fault for fault in found if fault.line in dict(loose)]
                parts[""], parts["ask"] = sorted({*parts[""]} - {*loose}), loose + parts["ask"]
    return blocks


def _macros(front: Iterable[str], texts: Iterable[str]) -> str:
    stated = ("$$\\" + line.partition("\\")[2] + "$$" for line in front if "\\" in line)
    found = (formulas.macros_in(text) for text in (*stated, *texts))
    macros = "".join({name: text for each in found for name, text in each.items()}.values())
    if len(macros) > MAX_MACRO_CHARACTERS:
        raise LectureError(0, f"its macros may have at most {MAX_MACRO_CHARACTERS:,} characters")
    return macros


def section_named(heading: str) -> str:
    """Return the section that a heading begins, if any. A misspelt one must not be projected."""
    name = " ".join(re.findall(r"[^\W_]+", formulas.comments_blanked(heading).lower()))[:40]
    if name in SECTIONS:
        return name
    if found := re.match(r"(?:(answer|solution)s?|(?:speaker (?:s )?|my )?notes)\b", name):
        return "answer" if found[1] else "notes"
    return next(iter(difflib.get_close_matches(name, ["answer", "notes"], 1, 0.82)), "")


def _blocks(lines: list[str], start: int, faults: list[LectureError]) -> tuple[Lines, list[Block]]:
    """Return the lines before the first step, and each step's lines by section."""
    before: Lines = []
    blocks: list[Block] = []
    headings, section = outline(lines[start:]).headings, ""
    for number, line in enumerate(lines[start:], start + 1):
        level, heading = headings.get(number - start - 1, (0, ""))
        if level == 2:
            blocks.append((number, heading, {(section := ""): []}))
        elif not blocks:
            before.append((number, line))
        elif level and (name := section_named(heading)):
            if name != heading.lower():
                problem = f"“{heading:.40}” is read as the section “{name}”"
                faults.append(LectureError(number, problem, fatal=False))
            blocks[-1][2].setdefault(section := name, [])
        else:  # any other heading is prose, unless it stands among what is kept back
            if level and section == "notes":
                problem = f"“{heading:.40}” stands among the notes, so only you will see it"
                faults.append(LectureError(number, problem, fatal=False))
            section = "text" if level and section not in ("answer", "notes") else section
            blocks[-1][2].setdefault(section, []).append((number, line))
    return before, blocks


def _front_matter(lines: list[str]) -> tuple[str, tuple[str, ...], int]:
    """Return the title, the other lines, and the number of lines that are then read."""
    stripped = [line.strip() for line in lines]
    first = next((i for i, line in enumerate(stripped) if line), 0)
    if stripped[first] != "---":
        return "", (), 0
    if "---" not in stripped[first + 1 :]:
        raise LectureError(first + 1, "these three dashes are never closed by another three")
    last, title, others = stripped.index("---", first + 1), "", []
    for number, line in enumerate(lines[first + 1 : last], first + 2):
        key, _, value = (part.strip() for part in line.partition(":"))
        value = re.sub(r"""^(["'])(.*)\1$""", r"\2", value)
        if line.startswith("## "):
            raise LectureError(number, "a step stands between the dashes of the front matter")
        if key == "title" and not line[0].isspace():
            title = value
        elif key == "version" and value not in ("1", "2"):
            raise LectureError(number, f"this app reads versions 1 and 2, not “{value:.20}”")
        elif key not in ("", "version"):
            others.append(line.rstrip())
    return title, tuple(others), last + 1


def _step(start: int, title: str, parts: dict[str, Lines], faults: list[LectureError]) -> Step:
    fields, lines, loose = _keys(parts.pop(""), faults)
    loose, choices = _choices(loose)
    asking, more = _choices(parts.get("ask", []))
    if "text" in parts or "ask" in parts:  # otherwise the loose words are the question
        parts |= {"text": loose + parts.get("text", []), "ask": asking}
    else:
        parts["ask"] = loose
    for name, section in parts.items():
        if filled := [number for number, line in section if line.strip()]:
            lines[name] = filled[0]
            fields[name] = "\n".join(line for _, line in section).strip()
    if len(choices + more) > MAX_CHOICES:
        faults.append(LectureError(start, f"a question may have at most {MAX_CHOICES} choices"))
    return Step(title, choices=choices + more, lines={"title": start, **lines}, **fields)


def _keys(
    section: Lines, faults: list[LectureError]
) -> tuple[dict[str, Any], dict[str, int], Lines]:
    """Return what the `key: value` lines at a step's top say, where each is, and the rest."""
    fields: dict[str, Any] = {}
    lines: dict[str, int] = {}
    passed: Lines = []
    visible = formulas.comments_blanked("\n".join(line for _, line in section)).split("\n")
    for index, (number, line) in enumerate(section):
        found = _KEY.fullmatch(visible[index].strip())
        key = found[1].lower() if found else ""
        # "Goal: to see why…" is prose, and so is "Idea: …".
        if found and key in KEYS and (found[1] == key or key not in NEW_KEYS):
            try:
                if lines.setdefault(key, number) != number:
                    raise ValueError(f"this step has a line “{key}” already")
                fields |= KEYS[key].read(found[2] or "")
            except ValueError as error:
                faults.append(LectureError(number, str(error)))
        elif found and found[1] == key and difflib.get_close_matches(key[:40], KEYS, 1, 0.75):
            faults.append(LectureError(number, unknown("line", key, KEYS), fatal=False))
            passed.append((number, line))
        elif visible[index].strip():
            return fields, lines, passed + section[index:]
        else:
            passed.append((number, line))
    return fields, lines, passed


def _choices(section: Lines) -> tuple[Lines, tuple[QuizOption, ...]]:
    """Take out the ticked list. Lines indented under a choice say why it is wrong."""
    rest: Lines = []
    found: list[tuple[tuple[bool, str], list[str]]] = []
    under, tasks = False, outline([line for _, line in section]).tasks
    for index, (number, line) in enumerate(section):
        if choice := tasks.get(index):
            found.append((choice, []))
            under = True
        elif under := under and line[:1] in (" ", "\t"):
            found[-1][1].append(line.strip())
        else:
            rest.append((number, line))
    return rest, tuple(
        QuizOption(words, right, " ".join(why).strip()) for (right, words), why in found
    )
