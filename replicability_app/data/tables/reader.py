"""From the bytes of a file to counts."""

import io
import itertools
import json
from dataclasses import replace
from typing import IO

from replicability_app.data.reading import CHOICES, Reading, flag
from replicability_app.data.tables import delimited, sources, workbook
from replicability_app.data.tables.asking import question
from replicability_app.data.tables.columns import Sample
from replicability_app.data.tables.counting import count
from replicability_app.data.tables.counts import (
    MAX_BYTES,
    Counts,
    Doubt,
    TableError,
    quoted,
    require_few,
    require_small,
    some,
)
from replicability_app.data.tables.headers import find_header
from replicability_app.data.tables.layout import Layout, find_layout, find_shape
from replicability_app.data.tables.sheets import Head, Header, Progress, Sheet
from replicability_app.data.tables.tally import Tally
from replicability_app.data.tables.values import PLAIN, Kind, Words
from replicability_app.encoding import WINDOWS

REPORT_VERSION = 1
_MAX_REPORT = 5_000_000  # characters
_FEWEST_TRIES, _MOST_TRIES, _BYTES_TO_TRY = 6, 40, 100_000_000  # for the readings to offer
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
    wrong with the file or the reading raises TableError, which is a Question if it has several."""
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
        self.sheet_name = self.encoding = self.shape = ""
        self.head: Head = {}
        self.header: Header | None = None
        self.layout: Layout | None = None

    def counts(self, progress: Progress) -> Counts:
        try:
            return self._read(progress)
        except Doubt as doubt:
            tries = _BYTES_TO_TRY // max(effort(self._stream), 1)
            raise question(
                doubt,
                self._reading,
                lambda reading: Attempt(self._stream, reading)._read(progress),
                min(max(tries, _FEWEST_TRIES), _MOST_TRIES),
            ) from None

    def _read(self, progress: Progress) -> Counts:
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
        self.encoding = encoding = reading.encoding or delimited.stream_encoding(stream)
        with delimited.as_text(stream, encoding) as text:
            opening = text.read(_MAX_REPORT)
        if opening[:200].lstrip().startswith("{") and '"format_version"' in opening:
            return _saved_report(opening)
        if reading.sheet:
            raise TableError("this is no workbook, so it has no sheet to choose (--sheet)")
        splits = (
            delimited.DelimitedSheet(stream, encoding, d) for d in delimited.delimiters(opening)
        )
        counts = self._counted(sources.the_split(splits, reading, words), words, notes, progress)
        foreign = [quoted(coin.name) for coin in counts.coins if not coin.name.isascii()]
        if foreign and encoding == WINDOWS and not reading.encoding:
            doubt = (
                f"The file is not Unicode, so {some(foreign, 3)} may be misread; say what it is in "
                f"(--encoding), which is {WINDOWS} if the names are right."
            )
            return replace(counts, doubts=(*counts.doubts, doubt))
        return counts

    def _counted(self, sheet: Sheet, words: Words, notes: list[str], progress: Progress) -> Counts:
        reading = self._reading
        self.sheet_name, self.head = sheet.name, sheet.head
        self.header = header = find_header(sheet.head, reading, words)
        rest = sheet.batches(header, progress)
        if (first := next(rest, None)) is None:
            raise TableError(f"there are no rows under the header in row {header.row + 1}")
        sample = Sample(sheet.head, header, words)
        self.shape = find_shape(sample.columns, reading)
        self.layout = layout = find_layout(header, sample.columns, self.shape, reading)
        if layout.shape == "wide":
            require_few(len(layout.columns), "; if the table has a row per coin, say so (--shape)")
            if not reading.header_row:
                _require_names(header, sample, words)
        tally = Tally(layout, reading, words, sheet.delimiter)
        coins = count(tally, itertools.chain([first], rest), sample)
        if len(coins) < len(layout.columns) and layout.shape == "wide":  # the rest were empty
            self.layout = layout = replace(layout, columns=tally.taken)
        if header.row > min(sheet.head):
            notes.append(f"The header is row {header.row + 1}; what is above it was ignored.")
        if header.skipped:
            notes.append(f"Rows left out: {header.skipping([])[:100]}.")
        if layout.left_out:
            notes.append(f"Left out: {some(list(map(header.column, layout.left_out)), 8)}.")
        notes = [layout.in_words(sheet.name, reading), *notes, *tally.notes]
        return Counts.of(coins, notes, tally.doubts)

    def as_read(self) -> Reading:
        """Return the reading with the guesses filled in, and its columns by position."""
        found = {"sheet": self.sheet_name, "shape": self.shape, "encoding": self.encoding}
        if header := self.header:
            found |= {"header_row": str(header.row + 1), "skip_rows": header.skipping([])}
        if layout := self.layout:
            found |= {role: f"#{index + 1}" for role, index in layout.roles.items()}
            if layout.shape in CHOICES["columns"].shapes:
                found["columns"] = ",".join(f"#{index + 1}" for index in layout.columns)
        return replace(self._reading, **{name: text for name, text in found.items() if text})


def _require_names(header: Header, sample: Sample, words: Words) -> None:
    """Coins may be named x and y, over tosses in plainer words."""
    words = PLAIN if sample.rows and PLAIN.share(sample.rows[0]) == 1 else words
    if all(words.kind(name) != Kind.BAD for name in header.names):
        raise TableError(
            f"row {header.row + 1} holds tosses, not names; add a header row that names each "
            "coin, or confirm this one (--header-row)"
        )


def _require_offered(reading: Reading) -> None:
    for name, text in reading.given.items():
        if not isinstance(takes := CHOICES[name].takes, str) and text not in takes:
            raise TableError(f"{flag(name)} takes {', '.join(takes)}, got {quoted(text)}")


def _saved_report(text: str) -> Counts:
    try:
        report = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise TableError(f"this report is not valid JSON: {error}") from None
    if report.get("format_version") != REPORT_VERSION:
        raise TableError("this report is from a newer version of the program")
    return Counts.from_json(report)
