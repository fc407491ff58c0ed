"""Does a lecture name only what exists? Each mistake gets its line, and the nearest match."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import TypeAlias

from replicability_app.engine.settings import Number
from replicability_app.teaching.explorables import explorables
from replicability_app.teaching.lectures.keys import LISTS
from replicability_app.teaching.lectures.lecture import (
    PLACEHOLDER,
    Lecture,
    LectureError,
    Step,
    in_script,
)
from replicability_app.teaching.lectures.prose import last_line, passages_in, settings_at
from replicability_app.teaching.lectures.reading import unknown
from replicability_app.teaching.lectures.staging import changed, numbers, staged

MAX_LISTED = 50
Mistake: TypeAlias = tuple[str, int, str]  # the part at fault, a line in it, and what is wrong


def check(lecture: Lecture) -> Lecture:
    """Refuse a lecture that cannot be played, with all of its problems."""
    if not lecture.steps:
        raise LectureError(0, "it has no steps; each begins with a line “## Its title”")
    if any(problem.fatal for problem in problems(lecture)):
        first, *rest = problems(lecture)[:MAX_LISTED]
        raise LectureError(first.line, ". Also ".join([first.problem, *map(str, rest)]))
    return lecture


def problems(lecture: Lecture) -> list[LectureError]:
    found = [*lecture.faults, *(error for step in lecture.steps for error in mistakes(step))]
    return sorted(found, key=lambda error: error.line)


def mistakes(step: Step) -> list[LectureError]:
    """Only a step whose scene can be set up has names to check."""
    fatal = fatal_mistakes(step)
    return [
        LectureError(
            step.lines.get(part, step.lines.get("title", 0)) + row, problem, fatal=bool(fatal)
        )
        for part, row, problem in fatal or _lesser_mistakes(step)
    ]


@lru_cache(maxsize=512)
def fatal_mistakes(step: Step) -> list[Mistake]:
    """Those that keep its scene from being set up. Finding them draws nothing."""
    return list(islice(_in_settings(step), MAX_LISTED))


@lru_cache(maxsize=512)
def _lesser_mistakes(step: Step) -> list[Mistake]:
    return list(islice(chain(_in_names(step), _in_words(step)), MAX_LISTED))


def _in_settings(step: Step) -> Iterator[Mistake]:
    if step.scene and step.scene not in explorables():
        yield "scene", 0, unknown("scene", step.scene, explorables())
        return
    declared = explorables()[step.scene].settings if step.scene else {}
    public = {name: setting for name, setting in declared.items() if not setting.private}
    moves = [("text", passage.row, passage.settings) for passage in passages_in(step.text)]
    for part, row, settings in [("scene", 0, step.asked), ("reveal", 0, step.reveal), *moves]:
        for name, text in settings:
            if name in public:
                try:
                    public[name].parse(text)
                except ValueError as error:
                    yield part, row, f"{name} must be {error}, not “{text:.30}”"
            elif name != "v":
                yield part, row, unknown("setting", name, public)
    gliding = [name for name, _ in step.reveal if isinstance(public.get(name), Number)]
    if step.play and step.play not in gliding:
        yield "play", 0, unknown("revealed slider", step.play, gliding)


def _in_names(step: Step) -> Iterator[Mistake]:
    readouts = {"judge": step.judges, "goal": [name for name, _ in step.goal]}
    readouts["number"] = [] if re.fullmatch(r"-?\d+(\.\d+)?", step.number) else [step.number]
    named = [(key, 0, LISTS[key], name) for key in LISTS for name in getattr(step, key)]
    named += [(key, 0, LISTS["show"], n) for key, names in readouts.items() for n in names if n]
    named += [("text", p.row, LISTS["hide"], n) for p in passages_in(step.text) for n in p.light]
    if not named:
        return
    pages = [staged(step, revealed) for revealed in {False, bool(step.reveal)}]
    pages += [changed(pages[0], settings_at(step.text, last_line(step.text)))] * bool(step.text)
    shown = [(page, page.view()) for page in pages]
    known = {
        names: [*(name for pair in shown for name in names.offered(*pair)), *names.unlisted]
        for names in {each[2] for each in named}
    }
    for part, row, names, name in named:
        if name not in known[names]:
            yield part, row, unknown(names.kind, name, known[names])


def _in_words(step: Step) -> Iterator[Mistake]:
    for part, text in step.texts:
        if names := [found for found in PLACEHOLDER.finditer(text) if not in_script(found)]:
            page = staged(step, part in ("answer", "notes"))
            known = numbers(page, page.view())
            for found in names:
                if found[1] not in known:
                    row = text.count("\n", 0, found.start())
                    yield part, row, unknown("readout", found[1], known)
