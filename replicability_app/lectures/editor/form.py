"""The fields of one step, and what a change to each does."""

from collections.abc import Iterator
from dataclasses import replace

from replicability_app.engine.scene import Scene
from replicability_app.engine.view import Field
from replicability_app.lectures.lecture import MAX_CHOICES, Choice, Step
from replicability_app.lectures.staging import handles, parts


def fields(step: Step, scene: Scene) -> Iterator[Field]:
    view = scene.view()
    numbers = [(f"{{{{{r.name}}}}}", f"{r.shown} {r.label}") for r in view.readouts]
    yield Field("title", "Title of the step", step.title)
    yield Field("ask", "Question", step.ask, lines=3)
    yield Field("answer", "Answer", step.answer, lines=3, inserts=numbers)
    yield Field("notes", "Notes, for you alone", step.notes, lines=2)
    texts = "\n".join(choice.text for choice in step.choices)
    yield Field("choices", "Choices, one a line", texts, lines=3)
    if step.choices:
        listed = [(str(i), choice.text) for i, choice in enumerate(step.choices)]
        right = " ".join(str(i) for i, choice in enumerate(step.choices) if choice.right)
        yield Field("right", "The right one", right, ticks=listed)
    for i, choice in enumerate(step.choices):
        if not choice.right:
            yield Field(f"why-{i}", f"Why choice {i + 1} is wrong", choice.why)
    if step.scene:
        readouts = [
            *((r.name, r.label) for r in view.readouts),
            ("verdict", "the scene's sentence"),
        ]
        yield Field("show", "Show while asking", " ".join(step.show), ticks=readouts)
        hidable = {**{name: name for name in step.hide}, **parts(view)}
        yield Field("hide", "Hide while asking", " ".join(step.hide), ticks=list(hidable.items()))
        omissible = {**{name: name for name in step.omit}, **dict(readouts[:-1]), **parts(view)}
        yield Field("omit", "Leave out altogether", " ".join(step.omit), ticks=[*omissible.items()])
        controls = {**{name: name for name in step.controls}, **handles(scene, view)}
        label = "Keep only these controls in view"
        yield Field("controls", label, " ".join(step.controls), ticks=[*controls.items()])


def edited(step: Step, name: str, text: str) -> Step:
    choices = step.choices
    match name.partition("-"):
        case "title", _, _:
            return replace(step, title=text)
        case "ask", _, _:
            return replace(step, ask=text)
        case "answer", _, _:
            return replace(step, answer=text)
        case "notes", _, _:
            return replace(step, notes=text)
        case "show", _, _:
            return replace(step, show=tuple(text.split()))
        case "hide", _, _:
            return replace(step, hide=tuple(text.split()))
        case "omit", _, _:
            return replace(step, omit=tuple(text.split()))
        case "controls", _, _:
            return replace(step, controls=tuple(text.split()))
        case "right", _, _:
            choices = tuple(replace(c, right=str(i) in text.split()) for i, c in enumerate(choices))
        case "why", _, index:
            choices = tuple(
                replace(c, why=text) if str(i) == index else c for i, c in enumerate(choices)
            )
        case "choices", _, _:
            choices = _rewritten(
                choices, [line.strip() for line in text.splitlines() if line.strip()]
            )
        case _:
            raise ValueError(f"a step has no field “{name:.20}”")
    return replace(step, choices=choices)


def _rewritten(before: tuple[Choice, ...], lines: list[str]) -> tuple[Choice, ...]:
    """A choice keeps its tick and its reason while its line is moved, or retyped in place."""
    if len(lines) > MAX_CHOICES:
        raise ValueError(f"a question may have at most {MAX_CHOICES} choices")
    same = {choice.text: choice for choice in before}
    retyped = [choice for choice in before if choice.text not in lines]
    return tuple(
        same.get(line) or replace(retyped.pop(0) if retyped else Choice(""), text=line)
        for line in lines
    )
