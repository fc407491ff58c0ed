"""A step's Markdown, ready to render: with its numbers, and the macros that it uses."""

import re
from collections.abc import Mapping
from functools import lru_cache

from replicability_app.engine import formulas
from replicability_app.engine.markup import rendered
from replicability_app.teaching.lectures.lecture import PLACEHOLDER, Step, in_script
from replicability_app.teaching.lectures.parts import Paragraph
from replicability_app.teaching.lectures.prose import Passage
from replicability_app.teaching.lectures.staging import numbers, staged


def filled(step: Step, text: str, known: Mapping[str, str]) -> str:
    """A number that the scene has been switched away from is a dash."""

    def value(found: re.Match[str]) -> str:
        if in_script(found):
            return f"{{{known.get(found[1], found[1])}}}"
        return known.get(found[1], "–")

    used = formulas.needed(text, macros_of(step.macros))
    return PLACEHOLDER.sub(value, text) + (f"\n\n$${used}$$" if used else "")


@lru_cache(maxsize=8)
def macros_of(definitions: str) -> dict[str, str]:
    return formulas.macros_in(f"$${definitions}$$")


def inline(step: Step, text: str, known: Mapping[str, str] | None = None) -> str:
    return rendered(filled(step, text, known or {}), inline=True).strip()


@lru_cache(maxsize=256)
def opening_numbers(step: Step, revealed: bool) -> Mapping[str, str]:
    if not any(PLACEHOLDER.search(text) for _, text in step.texts):
        return {}
    page = staged(step, revealed)
    return numbers(page, page.view())


def as_asked(step: Step) -> str:
    """Return the question, with the numbers that the step opens on."""
    return filled(step, step.ask, opening_numbers(step, False))


def paragraph(step: Step, passage: Passage, known: Mapping[str, str]) -> Paragraph:
    words = rendered(filled(step, passage.words, known))
    heading = inline(step, passage.heading, known)
    return Paragraph(passage.kind, heading, passage.anchor, words, passage.line)
