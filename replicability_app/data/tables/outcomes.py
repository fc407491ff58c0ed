"""A column of tosses."""

import numpy as np
from numpy.typing import NDArray

from replicability_app.data.tables.counts import (
    TableError,
    name_key,
    quoted,
)
from replicability_app.data.tables.headers import Header
from replicability_app.data.tables.sheets import Column
from replicability_app.data.tables.values import OUTCOME_WORDS, Outcome, outcome

_MAX_SPELLINGS = 1000  # far more than there are ways to write an outcome
_LETTER_HINT = "; write true/false or yes/no in full, since T means tails"


def outcomes_of(column: Column) -> NDArray[np.uint8]:
    meanings = np.full(len(column.texts), Outcome.BAD, np.uint8)
    meanings[:_MAX_SPELLINGS] = list(map(outcome, column.texts[:_MAX_SPELLINGS].to_pylist()))
    return meanings.take(column.codes)


def bad_cell(header: Header, index: int, column: Column, row: int, hint: str = "") -> TableError:
    cell = quoted(column.at(row))
    hint = _LETTER_HINT if name_key(column.at(row)) in ("f", "y", "n") else hint
    return TableError(f"{header.place(row, index)}: {cell} is not {OUTCOME_WORDS}{hint}")
