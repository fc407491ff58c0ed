"""A grid of text, whichever format it came from. It is read in batches, to bound the memory."""

import itertools
import re
import sys
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from replicability_app.data.reading import joined, listed
from replicability_app.data.tables.counts import TableError, quoted, some
from replicability_core.names import name_key

HEAD_ROWS = 100  # filled rows in which the header is looked for
MAX_COLUMNS = 100_000  # a row a coin has a column a toss
MAX_CELLS = 150_000_000
POSITION = re.compile(r"#(\d{1,9})", re.ASCII)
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

    def skipping(self, more: Iterable[int]) -> str:
        """Write the rows that are left out, and some more, as a reading does."""
        ranges = sorted([*self.skipped, *(range(row, row + 1) for row in more)], key=lambda r: r[0])
        ends = ["" if rows.stop == sys.maxsize else rows.stop for rows in ranges]
        return ",".join(
            f"{rows.start + 1}-{end}" if rows[1:] else str(end)
            for rows, end in zip(ranges, ends, strict=True)
        )

    def columns(self, indices: Sequence[int]) -> str:
        return some(list(map(self.column, indices)), 4)

    @cached_property
    def _by_key(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for index, name in enumerate(self.names):
            found[name_key(name)].append(index)
        return dict(found)

    def index(self, name: str) -> int:
        if (position := POSITION.fullmatch(name)) and 0 < int(position[1]) <= len(self.names):
            return int(position[1]) - 1
        if not (found := self._by_key.get(name_key(name))):
            names = some(list(map(quoted, self.names)), 8)
            raise TableError(f"no column is named {quoted(name)}; row {self.row + 1} has {names}")
        if len(found) > 1:
            raise TableError(
                f"row {self.row + 1}: more than one column is named {quoted(name)}; "
                f"give its position, such as #{found[0] + 1}"
            )
        return found[0]

    def indices(self, text: str) -> list[int]:
        return sorted(
            set(map(self.index, [text] if name_key(text) in self._by_key else listed(text)))
        )

    def reference(self, index: int) -> str:
        """Name a column for a reading. A position stands for a name that could be mistaken."""
        name = self.names[index]
        is_plain = re.fullmatch(
            r"(?!none$)\w[\w .:/?()\[\]-]{0,39}", name, re.ASCII | re.IGNORECASE
        )
        return name if is_plain and len(self._by_key[name_key(name)]) == 1 else f"#{index + 1}"

    def references(self, indices: Iterable[int]) -> str:
        return joined(map(self.reference, indices))

    def distinct_names(self, indices: Sequence[int]) -> list[str]:
        """Name these columns' coins. Those of one name are numbered among themselves."""
        names = [self.names[index] or f"column {index + 1}" for index in indices]
        uses, seen = Counter(map(name_key, names)), Counter[str]()
        for i, key in enumerate(map(name_key, names)):
            seen[key] += 1
            names[i] += f" ({seen[key]})" if uses[key] > 1 else ""
        return names

    def place(self, row: int, column: int) -> str:
        name = f" ({quoted(self.names[column])})" if self.names[column] else ""
        return f"row {row + 1}, column {column + 1}{name}"

    def error(self, row: int, column: int, why: str) -> TableError:
        return TableError(f"{self.place(row, column)}: {why}")


class Cells(NamedTuple):
    """The distinct texts of some columns, and which of them each cell holds, by column and row."""

    texts: list[str]
    codes: NDArray[np.int32]

    def filled(self) -> NDArray[np.bool_]:
        """Whether each row holds more than spaces."""
        some = np.array([bool(text.strip()) for text in self.texts])
        return np.asarray(some[self.codes].any(axis=0))

    def among(self, texts: set[str]) -> NDArray[np.bool_]:
        """Whether each row's first cell is one of these."""
        if not texts:
            return np.zeros(self.codes.shape[1], bool)
        return np.asarray(np.array([text in texts for text in self.texts])[self.codes[0]])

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
