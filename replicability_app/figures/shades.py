"""Shades for a coloring that has more colors than the palette."""

import itertools

import numpy as np

from replicability_app.drawing.colors import SERIES, Color
from replicability_app.drawing.marks import Ints


def shades(coloring: Ints, fixed: int = len(SERIES)) -> list[Color]:
    """Return a shade for each color 0, 1, …, such that colors that touch differ.

    The first `fixed` colors keep their own. A color whose neighbors have taken the whole palette
    gets the shade that it touches least.
    """
    count = int(coloring.max()) + 1
    if count <= len(SERIES):
        return list(SERIES[:count])
    contacts = _contacts(coloring, count)
    chosen = np.zeros(count, np.int64)
    touched = np.zeros((count, len(SERIES)), np.int64)  # by each color, of each shade
    uses = np.zeros(len(SERIES), np.int64)
    waiting = np.ones(count, np.bool_)
    for turn in range(count):
        if turn < fixed:
            color = shade = turn
        else:  # the color with the fewest shades left goes first
            color = int(np.where(waiting, np.count_nonzero(touched, axis=1), -1).argmax())
            shade = int(np.lexsort([-np.arange(len(SERIES)), uses, touched[color]])[0])
        chosen[color], waiting[color] = shade, False
        touched[:, shade] += contacts[color]
        uses[shade] += 1
    return [SERIES[shade] for shade in chosen]


def _contacts(coloring: Ints, count: int) -> Ints:
    """Count how often each two colors lie at one corner."""
    ends = itertools.product([slice(None, -1), slice(1, None)], repeat=coloring.ndim)
    padded = np.pad(coloring, (0, 1), mode="edge")  # a board may be one box thick
    around = [padded[end].ravel() for end in ends]
    pairs = np.concatenate([a * count + b for a, b in itertools.combinations(around, 2)])
    contacts = np.bincount(pairs, minlength=count**2).reshape(count, count)
    return (contacts + contacts.T).astype(np.int64)
