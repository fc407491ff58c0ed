"""The tree of answer transcripts over many runs."""

from collections.abc import Sequence

import numpy as np

from replicability_app.drawing.colors import INK, Color
from replicability_app.drawing.marks import Figure, Floats
from replicability_app.drawing.plot import Plot

MAX_LABELS = 16


def tree(
    transcripts: Floats, captions: Sequence[str], levels: Sequence[str], color: Color
) -> Figure:
    """Draw distinct (leaves, d) transcripts from a root at the left. Equal beginnings merge."""
    order = np.lexsort(transcripts.T[::-1])
    leaves, d = transcripts.shape
    parted = np.logical_or.accumulate(np.diff(transcripts[order], axis=0) != 0, axis=1)
    nodes = np.vstack([np.zeros(d, int), np.cumsum(parted, axis=0)])
    heights = np.full((leaves, d + 1), (leaves - 1) / 2)
    for level, node in enumerate(nodes.T, 1):
        heights[:, level] = (np.bincount(node, np.arange(leaves)) / np.bincount(node))[node]
    points = np.stack(np.broadcast_arrays(np.arange(d + 1), heights), axis=-1)
    new = np.vstack([np.ones(d, bool), parted])
    spare = 0.6 + max(0, 4 - leaves) / 2
    plot = Plot(
        (-0.04 * d, d * 1.04),
        (-spare, leaves - 1 + spare),
        x_ticks=dict(enumerate(levels, 1)),
        y_ticks={},
        framed=False,
        right=max(100, 10 + 7.5 * max(map(len, captions))),
    )
    few = leaves <= 40
    plot.segments(
        np.stack([points[:, :-1][new], points[:, 1:][new]], axis=1), color, 2.5 if few else 1
    )
    plot.dots([points[0, 0], *points[:, 1:][new]], color, 8 if few else 3)
    every = slice(None, None, -(-leaves // MAX_LABELS))
    labels = [captions[i] for i in order[every]]
    plot.labels(points[every, -1] + (0.03 * d, 0), labels, INK, side="right")
    return plot.figure()
