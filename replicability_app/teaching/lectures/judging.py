"""Is an answer right? It is judged against the picture as it is, whatever has been dragged."""

import math
import re

from replicability_app.engine.page import Page
from replicability_app.engine.settings import parse_number
from replicability_app.teaching.lectures.lecture import Step


def readouts(page: Page) -> dict[str, float]:
    found = page.view().readouts
    return {each.name: float(each.value) for each in found if not isinstance(each.value, str)}


def right_choices(step: Step, revealed: Page) -> list[int]:
    """Return their numbers, from 1. `revealed` is the picture with the step's reveal applied."""
    known = readouts(revealed) if step.judges else {}
    now = ",".join(f"{known[name]:g}" for name in step.judges if name in known)
    return [
        number
        for number, choice in enumerate(step.choices, 1)
        if (choice.value == now if now else choice.right)
    ]


def is_the_number(step: Step, revealed: Page, typed: str) -> bool:
    """A whole number must be exact, and any other within 1%."""
    digits = re.sub(r"(?<=[1-9]),(?=\d{3}\b)", "", typed).replace(",", ".")
    given = parse_number(digits.strip().removesuffix("%")) / (100 if "%" in typed else 1)
    if not math.isfinite(given):
        raise ValueError("type a number, such as 12, 0.25, 1/4 or 25%")
    wanted = readouts(revealed).get(step.number, parse_number(step.number))
    return math.isclose(given, wanted, rel_tol=1e-9 if wanted.is_integer() else 0.01)


def has_reached(step: Step, page: Page) -> bool:
    known = readouts(page) if step.goal else {}
    return bool(step.goal) and all(known.get(name) == float(value) for name, value in step.goal)
