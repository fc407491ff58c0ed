"""A grid of text, whichever format it came from."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from replicability_app.data.tables.counts import MAX_COINS, TableError

HEAD_ROWS = 100  # filled rows in which the header is looked for
MAX_COLUMNS = MAX_COINS + 100
MAX_CELLS = 150_000_000
_BATCH_CELLS = 500_000


@dataclass(frozen=True)
class Column:
    """The distinct texts of a column, and which of them each row holds."""

    texts: pa.Array
    codes: NDArray[np.int32]

    @classmethod
    def of(cls, chunks: pa.ChunkedArray) -> "Column":
        whole = chunks.combine_chunks()
        return cls(whole.dictionary, whole.indices.to_numpy())

    def filled(self) -> NDArray[np.bool_]:
        """Whether each row holds more than spaces."""
        some = pc.not_equal(pc.utf8_trim_whitespace(self.texts), "")
        return np.asarray(some.to_numpy(zero_copy_only=False)[self.codes])

    def at(self, row: int) -> str:
        return str(self.texts[int(self.codes[row])].as_py())


class Sheet(ABC):
    """Rows count from 0 here, and from 1 in messages, as in a spreadsheet."""

    delimiter = ""
    notes: Sequence[str] = ()

    @abstractmethod
    def rows(self) -> Iterator[list[str]]: ...

    def head(self) -> dict[int, list[str]]:
        """Return the first filled rows, by number."""
        numbered = enumerate(itertools.islice(self.rows(), 100 * HEAD_ROWS))
        filled = ((number, row) for number, row in numbered if "".join(row).strip())
        head = dict(itertools.islice(filled, HEAD_ROWS))
        if (widest := max(map(extent, head.values()), default=0)) > MAX_COLUMNS:
            raise TableError(f"there are {widest:,} columns, and the limit is {MAX_COINS:,} coins")
        return head

    def columns(self, start: int, width: int, wanted: Sequence[int]) -> list[Column]:
        """Return some columns from a row on. No row may hold anything past `width` cells."""
        rows = _padded(itertools.islice(self.rows(), start, None), start, width)
        chunks: list[list[pa.Array]] = [[] for _ in wanted]
        while batch := list(itertools.islice(rows, _BATCH_CELLS // width + 1)):
            for own, index in zip(chunks, wanted, strict=True):
                own.append(pa.array([row[index] for row in batch], pa.string()).dictionary_encode())
        return [Column.of(pa.chunked_array(own, TEXT)) for own in chunks]


TEXT = pa.dictionary(pa.int32(), pa.string())


def require_few_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise TableError(f"the table has more than {MAX_CELLS:,} cells, which is the limit")


def extent(row: Sequence[str]) -> int:
    """Count a row's cells up to its last filled one."""
    return next((i + 1 for i in reversed(range(len(row))) if row[i].strip()), 0)


def _padded(rows: Iterable[list[str]], start: int, width: int) -> Iterator[list[str]]:
    for number, row in enumerate(rows, start + 1):
        if len(row) > width and extent(row) > width:
            raise TableError(
                f"row {number}, column {extent(row)}: the row has more cells than the header's "
                f"{width}; name every column, and quote any cell that holds the separator"
            )
        require_few_cells(number * width)
        yield row if len(row) >= width else row + [""] * (width - len(row))
