"""A table with a row per coin: its heads and tosses."""

import re
from collections.abc import Iterable

import numpy as np

from replicability_app.data.tables.counts import (
    Coin,
    TableError,
    name_key,
    quoted,
    require_few,
    tidy,
)
from replicability_app.data.tables.layout import Layout
from replicability_app.data.tables.sheets import Batch
from replicability_app.data.tables.values import CountReader

_TOTAL = re.compile(r"(.*\b)?(sub)?totals?\b.*|(sum|summe|gesamt|all|overall):?")
_AVERAGE = re.compile(r"(average|mean|median):?")


def read(layout: Layout, batches: Iterable[Batch], delimiter: str, notes: list[str]) -> list[Coin]:
    header, used = layout.header, [layout.roles[role] for role in ("coin", "heads", "tosses")]
    rows: dict[int, list[str]] = {}
    for batch in batches:
        table = batch.cells(used)
        filled = np.flatnonzero(table.filled()).tolist()
        require_few(len(rows) + len(filled))
        rows |= {batch.numbers[row]: [tidy(table.at(i, row)) for i in range(3)] for row in filled}
    reader = CountReader((cell for cells in rows.values() for cell in cells[1:]), delimiter)
    coins: list[Coin] = []
    first_rows: dict[str, int] = {}
    for row, (name, *cells) in rows.items():
        places = [header.place(row, index) for index in used]
        if not name:
            raise TableError(f"{places[0]}: these counts have no coin")
        if (first := first_rows.setdefault(name_key(name), row)) != row:
            raise TableError(
                f"{places[0]}: {quoted(name)} is in row {first + 1} too; give each coin one row"
            )
        numbers = []
        for place, cell in zip(places[1:], cells, strict=True):
            try:
                numbers.append(reader.read(cell))
            except ValueError as error:
                raise TableError(f"{place}: {quoted(cell)} {error}") from None
        heads, tosses = numbers
        if heads > tosses or not tosses:
            problem = (
                f"{heads:,} heads are more than the {tosses:,} tosses"
                if heads
                else "there are no tosses"
            )
            raise TableError(f"{places[1 if heads else 2]}: {problem}")
        coins.append(Coin(name, heads, tosses))
    return _without_total(coins, notes)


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
