"""A board that people paint, and its form in a link."""

import itertools
import re
from typing import Any

import numpy as np

from replicability_app.drawing.marks import Ints
from replicability_app.engine.settings import Setting

SIDE = 25  # part of the link format
BLANK = f"A{SIDE * SIDE}"
PUZZLES = {
    "quarters": "A12B13" * 10 + "C12B13" * 5 + "C12D13" * 10,
    "stripes": "A8B9C8" * SIDE,
    "detour": "A6B6A6C7" * 8 + "A18C7" * 9 + "E18D7" * 8,
}
_RUN = re.compile(r"([A-Z])([0-9]{0,3})")


class PaintedBoard(Setting[str]):
    """Runs of letters, row by row from the bottom: "A12B3…". A run of one has no number."""

    def parse(self, text: str) -> str:
        return checked(text)


def checked(text: str) -> str:
    runs = _RUN.findall(text[: 4 * SIDE * SIDE])
    whole = "".join(letter + length for letter, length in runs) == text
    if not whole or sum(int(length or 1) for _, length in runs) != SIDE * SIDE:
        raise ValueError(f"runs of letters, such as A12B3, for {SIDE * SIDE} squares")
    return text


def decode(text: str) -> Ints:
    runs = _RUN.findall(text)
    colors = np.repeat([ord(c) - ord("A") for c, _ in runs], [int(n or 1) for _, n in runs])
    return colors.reshape(SIDE, SIDE).T


def encode(board: Ints) -> str:
    runs = ((color, len(list(run))) for color, run in itertools.groupby(board.T.ravel().tolist()))
    return "".join(chr(ord("A") + color) + (str(n) if n > 1 else "") for color, n in runs)


def stroked(board: Ints, stroke: Any, color: int, width: int) -> Ints:
    """Paint along a stroke [x0, y0, x1, y1] in the unit square, with a square brush."""
    if not (
        isinstance(stroke, list)
        and len(stroke) == 4
        and all(isinstance(x, int | float) and abs(x) < 100 for x in stroke)
    ):
        raise ValueError("a stroke must be four numbers")
    path = np.linspace(stroke[:2], stroke[2:], 12 * SIDE)
    path = path[(np.abs(path - 0.5) <= 0.5 + 1 / SIDE).all(axis=1)]
    painted, reach = board.copy(), width // 2
    for i, j in set(map(tuple, np.clip(path * SIDE, 0, SIDE - 1).astype(int).tolist())):
        painted[max(i - reach, 0) : i + reach + 1, max(j - reach, 0) : j + reach + 1] = color
    return painted
