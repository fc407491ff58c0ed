"""From the bytes of a file to counts."""

import io
import itertools
import json
import sys
from dataclasses import replace
from typing import IO

from replicability_app.data.reading import CHOICES, NONE, Reading, flag
from replicability_app.data.tables import counted, delimited, long, sources, wide, workbook
from replicability_app.data.tables.counts import (
    MAX_BYTES,
    Counts,
    TableError,
    quoted,
    require_few,
    require_small,
    some,
)
from replicability_app.data.tables.headers import find_header
from replicability_app.data.tables.layout import Layout, find_layout
from replicability_app.data.tables.sheets import Head, Header, Progress, Sheet
from replicability_app.data.tables.tally import Tally
from replicability_app.data.tables.values import Words
from replicability_app.encoding import WINDOWS

REPORT_VERSION = 1
_MAX_REPORT = 5_000_000  # characters
_WORKBOOK_EFFORT = 4  # a byte of its XML, against a byte of CSV
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old xls file, or a workbook with a password",
    b"\x1f\x8b": "a gzip file",
    b"%PDF": "a PDF file",
}


def read_counts(
    file: bytes | IO[bytes], reading: Reading | None = None, progress: Progress = lambda share: None
) -> Counts:
    """Read a CSV, TSV or xlsx file, or a saved report. A stream must be seekable. Whatever is
    wrong with the file or the reading raises TableError."""
    stream = io.BytesIO(file) if isinstance(file, bytes) else file
    return Attempt(stream, reading or Reading()).counts(progress)


def effort(stream: IO[bytes]) -> int:
    """Return how many bytes of CSV would take about as long to read as this file."""
    if not _start(stream).startswith(workbook.ZIP_MARK):
        return stream.seek(0, io.SEEK_END)
    try:
        size = workbook.unpacked_size(stream)
    except TableError:
        return 0
    return _WORKBOOK_EFFORT * size if size <= MAX_BYTES else 0


def _start(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    return stream.read(8)


class Attempt:
    """One reading of one file. It keeps what it has found out, also when it fails further on."""

    def __init__(self, stream: IO[bytes], reading: Reading) -> None:
        self._stream, self._reading = stream, reading
        self.sheet_names: list[str] = []
        self.sheet_name = ""
        self.head: Head = {}
        self.header: Header | None = None
        self.layout: Layout | None = None

    def counts(self, progress: Progress) -> Counts:
        stream, reading = self._stream, self._reading
        require_small(stream.seek(0, io.SEEK_END))
        _require_offered(reading)
        words, start, notes = Words.of(reading), _start(stream), []
        for mark, what in _OTHER_FORMATS.items():
            if start.startswith(mark):
                raise TableError(f"this is {what}; save it as CSV or plain xlsx")
        if start.startswith(workbook.ZIP_MARK):
            sheets = workbook.worksheets(stream, progress)
            self.sheet_names = [sheet.name for sheet in sheets]
            sheet = sources.the_worksheet(sheets, reading, words)
            if sum(bool(other.head) for other in sheets) > 1:
                notes.append(f"Only the sheet {quoted(sheet.name)} was read.")
            return self._counted(sheet, words, notes, progress)
        encoding = delimited.stream_encoding(stream)
        with delimited.as_text(stream, encoding) as text:
            opening = text.read(_MAX_REPORT)
        if opening[:200].lstrip().startswith("{") and '"format_version"' in opening:
            return _saved_report(opening)
        if reading.sheet:
            raise TableError("this is no workbook, so it has no sheet to choose (--sheet)")
        if encoding == WINDOWS:
            notes.append(
                "The file is not UTF-8, so it was read as Windows-1252. Check the coins' names."
            )
        splits = (
            delimited.DelimitedSheet(stream, encoding, d) for d in delimited.delimiters(opening)
        )
        return self._counted(sources.the_split(splits, reading, words), words, notes, progress)

    def _counted(self, sheet: Sheet, words: Words, notes: list[str], progress: Progress) -> Counts:
        reading = self._reading
        self.sheet_name, self.head = sheet.name, sheet.head
        self.header = header = find_header(sheet.head, reading, words)
        self.layout = layout = find_layout(sheet.head, header, reading, words)
        if layout.objection:
            raise TableError(layout.objection)
        if layout.shape == "wide":
            require_few(
                sum(bool(header.names[index]) for index in layout.columns),
                "; if the table has a row per coin, not a column, say so (--shape)",
            )
        rest = sheet.batches(header, progress)
        if (first := next(rest, None)) is None:
            raise TableError(f"there are no rows under the header in row {header.row + 1}")
        batches, tally = (
            itertools.chain([first], rest),
            Tally(layout, reading, words, sheet.delimiter),
        )
        if layout.shape == "counts":
            coins = counted.read(layout, batches, sheet.delimiter, tally.notes)
        else:
            coins = (wide if layout.shape == "wide" else long).read(tally, batches)
        if header.row > min(sheet.head):
            notes.append(f"The header is row {header.row + 1}; what is above it was ignored.")
        if header.skipped:
            rows = "row" if sum(map(len, header.skipped)) == 1 else "rows"
            notes.append(f"Left out: {rows} {some(list(map(_written, header.skipped)))}.")
        if layout.left_out:
            notes.append(f"Left out: {some(list(map(header.column, layout.left_out)), 8)}.")
        notes = [layout.in_words(sheet.name, reading), *notes, *tally.notes]
        return Counts.of(coins, notes, tally.doubts)

    def as_read(self) -> Reading:
        """Return the reading with the guesses filled in, and its columns by position."""
        found = {"sheet": self.sheet_name}
        if header := self.header:
            found["header_row"] = str(header.row + 1)
            found["skip_rows"] = ",".join(map(_written, header.skipped))
        if layout := self.layout:
            found["shape"] = layout.shape
            found |= {role: f"#{index + 1}" for role, index in layout.roles.items()}
            if layout.shape in CHOICES["columns"].shapes:
                found["columns"] = ",".join(f"#{index + 1}" for index in layout.columns)
            if not layout.objection and layout.shape in CHOICES["weight"].shapes:
                found.setdefault("weight", NONE)
        return replace(self._reading, **{name: text for name, text in found.items() if text})


def _written(rows: range) -> str:
    last = "" if rows.stop == sys.maxsize else rows.stop
    return f"{rows.start + 1}-{last}" if len(rows) > 1 else str(last)


def _require_offered(reading: Reading) -> None:
    for name, choice in CHOICES.items():
        text = getattr(reading, name)
        if text and not isinstance(choice.takes, str) and text not in choice.takes:
            offered = ", ".join(choice.takes)
            raise TableError(f"the choice {flag(name)} takes {offered}, got {quoted(text)}")


def _saved_report(text: str) -> Counts:
    try:
        report = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise TableError(f"this report is not valid JSON: {error}") from None
    if report.get("format_version") != REPORT_VERSION:
        raise TableError("this report is from a newer version of the program")
    return Counts.from_json(report)
