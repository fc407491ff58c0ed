"""A beam search for the ball that meets the most cubes, past the guaranteed radius."""

from functools import lru_cache

import numpy as np

from replicability_core import _floats
from replicability_core._arrays import Floats, spread
from replicability_core._tiling import Tiling

MAX_SEARCH_DIMENSION = 100
_WORK = 400_000  # (branch, fine cell) pairs scored over the whole walk


def search_worst_point(tiling: Tiling, radius: float) -> Floats:
    if tiling.d > MAX_SEARCH_DIMENSION:
        raise ValueError(
            f"past the tolerance, d must be at most {MAX_SEARCH_DIMENSION}, got {tiling.d}"
        )
    span = int(_floats.ceil(2 * radius * tiling.scale))
    return tiling.position(2 * np.array(_worst_cells(tiling, span)) + span + 1, 0.0)


@lru_cache(maxsize=512)
def _worst_cells(tiling: Tiling, span: int) -> tuple[int, ...]:
    """Choose the first of `span` + 1 fine cells on each axis. The tiling has period `width`."""
    options = np.arange(tiling.width) - (span + 1) // 2
    chosen = np.zeros((1, 0), np.int64)
    owners, states, ways = np.zeros(1, np.int64), tiling.start(), np.ones(1)
    # How many cells an option meets depends only on a state's place in the period.
    places = np.arange(tiling.width)[:, None]
    met = tiling.span(places, options, options + span)[1].astype(np.float64)
    for axis in tiling.axes:
        counts = met[states % tiling.width]
        sizes = np.bincount(owners)
        starts = sizes.cumsum() - sizes
        scores = np.add.reduceat(np.multiply(counts, ways[:, None], out=counts), starts)
        beam = max(1, _WORK // (tiling.d * tiling.width * int(sizes.max())))
        best, option = np.divmod(np.argsort(-scores.ravel(), kind="stable")[:beam], len(options))
        chosen = np.column_stack([options[option], chosen[best]])

        owners, ranks = spread(sizes[best])
        rows, low = starts[best][owners] + ranks, options[option[owners]]
        states = states[rows]
        parents, _, states = tiling.branch(axis, states, *tiling.span(states, low, low + span))
        lowest, stride = states.min(), np.ptp(states) + 1
        keys, merged = np.unique(owners[parents] * stride + states - lowest, return_inverse=True)
        ways = np.bincount(merged, ways[rows][parents]).astype(np.float64)
        owners, states = keys // stride, keys % stride + lowest
    return tuple(chosen[0].tolist())
