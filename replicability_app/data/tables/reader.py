"""From the bytes of a file to counts."""

import orjson

from replicability_app.data.tables import counted, long, wide
from replicability_app.data.tables.counts import (
    Counts,
    TableError,
    quoted,
    require_few,
    require_small,
)
from replicability_app.data.tables.delimited import (
    DELIMITERS,
    DelimitedSheet,
    as_utf8,
    declared_delimiter,
)
from replicability_app.data.tables.headers import find_header, named_header, toss_share
from replicability_app.data.tables.sheets import Sheet, extent
from replicability_app.data.tables.workbook import worksheets

REPORT_VERSION = 1
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old xls file, or a workbook with a password",
    b"\x1f\x8b": "a gzip file",
    b"%PDF": "a PDF file",
}
Columns = tuple[str, str] | None


def read_counts(data: bytes, *, coin: str = "", outcome: str = "") -> Counts:
    """Read a CSV, TSV or xlsx file, or a saved report. `coin` and `outcome` name the columns of
    a table with a row per toss. Whatever is wrong with the file raises TableError."""
    require_small(len(data))
    if bool(coin) != bool(outcome) or (coin and coin.casefold() == outcome.casefold()):
        raise TableError("name both the coin column and a different outcome column, or neither")
    for mark, what in _OTHER_FORMATS.items():
        if data.startswith(mark):
            raise TableError(f"this is {what}; save it as CSV or plain xlsx")
    columns = (coin, outcome) if coin else None
    if data.startswith(b"PK\x03\x04"):
        return _counted(_the_worksheet(data, columns), columns)
    text, notes = as_utf8(data)
    if text[:200].lstrip().startswith(b"{") and b'"format_version"' in text:
        return _saved_report(text)
    sheets = [DelimitedSheet(text, d, notes) for d in declared_delimiter(text) or DELIMITERS]
    return _counted(max(sheets, key=lambda sheet: _fit(sheet, columns)), columns)


def _fit(sheet: Sheet, columns: Columns) -> tuple[float, int]:
    """Rate how much a sheet looks like one of our tables, then how wide it is."""
    try:
        head = sheet.head()
        if named_header(head, columns):
            return 2, 0
    except TableError:
        return 0.4, 0  # unless another reading finds tosses, let this one's error be told
    last = list(head.values())[-20:] or [[]]
    return sum(map(toss_share, last)) / len(last), min(map(extent, last))


def _the_worksheet(data: bytes, columns: Columns) -> Sheet:
    filled = [sheet for sheet in worksheets(data) if sheet.head()]
    if not filled:
        raise TableError("the workbook is empty")
    tables = [sheet for sheet in filled if _fit(sheet, columns)[0] >= 0.25] or filled[:1]
    if len(tables) > 1:
        names = ", ".join(quoted(sheet.name) for sheet in tables[:5])
        raise TableError(f"several sheets hold data ({names}); save the one you mean on its own")
    if len(filled) > 1:
        tables[0].notes = [f"Only the sheet {quoted(tables[0].name)} was read."]
    return tables[0]


def _counted(sheet: Sheet, columns: Columns) -> Counts:
    head, notes = sheet.head(), list(sheet.notes)
    header = find_header(head, columns)
    if header.row > min(head):
        notes.append(f"The header is row {header.row + 1}; what is above it was ignored.")
    if header.shape == "wide":
        require_few(sum(map(bool, header.names[1:])))  # the first may turn out to be an index
    cells = sheet.columns(header.row + 1, len(header.names), header.used)
    if not len(cells[0].codes):
        raise TableError(f"there are no rows under the header in row {header.row + 1}")
    match header.shape:
        case "wide":
            coins = wide.read(header, cells, notes)
        case "long":
            coins = long.read(header, cells, notes)
        case "counts":
            coins = counted.read(header, cells, sheet.delimiter, notes)
    return Counts.of(coins, notes)


def _saved_report(text: bytes) -> Counts:
    try:
        report = orjson.loads(text)
    except ValueError as error:
        raise TableError(f"this report is not valid JSON: {error}") from None
    if report.get("format_version") != REPORT_VERSION:
        raise TableError("this report is from a newer version of the program")
    return Counts.from_json(report)
