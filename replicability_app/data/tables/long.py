"""A table whose rows name their coin, and hold one toss or several."""

from collections.abc import Iterable

import numpy as np

from replicability_app.data.tables.counts import (
    MAX_COINS,
    Coin,
    TableError,
    name_key,
    quoted,
    tidy,
)
from replicability_app.data.tables.sheets import Batch
from replicability_app.data.tables.tally import Tally
from replicability_app.data.tables.values import PLAIN, Kind

_NOBODY = MAX_COINS  # the coin of rows that name none


def read(tally: Tally, batches: Iterable[Batch]) -> list[Coin]:
    layout, index = tally.layout, tally.layout.roles["coin"]
    names: list[str] = []
    known: dict[str, int] = {}
    for batch in batches:
        labels, cells = batch.cells([index]), batch.cells(layout.columns)
        numbers = []
        for code, name in enumerate(map(tidy, labels.texts)):
            try:
                numbers.append(_number(name, names, known) if name else _NOBODY)
            except TableError as error:
                row = batch.numbers[int((labels.codes[0] == code).argmax())]
                raise TableError(f"{layout.header.place(row, index)}: {error}") from None
        coins, kinds = np.array(numbers).take(labels.codes), tally.kinds(cells)
        tally.add(batch, cells, kinds, coins)
        if _NOBODY in numbers:
            is_toss = (kinds != Kind.BLANK) & (kinds != Kind.MISSING)
            if (unnamed := (is_toss & (coins == _NOBODY)).any(axis=0)).any():
                place = layout.header.place(batch.numbers[int(unnamed.argmax())], index)
                raise TableError(f"{place}: this toss has no coin")
    tally.notes += [
        f"{quoted(name)} was read as the name of a coin. Check that it is one."
        for name in names
        if PLAIN.kind(name) == Kind.MISSING or name_key(name) == "total"
    ]
    return tally.coins(names)


def _number(name: str, names: list[str], known: dict[str, int]) -> int:
    """Number a coin. A stray full stop or space would otherwise make a coin of its own."""
    key = name_key(name)
    number = known.setdefault(key.removesuffix(".0").strip(".,;: ").replace(" ", ""), len(names))
    if number == MAX_COINS:
        raise TableError(f"here is coin number {number + 1:,}, and the limit is {MAX_COINS:,}")
    if number == len(names):
        names.append(name)
    elif name_key(names[number]) != key:
        raise TableError(
            f"is {quoted(name)} the coin {quoted(names[number])}? Spell them alike, "
            "or clearly apart"
        )
    return number
