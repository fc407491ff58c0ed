"""From a lecture file to a lecture. `checking` then looks at what it names."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from replicability_app.encoding import encoding_of
from replicability_app.markup.dialects.blocks import PAUSE
from replicability_app.markup.dialects.names import section_named
from replicability_app.markup.dialects.openings import block_of
from replicability_app.markup.dialects.translation import normalized, translated
from replicability_app.markup.lines import Line, Problem
from replicability_app.teaching.lectures.format.keys import KEYS, ids_for, unknown
from replicability_app.teaching.lectures.format.lecture import END, Choice, Lecture, Step
from replicability_app.teaching.lectures.format.migration import former_ids
from replicability_app.teaching.lectures.format.prose import MOVE, passages

MAX_BYTES = 100_000
MAX_STEPS = 200
TOO_LARGE = f"a lecture may have at most {MAX_BYTES // 1000} kB"
_CHOICE = re.compile(r"[-*+] \[([ xX])\](?: (.*))?")
_STANDS_FOR = re.compile(r"\{\{=([\d.]+(?:, ?[\d.]+)*)\}\}")


def text_of_file(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise ValueError(TOO_LARGE)
    if not (found := encoding_of(data)):
        raise ValueError("this is not a text file; a lecture is Markdown")
    return data.decode(found, "replace")


@lru_cache(maxsize=16)
def read(text: str) -> Lecture:
    """Read all that can be read, and note the rest among the lecture's `problems`."""
    if len(text.encode(errors="replace")) > MAX_BYTES:
        return Lecture(translated(""), (), (Problem(0, TOO_LARGE, True),))
    source = translated(text)
    problems, lines, steps = list(source.problems), source.lines, list[Step]()
    starts = [index for index, line in enumerate(lines) if line.level == 2]
    for start, end in zip(starts[:MAX_STEPS], [*starts[1:], None], strict=False):
        after, before = lines[start].number if steps else 0, lines[end].number if end else 10**9
        notes = [line for line in source.notes if after <= line.number < before]
        steps.append(_step(lines[start:end], notes, source.version, problems))
    if not starts:
        problems.append(Problem(0, "it has no steps; each begins with a line “## Its title”", True))
    elif starts[MAX_STEPS:]:
        words = f"a lecture may have at most {MAX_STEPS} steps"
        problems.append(Problem(lines[starts[MAX_STEPS]].number, words, True))
    steps = _with_ids(steps, problems)
    return Lecture(source, tuple(steps), tuple(problems), former_ids(normalized(text), steps))


def _with_ids(steps: list[Step], problems: list[Problem]) -> list[Step]:
    taken = {END}
    for index, step in enumerate(steps):
        if step.id and step.id in taken:
            problems.append(Problem(step.lines["id"], f"the id “{step.id}” is taken", True))
            steps[index] = replace(step, id="")
        taken.add(step.id)
    made = ids_for([step.title[0].text for step in steps if not step.id], taken)
    return [step if step.id else replace(step, id=next(made)) for step in steps]


def _step(lines: Sequence[Line], notes: list[Line], version: int, problems: list[Problem]) -> Step:
    title = lines[0]
    assert title.heading
    fields, places, rest = _keys(lines[1:], problems)
    sections, choices = _sections(rest, places)
    loose = sections.pop("")
    # In version 1, the loose words above an Ask were part of the question.
    told = "text" in sections or ("ask" in sections and version > 1)
    told |= any(line.kind == "open" or line.text == PAUSE or line.match(MOVE) for line in loose)
    sections.setdefault("text" if told else "ask", [])[:0] = loose
    fields |= {name: passages(each) for name, each in (sections | {"notes": notes}).items()}
    return Step(
        (replace(title, text=title.heading.words),),
        {"title": title.number, **places},
        label=title.heading.label,
        choices=tuple(choices),
        **fields,
    )


def _keys(
    lines: Sequence[Line], problems: list[Problem]
) -> tuple[dict[str, Any], dict[str, int], list[Line]]:
    """Return what the `key: value` lines at a step's top say, where each is, and the rest."""
    fields, places, passed = dict[str, Any](), dict[str, int](), list[Line]()
    for index, line in enumerate(lines):
        found = line.match(r"\s*([A-Za-z]+):(?:\s+(.*))?")
        key = found[1].lower() if found else ""
        # "Goal: to see why…" is prose, and so is "Idea: …".
        if found and key in KEYS and (found[1] == key or key not in ("judge", "number", "goal")):
            try:
                if places.setdefault(key, line.number) != line.number:
                    raise ValueError(f"this step has a line “{key}” already")
                fields |= KEYS[key](found[2] or "")
            except ValueError as error:
                problems.append(Problem(line.number, str(error), True))
        elif (
            found
            and found[1] == key
            and (near := difflib.get_close_matches(key[:40], KEYS, 1, 0.75))
        ):
            problems.append(Problem(line.number, unknown("line", key, KEYS)))
            if near[0] not in ("reveal", "judge", "number", "goal"):  # which would hold the answer
                passed.append(line)
        elif not line.blank:
            return fields, places, [*passed, *lines[index:]]
    return fields, places, passed


def _sections(
    lines: list[Line], places: dict[str, int]
) -> tuple[dict[str, list[Line]], list[Choice]]:
    """Return the lines by section, with the loose ones under "", and the ticked list."""
    sections, section, blocks = {"": list[Line]()}, "", list[str]()
    choices, under_choice = list[Choice](), False
    for line in lines:
        blocks += [block_of(line).kind] if line.kind == "open" else []
        named = section_named(line.heading.words) if line.heading and line.level == 3 else ""
        if line.level == 3 and "answer" not in blocks:  # any other heading begins prose
            section = named or (section if section == "answer" else "text")
        now = "answer" if "answer" in blocks else section
        own = sections.setdefault(now, [])
        if now == "answer":
            places.setdefault(now, line.number)
        if choice := now != "answer" and line.match(_CHOICE):
            value = found[1].replace(" ", "") if (found := _STANDS_FOR.search(line.text)) else ""
            words = replace(line, text=_STANDS_FOR.sub("", choice[2] or "").strip())
            choices.append(Choice((words,), choice[1] != " ", value))
            under_choice = True
        elif under_choice := under_choice and line.text[:1] in (" ", "\t"):
            why = (*choices[-1].why, replace(line, text=line.text.strip()))
            choices[-1] = replace(choices[-1], why=why)
        elif not named:
            own.append(line)
        if line.kind == "close" and blocks:
            blocks.pop()
    return sections, choices
