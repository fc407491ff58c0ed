"""The worksheets of an xlsx file."""

import datetime
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

import openpyxl
from openpyxl.utils import column_index_from_string

from replicability_app.data.tables import accelerators
from replicability_app.data.tables.counts import MAX_BYTES, TableError
from replicability_app.data.tables.sheets import Batch, Header, Progress, Sheet, batched

ZIP_MARK = b"PK\x03\x04"
_SURVEY_SHARE = 0.3  # of the time that a workbook takes
_CELLS_AT_ONCE = 3_000_000  # the accelerator holds a sheet's whole rectangle in memory
# A formula whose result was never stored would read as a blank, and so as a missing toss.
_UNCALCULATED = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (TableError, MemoryError):
        raise
    except Exception as error:  # zip, XML and openpyxl each have errors of their own
        raise TableError("this is a damaged xlsx file, or another kind of zip file") from error


class Worksheet(Sheet):
    def __init__(self, stream: IO[bytes], source: Any, height: int, at_once: bool) -> None:
        self.name, self._source = str(source.title), source
        self._stream, self._height, self._at_once = stream, height, at_once
        source.reset_dimensions()  # the stored size is often wrong

    def rows(self) -> Iterator[list[str]]:
        return _as_text(self._source.iter_rows(values_only=True))

    def batches(self, header: Header, progress: Progress) -> Iterator[Batch]:
        values = accelerators.worksheet_values(self._stream, self.name) if self._at_once else None
        rows = _as_text(values) if values else self.rows()
        for batch in batched(itertools.islice(enumerate(rows), header.row + 1, None), header):
            yield batch
            share = min((batch.numbers[-1] + 1) / max(self._height, 1), 1)
            progress(_SURVEY_SHARE + (1 - _SURVEY_SHARE) * share)


def _as_text(rows: Iterable[Sequence[object]]) -> Iterator[list[str]]:
    """Yield the rows down to the last filled one. Those below it hold only formatting."""
    empty = 0
    with _damage_reported():
        for values in rows:
            if any(row := list(map(_text, _without_padding(values)))):
                yield from ([] for _ in range(empty))
                yield row
                empty = 0
            else:
                empty += 1


def _without_padding(values: Sequence[object]) -> Sequence[object]:
    """One cell far to the right that holds only formatting pads a row with thousands of blanks."""
    if len(values) < 1000:
        return values
    end = 0
    for _ in range(len(values) - values.count(None)):
        end = next(n for n in range(end, len(values)) if values[n] is not None) + 1
    return values[:end]


def _text(value: object) -> str:
    if isinstance(value, float):
        # The last zero keeps 1.234 from reading as a number in thousands.
        return (
            str(int(value)) if value.is_integer() else re.sub(r"(\.\d{3})$", r"\g<1>0", str(value))
        )
    if type(value) is datetime.date:
        return f"{value} 00:00:00"
    return "" if value is None else str(value)


def unpacked_size(stream: IO[bytes]) -> int:
    with _damage_reported():
        return sum(entry.file_size for entry in zipfile.ZipFile(stream).infolist())


def worksheets(stream: IO[bytes], progress: Progress) -> list[Worksheet]:
    """Return the visible worksheets."""
    if unpacked_size(stream) > MAX_BYTES:
        raise TableError(
            f"unpacked, the workbook passes the limit of {MAX_BYTES // 10**6} MB; save it as CSV"
        )
    with _damage_reported(), warnings.catch_warnings(action="ignore"):
        height, at_once = _survey(_pieces(zipfile.ZipFile(stream), progress))
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        return [Worksheet(stream, sheet, height, at_once) for sheet in visible]


def _survey(pieces: Iterable[bytes]) -> tuple[int, bool]:
    """Return the most rows of any sheet, and whether the accelerator may read one at once."""
    height, width, has_errors = 0, 0, False
    for xml in pieces:
        if b"<f" in xml and (cell := _UNCALCULATED.search(xml)):
            raise TableError(
                f"cell {cell[1].decode()} holds a formula with no stored result; "
                "open the workbook in a spreadsheet and save it again"
            )
        has_errors |= b't="e"' in xml  # it would read #DIV/0! as a blank
        height = max([height, *map(int, re.findall(rb' r="(\d+)"', xml))])
        letters = set(re.findall(rb' r="([A-Z]+)', xml))
        width = max([width, *(column_index_from_string(each.decode()) for each in letters)])
    return height, 0 < height * width <= _CELLS_AT_ONCE and not has_errors


def _pieces(archive: zipfile.ZipFile, progress: Progress) -> Iterator[bytes]:
    """Yield the sheets' XML in pieces that overlap by more than the longest formula."""
    entries = [each for each in archive.infolist() if each.filename.startswith("xl/worksheets/")]
    done, size = 0, sum(entry.file_size for entry in entries)
    for entry in entries:
        with archive.open(entry) as part:
            piece = b""
            while more := part.read(1_000_000):
                yield (piece := piece[-50_000:] + more)
                done += len(more)
                progress(_SURVEY_SHARE * done / size)
