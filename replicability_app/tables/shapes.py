"""The three shapes of table, each counted into coins."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from replicability_app.tables.counts import (
    MAX_COINS,
    Coin,
    TableError,
    name_key,
    quoted,
    require_few,
    tidy,
)
from replicability_app.tables.headers import Header
from replicability_app.tables.sheets import Column
from replicability_app.tables.values import OUTCOME_WORDS, CountReader, Outcome, outcome

_INDEX_NAMES = {
    *("", "#", "id", "index", "level_0", "unnamed: 0", "...1", "row", "nr", "nr.", "no.", "number"),
    *("toss", "toss #", "flip", "trial", "round", "date", "time", "timestamp"),
}
_TOTAL_NAMES = {"total", "totals", "total:", "sum", "grand total"}
_NO_COIN_HINT = (
    "; if this column is no coin, remove it, or with a row per toss name the coin and outcome "
    "columns (--coin, --outcome)"
)
_MAX_SPELLINGS = 1000  # far more than there are ways to write an outcome


def _outcomes(column: Column) -> NDArray[np.uint8]:
    meanings = np.full(len(column.texts), Outcome.BAD, np.uint8)
    meanings[:_MAX_SPELLINGS] = list(map(outcome, column.texts[:_MAX_SPELLINGS].to_pylist()))
    return meanings.take(column.codes)


def _bad_cell(header: Header, index: int, column: Column, row: int, hint: str = "") -> TableError:
    cell = quoted(column.at(row))
    return TableError(f"{header.place(row, index)}: {cell} is not {OUTCOME_WORDS}{hint}")


def _is_index(name: str, column: Column) -> bool:
    """Whether a column numbers or stamps the rows, and is no coin with a slip in it."""
    codes = column.codes[column.filled()]
    if not len(codes) or np.bincount(codes).max() > 1:
        return False  # some value repeats
    try:
        numbers = pc.cast(
            pc.utf8_trim_whitespace(column.texts).take(codes), pa.float64()
        ).to_numpy()
        counting = numbers[0] in (0, 1) and bool((numbers[1:] == numbers[:-1] + 1).all())
    except pa.ArrowInvalid:
        counting = False
    if name_key(name) in _INDEX_NAMES:
        return counting or (len(codes) > 2 and bool((_outcomes(column) == Outcome.BAD).any()))
    return counting and len(codes) > 4


def wide(header: Header, columns: Sequence[Column], notes: list[str]) -> list[Coin]:
    """A column per coin, and a row per toss."""
    tallies, errors = [], []
    filled = np.zeros(len(columns[0].codes), bool)
    for index, (name, column) in enumerate(zip(header.names, columns, strict=True)):
        suspect = name_key(name) in _INDEX_NAMES or len(column.texts) > 4
        if suspect and len(columns) > 1 and _is_index(name, column):
            notes.append(f"Column {index + 1} only labels the rows, and was ignored.")
            continue
        outcomes = _outcomes(column)
        tally = [int(np.count_nonzero(outcomes == meaning)) for meaning in Outcome]
        if tally[Outcome.BAD]:
            row = int((outcomes == Outcome.BAD).argmax())
            hint = _NO_COIN_HINT * (2 * tally[Outcome.BAD] > len(outcomes) and len(columns) > 1)
            errors.append((row, index, _bad_cell(header, index, column, row, hint)))
        elif name:
            tallies.append((name, tally))
            filled |= outcomes != Outcome.BLANK
        elif tally[Outcome.BLANK] < len(outcomes):
            raise TableError(f"row {header.row + 1}, column {index + 1}: these tosses have no name")
    if errors:
        raise min(errors, key=lambda error: error[:2])[2]
    # An empty row is no toss. With one coin, though, it is the only way to leave a toss blank.
    rows = len(np.trim_zeros(filled, "b")) if len(columns) == 1 else int(filled.sum())
    return [
        Coin(name, heads, heads + tails, rows - heads - tails)
        for name, (tails, heads, *_) in tallies
    ]


def long(header: Header, columns: Sequence[Column]) -> list[Coin]:
    """A row per toss, with a coin column and an outcome column."""
    coins, results = columns
    if len(coins.texts) > 10 * MAX_COINS:
        require_few(len(coins.texts))
    outcomes, names = _outcomes(results), list(map(tidy, coins.texts.to_pylist()))
    if (bad := outcomes == Outcome.BAD).any():
        raise _bad_cell(header, header.used[1], results, int(bad.argmax()))
    unnamed = np.array([not name for name in names], bool)[coins.codes] & (
        outcomes <= Outcome.HEADS
    )
    if unnamed.any():
        raise TableError(
            f"{header.place(int(unnamed.argmax()), header.used[0])}: this toss has no coin"
        )
    _refuse_look_alikes(header, coins, names)
    tallies = np.bincount(coins.codes * 4 + outcomes, minlength=4 * len(names)).reshape(-1, 4)
    merged: dict[str, Coin] = {}
    for name, (tails, heads, missing, blank) in zip(names, tallies.tolist(), strict=True):
        if name:
            so_far = merged.get(key := name_key(name), Coin(name, 0, 0))
            merged[key] = Coin(
                so_far.name,
                so_far.heads + heads,
                so_far.tosses + heads + tails,
                so_far.missing + missing + blank,
            )
    return list(merged.values())


def _refuse_look_alikes(header: Header, coins: Column, names: Sequence[str]) -> None:
    """A stray full stop would otherwise make a coin of its own."""
    spellings: dict[str, str] = {}
    for code, name in enumerate(names):
        first = spellings.setdefault(name_key(name).strip(".,;: "), name)
        if name_key(first) != name_key(name):
            place = header.place(int((coins.codes == code).argmax()), header.used[0])
            raise TableError(
                f"{place}: is {quoted(name)} the coin {quoted(first)}? Spell them alike, "
                "or clearly apart"
            )


def counted(
    header: Header, columns: Sequence[Column], delimiter: str, notes: list[str]
) -> list[Coin]:
    """A row per coin, with its heads and tosses."""
    filled = np.logical_or.reduce([column.filled() for column in columns])
    require_few(int(filled.sum()))
    rows = {
        row: [tidy(column.at(row)) for column in columns] for row in np.flatnonzero(filled).tolist()
    }
    reader = CountReader((cell for cells in rows.values() for cell in cells[1:]), delimiter)
    coins: list[Coin] = []
    first_rows: dict[str, int] = {}
    for row, (name, *cells) in rows.items():
        places = [header.place(row, index) for index in header.used]
        if not name:
            raise TableError(f"{places[0]}: these counts have no coin")
        if (first := first_rows.setdefault(name_key(name), row)) != row:
            raise TableError(
                f"{places[0]}: {quoted(name)} is in row {header.row + 2 + first} too; "
                "give each coin one row"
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
    sums = sum(coin.heads for coin in coins), sum(coin.tosses for coin in coins)
    for coin in coins:
        if name_key(coin.name) in _TOTAL_NAMES and len(coins) > 1:
            if sums != (2 * coin.heads, 2 * coin.tosses):
                raise TableError(
                    f"the row {quoted(coin.name)} is not the sum of the others; remove or rename it"
                )
            notes.append(f"The row {quoted(coin.name)} adds up the others, and was ignored.")
            return [other for other in coins if other is not coin]
    return coins
