"""A table with a column per coin, and a row per toss."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from replicability_app.data.tables.counts import (
    Coin,
    TableError,
    name_key,
    quoted,
)
from replicability_app.data.tables.headers import Header, toss_share
from replicability_app.data.tables.outcomes import bad_cell, outcomes_of
from replicability_app.data.tables.sheets import Column
from replicability_app.data.tables.values import Outcome

_LABEL = re.compile(
    r"|#|id|index|level_0|unnamed: 0|\.\.\.1|n[or]\.|nr|number|date|time|timestamp"
    r"|(toss|flip|trial|round|row)[ _]?(#|n[or]\.?|number|id)?"
)
_NUMBERED_TOSS = re.compile(r"(toss|flip|trial)[ _#]*\d+")
_NO_COIN_HINT = (
    "; if this column is no coin, remove it, or with a row per toss name the coin and outcome "
    "columns (--coin, --outcome)"
)


def read(header: Header, columns: Sequence[Column], notes: list[str]) -> list[Coin]:
    _refuse_other_layouts(header, columns)
    tallies, errors = [], []
    filled = np.zeros(len(columns[0].codes), bool)
    for index, (name, column) in enumerate(zip(header.names, columns, strict=True)):
        outcomes = outcomes_of(column)
        tally = [int(np.count_nonzero(outcomes == meaning)) for meaning in Outcome]
        mostly_bad = 2 * tally[Outcome.BAD] > len(outcomes) - tally[Outcome.BLANK]
        named_label = len(columns) > 1 and bool(_LABEL.fullmatch(name_key(name)))
        if len(columns) > 1 and _is_index(column, named_label, mostly_bad):
            _refuse_footers(header, index, column)
            notes.append(f"Column {index + 1} only labels the rows, and was ignored.")
        elif tally[Outcome.BAD]:
            row = int((outcomes == Outcome.BAD).argmax())
            hint = _NO_COIN_HINT * (mostly_bad and len(columns) > 1)
            errors.append((row, index, column, hint))
        elif name:
            tallies.append((name, tally))
            filled |= outcomes != Outcome.BLANK
            if named_label or (name_key(name) == "coin" and len(columns) > 1):
                notes.append(f"The column {quoted(name)} was read as a coin. Check that it is one.")
        elif tally[Outcome.BLANK] < len(outcomes):
            raise TableError(f"row {header.row + 1}, column {index + 1}: these tosses have no name")
    if errors:
        row, index, column, hint = min(errors, key=lambda error: error[:2])
        if row == 0 and not hint and not toss_share([column.at(0) for column in columns]):
            hint = f"; if row {header.row + 2} is the header, put an empty row above it"
        raise bad_cell(header, index, column, row, hint)
    # An empty row is no toss. With one coin, though, it is the only way to leave a toss blank.
    rows = len(np.trim_zeros(filled, "b")) if len(columns) == 1 else int(filled.sum())
    return [
        Coin(name, heads, heads + tails, rows - heads - tails)
        for name, (tails, heads, *_) in tallies
    ]


def _refuse_other_layouts(header: Header, columns: Sequence[Column]) -> None:
    keys, place = list(map(name_key, header.names)), f"row {header.row + 1}"
    if {"heads", "tails"} <= set(keys):
        raise TableError(
            f"{place}: heads and tails have a column each; give each coin one column of outcomes, "
            "or use the columns coin, heads and tosses"
        )
    if (
        len(keys) > 2
        and all(map(_NUMBERED_TOSS.fullmatch, keys[1:]))
        and _numbers(columns[0]) is None
        and (outcomes_of(columns[0]) == Outcome.BAD).any()
    ):
        raise TableError(
            f"{place}: the table has a row per coin; transpose it to a column per coin"
        )


def _numbers(column: Column) -> NDArray[np.float64] | None:
    """Return the filled cells as numbers, if they all are."""
    texts = pc.utf8_trim_whitespace(column.texts).take(column.codes[column.filled()])
    try:
        return np.asarray(pc.cast(texts, pa.float64()).to_numpy())
    except pa.ArrowInvalid:
        return None


def _is_index(column: Column, named_label: bool, mostly_bad: bool) -> bool:
    """Whether a column numbers or stamps the rows, and is no coin with a slip in it."""
    if named_label and mostly_bad:
        return True
    if not (named_label or len(column.texts) > 4) or (numbers := _numbers(column)) is None:
        return False
    counting = len(numbers) > 0 and numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())
    return counting and (named_label or len(numbers) > 4)


def _refuse_footers(header: Header, index: int, column: Column) -> None:
    """A word among the row numbers, such as "Total", marks a row that is no toss."""
    numbered = pc.match_substring_regex(column.texts, r"^[\s\"]*[\d.,]*[\s\"]*$").to_numpy(
        zero_copy_only=False
    )
    words = ~numbered[column.codes]
    if words.any() and 2 * np.count_nonzero(words) < np.count_nonzero(column.filled()):
        row = int(words.argmax())
        raise TableError(
            f"{header.place(row, index)}: {quoted(column.at(row))} is no toss; remove this row"
        )
