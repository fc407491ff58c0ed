"""The worksheets of an xlsx file."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl

from replicability_app.data.tables.counts import MAX_BYTES, TableError
from replicability_app.data.tables.sheets import Sheet

# A formula whose result was never stored would read as a blank, and so as a missing toss.
_UNCALCULATED = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except TableError:
        raise
    except Exception as error:  # zip, XML and openpyxl each have errors of their own
        raise TableError("this is a damaged xlsx file, or another kind of zip file") from error


class Worksheet(Sheet):
    def __init__(self, source: Any) -> None:
        self.name, self._source = str(source.title), source
        source.reset_dimensions()  # the stored size is often wrong

    def rows(self) -> Iterator[list[str]]:
        with _damage_reported():
            for row in self._source.iter_rows(values_only=True):
                yield list(map(_text, row))


def _text(value: object) -> str:
    if isinstance(value, float):
        # The last zero keeps 1.234 from reading as a number in thousands.
        return (
            str(int(value)) if value.is_integer() else re.sub(r"(\.\d{3})$", r"\g<1>0", str(value))
        )
    return "" if value is None else str(value)


def worksheets(data: bytes) -> list[Worksheet]:
    """Return the visible worksheets."""
    with _damage_reported(), warnings.catch_warnings(action="ignore"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
            raise TableError(
                f"unpacked, the workbook passes the limit of {MAX_BYTES // 10**6} MB; "
                "save it as CSV"
            )
        for name in archive.namelist():
            xml = archive.read(name) if name.startswith("xl/worksheets/") else b""
            if b"<f" in xml and (cell := _UNCALCULATED.search(xml)):
                raise TableError(
                    f"cell {cell[1].decode()} holds a formula with no stored result; "
                    "open the workbook in a spreadsheet and save it again"
                )
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        return [Worksheet(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]
