"""Is an answer right? It is judged against the picture as it is, whatever has been dragged."""

import math
import re

from replicability_app.engine.page import Page
from replicability_app.engine.settings import parse_number
from replicability_app.teaching.lectures.position import Position


def _readouts(page: Page) -> dict[str, float]:
    found = page.view().readouts
    return {each.name: float(each.value) for each in found if not isinstance(each.value, str)}


def right_choices(position: Position) -> list[int]:
    """Return their numbers, from 1. A deck that lacks the answer has none."""
    if not ((outcome := position.outcome) and (answer := outcome.click.answer)):
        return []
    known = _readouts(outcome.scene) if answer.judge else {}
    now = ",".join(f"{known[name]:g}" for name in answer.judge if name in known)
    right = [value == now for value in answer.values] if now else answer.ticked
    return [number for number, is_right in enumerate(right, 1) if is_right]


def is_the_number(outcome: Position, typed: str) -> bool:
    """A whole number must be exact, and any other within 1%. Where the answer is a percentage, its
    sign may be left out."""
    if not (asked := outcome.click.answer and outcome.click.answer.number):
        raise ValueError("no number is asked for here")
    if not math.isfinite(given := _value_of(typed)):
        raise ValueError("type a number, such as 12, 0.25, 1/4 or 25%")
    wanted = _readouts(outcome.scene).get(asked, _value_of(asked))
    shown = next((r.shown for r in outcome.scene.view().readouts if r.name == asked), asked)
    meant = [given, given / 100] if "%" in shown and "%" not in typed else [given]
    tolerance = 1e-9 if wanted.is_integer() else 0.01
    return any(math.isclose(each, wanted, rel_tol=tolerance) for each in meant)


def _value_of(typed: str) -> float:
    digits = re.sub(r"(?<=[1-9]),(?=\d{3}\b)", "", typed).replace(",", ".")
    return parse_number(digits.strip().removesuffix("%")) / (100 if "%" in typed else 1)


def has_reached_goal(position: Position) -> bool:
    answer = position.deck.last_of(position.click.step).answer
    if not (answer and position.click.asks == "goal"):
        return False
    known = _readouts(position.scene)
    return all(known.get(name) == float(value) for name, value in answer.goal)
