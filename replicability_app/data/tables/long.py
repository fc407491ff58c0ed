"""A table with a row per toss, a coin column and an outcome column."""

from collections.abc import Sequence

import numpy as np

from replicability_app.data.tables.counts import (
    MAX_COINS,
    Coin,
    TableError,
    name_key,
    quoted,
    require_few,
    tidy,
)
from replicability_app.data.tables.headers import Header
from replicability_app.data.tables.outcomes import bad_cell, outcomes_of
from replicability_app.data.tables.sheets import Column
from replicability_app.data.tables.values import Outcome, outcome

_WEIGHTS = {"count", "counts", "n", "freq", "frequency"}


def read(header: Header, columns: Sequence[Column], notes: list[str]) -> list[Coin]:
    coins, results = columns
    if len(coins.texts) > 10 * MAX_COINS:
        require_few(len(coins.texts))
    outcomes, names = outcomes_of(results), list(map(tidy, coins.texts.to_pylist()))
    if (bad := outcomes == Outcome.BAD).any():
        raise bad_cell(header, header.used[1], results, int(bad.argmax()))
    unnamed = np.array([not name for name in names], bool)[coins.codes] & (
        outcomes <= Outcome.HEADS
    )
    if unnamed.any():
        raise TableError(
            f"{header.place(int(unnamed.argmax()), header.used[0])}: this toss has no coin"
        )
    _refuse_look_alikes(header, coins, names)
    tallies = np.bincount(coins.codes * 4 + outcomes, minlength=4 * len(names)).reshape(-1, 4)
    weights = _WEIGHTS & {
        name_key(name) for i, name in enumerate(header.names) if i not in header.used
    }
    if weights and tallies[:, : Outcome.MISSING].max() == 1:
        raise TableError(
            f"row {header.row + 1}: with {quoted(min(weights))}, these rows look like counts, not "
            "single tosses; use the columns coin, heads and tosses"
        )
    notes += [
        f"{quoted(name)} was read as the name of a coin. Check that it is one."
        for name in names
        if outcome(name) == Outcome.MISSING or name_key(name) == "total"
    ]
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
    """A stray full stop or space would otherwise make a coin of its own."""
    spellings: dict[str, str] = {}
    for code, name in enumerate(names):
        first = spellings.setdefault(
            name_key(name).removesuffix(".0").strip(".,;: ").replace(" ", ""), name
        )
        if name_key(first) != name_key(name):
            place = header.place(int((coins.codes == code).argmax()), header.used[0])
            raise TableError(
                f"{place}: is {quoted(name)} the coin {quoted(first)}? Spell them alike, "
                "or clearly apart"
            )
