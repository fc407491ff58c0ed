"""Optional libraries that read faster. Each function returns None where its library is missing,
or might read otherwise than the plain path, which then takes over."""

import importlib
from collections.abc import Callable, Sequence
from functools import cache
from typing import IO, Any

from replicability_app.data.tables.sheets import Cells


@cache
def library(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError:
        return None


def split_lines(
    block: str, lines: int, delimiter: str, width: int
) -> Callable[[Sequence[int]], Cells] | None:
    """Split whole lines into `width` cells each, and return the way to get at their columns."""
    arrow, arrow_csv = library("pyarrow"), library("pyarrow.csv")
    has_quotes = '"' in block
    if not arrow_csv or lines * width > 2 * len(block):
        return None
    if has_quotes and (' "' in block or block[block.rfind("\n", 0, -1) + 1 :].count('"') % 2):
        return None
    names = list(map(str, range(width)))

    def parsed(text: str) -> Any:
        data = text.encode()
        try:
            return arrow_csv.read_csv(
                arrow.py_buffer(data),
                arrow_csv.ReadOptions(
                    use_threads=False, block_size=len(data) + 1, column_names=names
                ),
                arrow_csv.ParseOptions(
                    delimiter=delimiter, newlines_in_values=has_quotes, ignore_empty_lines=False
                ),
                arrow_csv.ConvertOptions(
                    check_utf8=False, column_types=dict.fromkeys(names, arrow.string())
                ),
            )
        except arrow.ArrowInvalid:
            return None

    if (table := parsed(block)) is None:
        rows = block.split("\n")[:-1]
        ends = {row: delimiter * (width - 1 - row.count(delimiter)) + "\n" for row in set(rows)}
        table = parsed("".join([row + ends[row] for row in rows]))
    if table is None or table.num_rows != lines:
        return None

    def cells(columns: Sequence[int]) -> Cells:
        chunks = [chunk for index in columns for chunk in table.column(index).chunks]
        coded = arrow.concat_arrays(chunks).dictionary_encode()
        codes = coded.indices.to_numpy().reshape(len(columns), lines)
        return Cells(coded.dictionary.to_pylist(), codes)

    return cells


def worksheet_values(stream: IO[bytes], name: str) -> list[list[object]] | None:
    """Return a whole worksheet, from its cell A1 on."""
    if not (calamine := library("python_calamine")):
        return None
    stream.seek(0)
    try:
        sheet = calamine.CalamineWorkbook.from_filelike(stream).get_sheet_by_name(name)
        return list(sheet.to_python(skip_empty_area=False))
    except calamine.CalamineError:
        return None
