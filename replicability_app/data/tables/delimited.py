"""CSV and TSV, in whatever encoding and with whatever separator they were saved."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from replicability_app.data.tables import accelerators
from replicability_app.data.tables.counts import TableError, quoted
from replicability_app.data.tables.sheets import (
    Batch,
    Header,
    Progress,
    Sheet,
    batched,
    extent,
    require_few_cells,
)
from replicability_app.encoding import encoding_of

DELIMITERS = ",;\t|"
BLOCK = 500_000  # characters read at once, for each 250 columns
_MAX_LINE = 2_000_000
_SEP_LINE = re.compile(r'"?sep=([,;\t|])"?\n', re.IGNORECASE)
_QUOTED_WORDS = re.compile(r'"[^"\n]*"( "[^"\n]*")+\n')  # as R's write.table separates them


def stream_encoding(stream: IO[bytes]) -> str:
    """After the start, a block of plain ASCII tells nothing, so it need not be held in memory."""
    stream.seek(0)
    start, blocks = stream.read(4096), iter(lambda: stream.read(4096), b"")
    if found := encoding_of(b"".join([start, *itertools.filterfalse(bytes.isascii, blocks)])):
        return found
    raise TableError("this is not a text file; give a CSV, TSV or xlsx file")


@contextmanager
def as_text(stream: IO[bytes], encoding: str) -> Iterator[IO[str]]:
    stream.seek(0)
    try:
        text = io.TextIOWrapper(stream, encoding)
    except (LookupError, ValueError):
        raise TableError(f"no encoding is called {quoted(encoding)} (--encoding)") from None
    try:
        yield text
    except UnicodeError:
        raise TableError(
            f"the file is not in {encoding}; say what it is in (--encoding), or save it in UTF-8"
        ) from None
    finally:
        if not stream.closed:
            text.detach()


def delimiters(start: str) -> str:
    """Return the separators that a file may have, given how it starts."""
    if match := _SEP_LINE.match(start):
        return match[1]
    return " " if _QUOTED_WORDS.match(start) else DELIMITERS


def _to_line_end(text: IO[str], start: str = "") -> str:
    if len(rest := text.readline(_MAX_LINE)) == _MAX_LINE:
        raise TableError(f"a row passes the limit of {_MAX_LINE:,} characters")
    if "\0" in (whole := start + rest):
        raise TableError("this is not a text file; give a CSV, TSV or xlsx file")
    return whole if rest.endswith("\n") else whole.removesuffix("\x1a")


def _lines(text: IO[str]) -> Iterator[str]:
    return iter(lambda: _to_line_end(text), "")


class DelimitedSheet(Sheet):
    def __init__(self, stream: IO[bytes], encoding: str, delimiter: str) -> None:
        self._stream, self._encoding, self.delimiter = stream, encoding, delimiter

    def rows(self) -> Iterator[list[str]]:
        with as_text(self._stream, self._encoding) as text:
            lines = _lines(text)
            top = list(itertools.islice(lines, 2))
            rows = (row for _, row in self._records(itertools.chain(top, lines), 0))
            first = list(itertools.islice(rows, 20))
            if top and _SEP_LINE.match(top[0]):
                first[0] = []
            elif first[1:] and all(line[0] == '"' for line in top) and _has_row_names(first):
                first[0].insert(0, "")
            yield from first
            yield from rows

    def batches(self, header: Header, progress: Progress) -> Iterator[Batch]:
        width, number = len(header.names), header.row + 1
        cells = max([width, *(len(row) for n, row in self.head.items() if n >= header.row)])
        size = self._stream.seek(0, io.SEEK_END)
        with as_text(self._stream, self._encoding) as text:
            for _ in itertools.islice(self._records(_lines(text), 0), number):
                pass
            while block := _to_line_end(text, text.read(BLOCK * (1 + width // 250))):
                if not block.endswith("\n"):
                    block += "\n"
                rows = range(number, number + block.count("\n"))
                require_few_cells(rows.stop * width)
                skips = any(r.start < rows.stop and rows.start < r.stop for r in header.skipped)
                split = not skips and accelerators.split_lines(
                    block, len(rows), self.delimiter, cells
                )
                if split and not (cells > width and split(range(width, cells)).filled().any()):
                    yield Batch(rows, split)
                    number = rows.stop
                else:
                    # A quoted cell may run on past the block.
                    lines = itertools.chain(io.StringIO(block), _lines(text))
                    records = list(self._records(lines, number, len(rows)))
                    yield from batched(records, header)
                    number += len(records)
                progress(self._stream.tell() / size)

    def _records(
        self, lines: Iterable[str], number: int, enough: int | None = None
    ) -> Iterator[tuple[int, list[str]]]:
        """Yield numbered rows, until they have taken `enough` lines."""
        ended: list[bool] = []
        source = itertools.chain(lines, iter(lambda: ended.append(True), None))
        reader, read = csv.reader(source, delimiter=self.delimiter, skipinitialspace=True), 0
        try:
            for row in reader:
                if ended:  # only an open quote reads past the last line
                    raise csv.Error
                if reader.line_num - read > 1:
                    self._refuse_swallowed_rows(row, number)
                yield number, row
                number, read = number + 1, reader.line_num
                if enough is not None and read >= enough:
                    return
        except csv.Error:
            raise TableError(
                f"row {number + 1}: a quote is never closed, or a cell is far too long"
            ) from None

    def _refuse_swallowed_rows(self, row: list[str], number: int) -> None:
        """Two stray quotes, such as ditto marks, make one cell of the rows between them."""
        for column, cell in enumerate(row, 1):
            if len(row) > 1 and any(
                line.count(self.delimiter) == len(row) - 1 for line in cell.splitlines()[1:]
            ):
                raise TableError(
                    f"row {number + 1}, column {column}: a quote here takes in the rows below it; "
                    "remove the stray quote"
                )


def _has_row_names(rows: list[list[str]]) -> bool:
    """R writes a quoted name before each row, and no cell above those names."""
    header, *data = rows
    data = [row for row in data if row]
    return (
        len(data) > 1
        and all(len(row) == len(header) + 1 for row in data)
        and any(extent(row) > len(header) for row in data)
        and len({row[0] for row in data}) == len(data)
    )
