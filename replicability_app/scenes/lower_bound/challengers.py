"""Algorithms for two coins that try to beat the lower bound. Each is a plain function."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from replicability_app.drawing.marks import Floats
from replicability_app.figures.answers import distinct_rows
from replicability_app.scenes.shared import painting
from replicability_core import ListRounding, sperner

NAMES = {
    "grid": "Grid",
    "bricks": "Bricks",
    "hexagons": "Hexagons",
    "cells": "Random cells",
    "board": "Your board",
}
SIDE = 0.27  # large enough to see, and with no wall through the middle


@lru_cache(maxsize=16)
def challenger(name: str, seed: int, board: str) -> Callable[[Floats], Floats]:
    if name in ("grid", "bricks"):
        return ListRounding(2, epsilon=SIDE, block_size=1 if name == "grid" else 2).round
    if name == "board":
        return _painted(board)
    lattice = np.indices((6, 6)).reshape(2, -1).T - 0.5
    if name == "hexagons":
        rows = lattice + np.outer(lattice[:, 1] % 2 / 2, [1, 0]) - 0.3
        return _nearest(rows * [SIDE, SIDE * np.sqrt(3) / 2])
    return _nearest((lattice + np.random.default_rng(seed).uniform(-0.45, 0.45, (36, 2))) * 0.25)


def _nearest(sites: Floats) -> Callable[[Floats], Floats]:
    halves = (sites**2).sum(axis=1) / 2
    return lambda frequencies: sites[(frequencies @ sites.T - halves).argmax(axis=1)]


def _middles(board: str) -> Floats:
    """Each square reports the middle of the box around its color."""
    colors, middles = painting.decode(board), np.zeros((26, 2))
    for color in np.unique(colors):
        own = np.argwhere(colors == color)
        middles[color] = (own.min(axis=0) + own.max(axis=0) + 1) / (2 * painting.SIDE)
    return np.asarray(middles[colors])


def _painted(board: str) -> Callable[[Floats], Floats]:
    middles = _middles(board)

    def report(frequencies: Floats) -> Floats:
        i, j = (frequencies * painting.SIDE).astype(int).clip(0, painting.SIDE - 1).T
        return np.asarray(middles[i, j])

    return report


def meeting_point(board: str) -> Floats | None:
    """Return the corner of the board at which outputs can tie best, if three meet anywhere. Four
    tie at 1/4 each, and three in a T at 1/3. Where one lies across the corner, it keeps half."""
    outputs = distinct_rows(_middles(board).reshape(-1, 2))[1].reshape(painting.SIDE, -1)

    def rank(point: Floats) -> tuple[int, bool]:
        i, j = np.rint(point * painting.SIDE).astype(int)
        (a, b), (c, d) = outputs[i - 1 : i + 1, j - 1 : j + 1].tolist()
        return len({a, b, c, d}), a != d and b != c

    return max(sperner.meeting_points(outputs), key=rank, default=None)
