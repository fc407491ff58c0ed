"""CSV and TSV, in whatever encoding and with whatever separator they were saved."""

import codecs
import csv
import io
import itertools
import re
from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.csv

from replicability_app.data.tables.counts import TableError
from replicability_app.data.tables.sheets import TEXT, Column, Sheet, require_few_cells

DELIMITERS = ",;\t|"
_MAX_LINE = 2_000_000
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def as_utf8(data: bytes) -> tuple[bytes, list[str]]:
    """Return the text as UTF-8 with no byte order mark, and a note if the encoding is a guess."""
    encoding, notes = next((name for mark, name in _MARKS.items() if data.startswith(mark)), ""), []
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if not encoding and max(even, odd) > min(len(data), 2000) / 5:
        encoding = "utf-16-le" if odd > even else "utf-16-be"
    if not encoding and not data.isascii():
        try:
            data.decode()
        except UnicodeDecodeError:
            encoding = "cp1252"
            notes = [
                "The file is not UTF-8, so it was read as Windows-1252. Check the coins' names."
            ]
    try:
        data = data.decode(encoding).encode() if encoding else data
    except UnicodeError:
        raise TableError(
            "the file's encoding is unknown or damaged; save it as CSV in UTF-8"
        ) from None
    if b"\0" in data:
        raise TableError("this is not a text file; give a CSV, TSV or xlsx file")
    return data.removeprefix(codecs.BOM_UTF8).removesuffix(b"\x1a"), notes


def declared_delimiter(data: bytes) -> str:
    """Return the separator that a first line such as "sep=;" declares, if there is one."""
    match = re.match(rb'"?sep=([,;\t|])"?[\r\n]', data[:12], re.IGNORECASE)
    return match[1].decode() if match else ""


class DelimitedSheet(Sheet):
    def __init__(self, data: bytes, delimiter: str, notes: Sequence[str]) -> None:
        self._data, self.delimiter, self.notes = data, delimiter, notes

    def _records(self) -> Iterator[tuple[list[str], int]]:
        """Yield each row, with the number of bytes read up to its end."""
        stream, offset, number = io.TextIOWrapper(io.BytesIO(self._data), "utf-8", newline=""), 0, 0
        finished = False

        def lines() -> Iterator[str]:
            nonlocal offset, finished
            while line := stream.readline(_MAX_LINE):
                if len(line) == _MAX_LINE:
                    raise TableError(
                        f"row {number + 1} passes the limit of {_MAX_LINE:,} characters"
                    )
                offset += len(line) if line.isascii() else len(line.encode())
                yield line
            finished = True

        reader, read = csv.reader(lines(), delimiter=self.delimiter, skipinitialspace=True), 0
        try:
            for row in reader:
                if finished:  # only an open quote reads past the last line
                    raise csv.Error
                number += 1
                if reader.line_num - read > 1:
                    self._refuse_swallowed_rows(row, number)
                read = reader.line_num
                yield ([] if number == 1 and declared_delimiter(self._data) else row), offset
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
                    f"row {number}, column {column}: a quote here takes in the rows below it; "
                    "remove the stray quote"
                )

    def rows(self) -> Iterator[list[str]]:
        return (row for row, _ in self._records())

    def columns(self, start: int, width: int, wanted: Sequence[int]) -> list[Column]:
        """Let Arrow read a regular table, and go row by row only where it is not."""
        *_, (header, offset) = itertools.islice(self._records(), start)
        quotes = self._data.count(b'"', offset)
        lines = max(self._data.count(b"\n"), self._data.count(b"\r"))
        require_few_cells(lines * len(wanted))
        if quotes % 2 == 0:
            names = [str(index) for index in range(len(header))]
            spare = range(width, len(header))
            try:
                table = pyarrow.csv.read_csv(
                    pa.py_buffer(self._data).slice(offset),
                    pyarrow.csv.ReadOptions(column_names=names, block_size=1 << 22),
                    pyarrow.csv.ParseOptions(
                        delimiter=self.delimiter,
                        newlines_in_values=quotes > 0,
                        ignore_empty_lines=False,
                    ),
                    pyarrow.csv.ConvertOptions(
                        column_types=dict.fromkeys(names, TEXT),
                        include_columns=[names[index] for index in (*wanted, *spare)],
                    ),
                )
            except pa.ArrowInvalid:
                return super().columns(start, width, wanted)
            columns = list(map(Column.of, table.columns))
            one_line_each = start + table.num_rows >= lines + (
                not self._data.endswith((b"\n", b"\r"))
            )
            unused = columns[len(wanted) :]
            if one_line_each and all(c.texts.to_pylist() in ([], [""]) for c in unused):
                return columns[: len(wanted)]
        return super().columns(start, width, wanted)
