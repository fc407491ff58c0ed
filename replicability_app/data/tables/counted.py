"""A table with a row per coin: its heads and tosses."""

import re
from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np

from replicability_app.data.tables.counts import (
    Coin,
    TableError,
    name_key,
    quoted,
    require_few,
    some,
    tidy,
)
from replicability_app.data.tables.layout import Layout
from replicability_app.data.tables.sheets import Batch
from replicability_app.data.tables.values import PLAIN, CountReader, Kind

MAX_ROWS = 100_000
_TOTAL = re.compile(r"(.*\b)?(sub)?totals?\b.*|(sum|summe|gesamt|all|overall):?")
_AVERAGE = re.compile(r"(average|mean|median):?")


def read(layout: Layout, batches: Iterable[Batch], delimiter: str, notes: list[str]) -> list[Coin]:
    header, used = layout.header, [layout.roles[role] for role in ("coin", "heads", "tosses")]
    rows: dict[int, list[str]] = {}
    totals: set[int] = set()
    for batch in batches:
        table = batch.cells(used)
        filled = np.flatnonzero(table.filled()).tolist()
        if len(rows) + len(filled) > MAX_ROWS:
            raise TableError(f"a table of counts may have at most {MAX_ROWS:,} rows")
        rows |= {batch.numbers[row]: [tidy(table.at(i, row)) for i in range(3)] for row in filled}
        totals.update(_called_totals(batch, layout.left_out))
    reader = CountReader((cell for cells in rows.values() for cell in cells[1:]), delimiter)
    detailed = {name_key(name) for row, (name, *_) in rows.items() if row not in totals}
    coins: dict[str, Coin] = {}
    subtotals: dict[int, Coin] = {}
    repeated: dict[str, None] = {}
    empty: dict[str, str] = {}  # where a coin first has no tosses, as on a quiet day
    for row, cells in rows.items():
        places = [header.place(row, index) for index in used]
        coin = _coin(cells, places, reader)
        key = name_key(coin.name)
        if row in totals and key in detailed:
            subtotals[row] = coin
            continue
        if not coin.tosses:
            empty.setdefault(key, places[2])
        if before := coins.get(key):
            coin = Coin(before.name, before.heads + coin.heads, before.tosses + coin.tosses)
            repeated[quoted(coin.name)] = None
        coins[key] = coin
        require_few(len(coins))
    for key, place in empty.items():
        if not coins[key].tosses:
            raise TableError(f"{place}: there are no tosses")
    for row, total in subtotals.items():
        if total[1:] != coins[name_key(total.name)][1:]:
            raise TableError(
                f"row {row + 1} reads as a total, yet is not the sum of the other rows of "
                f"{quoted(total.name)}; rename it, or take it out"
            )
    if repeated:
        notes.append(f"The rows of each coin were added up: {some(list(repeated))}.")
    unknown = [row for row, cells in rows.items() if _is_unknown(cells)]
    for why, ignored in [("a coin's total", subtotals), ("no counts", unknown)]:
        if ignored:
            notes.append(f"Rows with {why} were ignored: {some([str(r + 1) for r in ignored])}.")
    return _without_total(list(coins.values()), notes)


def _called_totals(batch: Batch, columns: Sequence[int]) -> list[int]:
    """Return the rows that one of these columns calls a total."""
    if not columns:
        return []
    cells = batch.cells(columns)
    named = np.array([bool(_TOTAL.fullmatch(name_key(text[:60]))) for text in cells.texts])
    return list(compress(batch.numbers, np.ravel(named[cells.codes].any(axis=0))))


def _is_unknown(cells: Sequence[str]) -> bool:
    return all(PLAIN.kind(cell) == Kind.MISSING for cell in cells[1:])


def _coin(cells: Sequence[str], places: Sequence[str], reader: CountReader) -> Coin:
    if not cells[0]:
        raise TableError(f"{places[0]}: these counts have no coin")
    if _is_unknown(cells):
        return Coin(cells[0], 0, 0)
    numbers = []
    for place, cell in zip(places[1:], cells[1:], strict=True):
        try:
            numbers.append(reader.read(cell))
        except ValueError as error:
            raise TableError(f"{place}: {quoted(cell)} {error}") from None
    heads, tosses = numbers
    if heads > tosses:
        raise TableError(f"{places[1]}: {heads:,} heads are more than the {tosses:,} tosses")
    return Coin(cells[0], heads, tosses)


def _without_total(coins: list[Coin], notes: list[str]) -> list[Coin]:
    """Drop a row that is named like a total and is one. Half of that is a reason to speak up."""
    sums = sum(coin.heads for coin in coins), sum(coin.tosses for coin in coins)
    for coin in coins if len(coins) > 1 else ():
        key, name = name_key(coin.name), quoted(coin.name)
        adds_up = sums == (2 * coin.heads, 2 * coin.tosses)
        if adds_up and _TOTAL.fullmatch(key):
            notes.append(f"The row {name} adds up the others, and was ignored.")
            return [other for other in coins if other is not coin]
        if _TOTAL.fullmatch(key) or _AVERAGE.fullmatch(key):
            raise TableError(
                f"the row {name} is not the sum of the others, yet reads as a summary; "
                "rename it, or leave it out (--skip-rows)"
            )
        if adds_up and len(coins) > 2:
            notes.append(f"The row {name} equals the sum of the others. Check that it is a coin.")
    return coins
