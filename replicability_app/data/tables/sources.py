"""Which of a workbook's sheets, or of a text's separators, gives the table."""

from collections.abc import Iterable, Sequence

from replicability_app.data.reading import Reading
from replicability_app.data.tables.counts import Doubt, TableError, quoted, some
from replicability_app.data.tables.headers import named_row
from replicability_app.data.tables.sheets import HEAD_ROWS, Sheet, extent
from replicability_app.data.tables.values import Words, is_number
from replicability_core.names import name_key


def _fit(sheet: Sheet, reading: Reading, words: Words) -> tuple[float, int]:
    """Rate how much a sheet looks like one of our tables, and say how wide it is."""
    last = list(sheet.head.values())[:HEAD_ROWS][-20:] or [[]]
    is_named = named_row(sheet.head, reading) is not None
    return 2 if is_named else sum(map(words.share, last)) / len(last), min(map(extent, last))


def the_split(splits: Iterable[Sheet], reading: Reading, words: Words) -> Sheet:
    """Choose among the ways to split one text into cells."""

    def rating(sheet: Sheet) -> tuple[float, int]:
        try:
            share, width = _fit(sheet, reading, words)
        except TableError:
            return 0.4, 0  # unless another split finds columns with tosses, let this error be told
        return share + (0.4 if width > (1 if share else 100) else 0), width

    return max(splits, key=rating)


def the_worksheet(sheets: Sequence[Sheet], reading: Reading, words: Words) -> Sheet:
    if reading.sheet:
        for sheet in sheets:
            if name_key(sheet.name) == name_key(reading.sheet):
                return sheet
        names = some([quoted(sheet.name) for sheet in sheets])
        raise TableError(f"no sheet is named {quoted(reading.sheet)}; the workbook has {names}")
    if not (filled := [sheet for sheet in sheets if sheet.head]):
        raise TableError("the workbook is empty")
    tables = [
        sheet for sheet in filled if _fit(sheet, reading, words)[0] >= 0.25 or _repeats(sheet)
    ]
    if len(tables) > 1:
        names = some([quoted(sheet.name) for sheet in tables])
        answers = ({"sheet": sheet.name} for sheet in tables)
        raise Doubt(f"several sheets hold data ({names})", "choose one (--sheet)", *answers)
    return (tables or filled)[0]


def _repeats(sheet: Sheet) -> bool:
    """Tell data in unknown words from a page of remarks: it repeats itself, or holds numbers."""
    _, *rows = sheet.head.values()
    cells = [(i, cell) for row in rows for i, cell in enumerate(row) if cell.strip()]
    return len(set(cells)) < 0.75 * len(cells) or any(sum(map(is_number, row)) > 1 for row in rows)
