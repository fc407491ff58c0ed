"""The fields of one step, and what a change to each does."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from replicability_app.engine.page import Page
from replicability_app.engine.view import Button
from replicability_app.teaching.lectures.keys import LISTS
from replicability_app.teaching.lectures.lecture import MAX_CHOICES, SECTIONS, QuizOption, Step
from replicability_app.teaching.lectures.parts import Field

GAP = "\ue000{}\ue000"  # stands for a field's text, in the template that the browser fills


def fields(step: Step, page: Page) -> Iterator[Field]:
    view = page.view()
    numbers = [(f"{{{{{r.name}}}}}", f"{r.shown} {r.label}") for r in view.readouts]
    yield Field("title", "Title of the step", step.title)
    yield Field("text", "Prose, theorems and proofs", step.text, lines=8 if step.text else 2)
    yield Field("ask", "Question", step.ask, lines=3)
    yield Field("answer", "Answer", step.answer, lines=3, inserts=numbers)
    yield Field("notes", "Notes, for you alone", step.notes, lines=2)
    for i, choice in enumerate(step.choices):
        buttons = [
            Button(f"choice-{change}-{i}", label, {"act": "choice", "with": [change, i]})
            for change, label in [("up", "↑"), ("remove", "Remove")]
        ]
        yield Field(f"choice-{i}", f"Choice {i + 1}", choice.text, buttons=buttons[not i :])
        if not choice.right:
            yield Field(f"why-{i}", f"Why choice {i + 1} is wrong", choice.why)
    if (count := len(step.choices)) < MAX_CHOICES:
        yield Field(f"choice-{count}", f"Choice {count + 1}", "")
    if step.choices:
        numbered = [(str(i), choice.text) for i, choice in enumerate(step.choices)]
        right = " ".join(str(i) for i, choice in enumerate(step.choices) if choice.right)
        yield Field("right", "The right one", right, ticks=numbered)
    for key, names in LISTS.items() if step.scene else ():
        listed = getattr(step, key)
        ticks = {name: name for name in listed if name not in names.unlisted} | names.offered(
            page, view
        )
        yield Field(key, names.label, " ".join(listed), ticks=[*ticks.items()])


def edited(step: Step, name: str, text: str) -> Step:
    choices = step.choices
    match name.partition("-"):
        case key, _, _ if key in ("title", *SECTIONS, *LISTS):
            value: Any = tuple(text.split()) if key in LISTS else text
            return replace(step, **{key: value})
        case "right", _, _:
            choices = tuple(replace(c, right=str(i) in text.split()) for i, c in enumerate(choices))
        case "why", _, index:
            choices = tuple(
                replace(c, why=text) if str(i) == index else c for i, c in enumerate(choices)
            )
        case "choice", _, index if index in map(str, range(min(len(choices) + 1, MAX_CHOICES))):
            at = int(index)
            before = choices[at] if at < len(choices) else QuizOption("")
            choices = (*choices[:at], replace(before, text=text), *choices[at + 1 :])
        case _:
            raise ValueError(f"a step has no field “{name:.20}”")
    return replace(step, choices=choices)


def with_choice(step: Step, change: str, index: int) -> Step:
    """Move a choice up, or remove it. Its tick and its reason go with it."""
    choices = list(step.choices)
    if not 0 <= index < len(choices):
        raise ValueError("that choice is gone")
    taken = choices.pop(index)
    if change == "up":
        choices.insert(max(index - 1, 0), taken)
    return replace(step, choices=tuple(choices))


def with_gaps(step: Step) -> Step:
    count = len(step.choices)
    whys = (f"why-{i}" for i, choice in enumerate(step.choices) if not choice.right)
    choices = (f"choice-{i}" for i in range(min(count + 1, MAX_CHOICES)))
    for name in ("title", *SECTIONS, *choices, *whys):
        step = edited(step, name, GAP.format(name))
    for key, names in LISTS.items() if step.scene else ():
        unoffered = (name for name in getattr(step, key) if name in names.unlisted)
        step = edited(step, key, " ".join([*unoffered, GAP.format(key)]))
    return step
