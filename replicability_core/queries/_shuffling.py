"""An order of examples that is as good as random, however they were sorted."""

from collections.abc import Iterator

import numpy as np

from replicability_core._arrays import Floats, Ints, row_hashes
from replicability_core.queries._learners import Batch


def shuffled(x: Batch, y: Batch) -> Ints:
    """Return the rows in an order that follows from which examples there are, and nothing else.

    Independent examples in a random order are independent again, so any stretch of it is a fair
    sample. They are first sorted by their hashes, which also seed the shuffle."""
    keys = row_hashes(column for table in (x, y) for column in _columns(table))
    rows = np.argsort(keys).astype(np.int64, copy=False)
    np.random.default_rng(int(keys.sum())).shuffle(rows)
    return rows


def _columns(table: Batch) -> Iterator[Floats]:
    """Yield each column as numbers. Whatever is no number stands for its text's rank."""
    for column in np.asarray(table).reshape(len(table), -1).T:
        if column.dtype.kind not in "biuf":
            column = np.unique([str(value) for value in column], return_inverse=True)[1]
        yield column.astype(np.float64)
