"""A grid of text, whichever format it came from. It is read in batches, to bound the memory."""

import itertools
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from replicability_app.data.tables.counts import TableError, quoted

HEAD_ROWS = 100  # filled rows in which the header is looked for
MAX_COLUMNS = 100_000  # a row a coin has a column a toss
MAX_CELLS = 150_000_000
_HEAD_CELLS = 10_000  # a narrow table shows the guess more rows
_BATCH_CELLS = 200_000

Head = Mapping[int, list[str]]
Progress = Callable[[float], None]  # is told the share that has been read


@dataclass(frozen=True)
class Header:
    """Rows count from 0 here, and from 1 in messages, as in a spreadsheet."""

    row: int
    names: Sequence[str]
    skipped: Sequence[range] = ()  # rows under it that are no data

    def skips(self, row: int) -> bool:
        return any(row in rows for rows in self.skipped)

    def column(self, index: int) -> str:
        return quoted(self.names[index]) if self.names[index] else f"column {index + 1}"

    def place(self, row: int, column: int) -> str:
        name = f" ({quoted(self.names[column])})" if self.names[column] else ""
        return f"row {row + 1}, column {column + 1}{name}"


class Cells(NamedTuple):
    """The distinct texts of some columns, and which of them each cell holds, by column and row."""

    texts: list[str]
    codes: NDArray[np.int32]

    def filled(self) -> NDArray[np.bool_]:
        """Whether each row holds more than spaces."""
        some = np.array([bool(text.strip()) for text in self.texts])
        return np.asarray(some[self.codes].any(axis=0))

    def at(self, column: int, row: int) -> str:
        return self.texts[int(self.codes[column, row])]


class Batch(NamedTuple):
    numbers: Sequence[int]  # of its rows
    cells: Callable[[Sequence[int]], Cells]  # of the columns asked for


class Sheet(ABC):
    name = ""
    delimiter = ""

    @abstractmethod
    def rows(self) -> Iterator[list[str]]: ...

    @abstractmethod
    def batches(self, header: Header, progress: Progress) -> Iterator[Batch]:
        """Yield the rows of data. None of them may hold more cells than the header."""

    @cached_property
    def head(self) -> Head:
        """The first filled rows, by number. All guesses are made from these."""
        head, cells = {}, 0
        for number, row in enumerate(itertools.islice(self.rows(), 100 * HEAD_ROWS)):
            if (width := extent(row)) > MAX_COLUMNS:
                raise TableError(f"there are {width:,} columns, and the limit is {MAX_COLUMNS:,}")
            if width:
                head[number], cells = row[:MAX_COLUMNS], cells + max(width, 10)
            if len(head) >= HEAD_ROWS and cells >= _HEAD_CELLS:
                break
        return head


def require_few_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise TableError(f"the table has more than {MAX_CELLS:,} cells, which is the limit")


def extent(row: Sequence[str]) -> int:
    """Count a row's cells up to its last filled one."""
    return next((i + 1 for i in reversed(range(len(row))) if row[i].strip()), 0)


def batched(numbered: Iterable[tuple[int, list[str]]], header: Header) -> Iterator[Batch]:
    """The plain way from rows to batches."""
    width = len(header.names)
    numbers: list[int] = []
    flat: list[str] = []
    for number, row in numbered:
        if header.skipped and header.skips(number):
            continue
        if len(row) != width:
            if len(row) > width and extent(row) > width:
                raise TableError(
                    f"row {number + 1}, column {extent(row)}: the row has more cells than the "
                    f"header's {width}; name every column, and quote any cell that holds the "
                    "separator"
                )
            row = row[:width] + [""] * (width - len(row))
        numbers.append(number)
        flat += row
        if len(flat) >= _BATCH_CELLS:
            require_few_cells(number * width)
            yield Batch(numbers, partial(_cells, flat, width))
            numbers, flat = [], []
    if numbers:
        yield Batch(numbers, partial(_cells, flat, width))


def _cells(flat: list[str], width: int, columns: Sequence[int]) -> Cells:
    code_of: defaultdict[str, int] = defaultdict(itertools.count().__next__)
    texts = itertools.chain.from_iterable(flat[index::width] for index in columns)
    codes = np.fromiter(map(code_of.__getitem__, texts), np.int32)
    return Cells(list(code_of), codes.reshape(len(columns), -1))
