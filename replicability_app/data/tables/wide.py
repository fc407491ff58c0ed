"""A table with a column per coin, and a row per toss."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from replicability_app.data.reading import NONE
from replicability_app.data.tables.counts import Coin, TableError, name_key, quoted, some, tidy
from replicability_app.data.tables.guesses import LABEL
from replicability_app.data.tables.sheets import Batch, Cells
from replicability_app.data.tables.tally import Tally
from replicability_app.data.tables.values import CountReader, Kind

_SUMMARY = re.compile(
    r"((grand|sub|column)[ -]?)?(totals?|sum|summe|gesamt|all|overall|average|mean|median)\W*"
)
_NO_DIGIT = re.compile(r"^[^\d\n]+$", re.MULTILINE)
_LABEL_COLUMNS = 3  # in which a row of totals is looked for
_MAX_SUMMARIES = 1000


def read(tally: Tally, batches: Iterable[Batch]) -> list[Coin]:
    layout, header = tally.layout, tally.layout.header
    numbers = np.arange(len(layout.columns))[:, None]
    nobody = len(layout.columns)  # the coin of rows that are no toss
    summaries: dict[int, list[str]] = {}
    ticks = tally.reading.blank == "tails"
    others = [*layout.left_out, *layout.roles.values()]
    empty = trailing = 0
    for batch in batches:
        cells = batch.cells(layout.columns)
        kinds = tally.kinds(cells)
        is_toss = (kinds != Kind.BLANK).any(axis=0)
        if others and not is_toss.all():
            unticked = batch.cells(others).filled() & ~is_toss
            tally.has_unticked_rows |= bool(unticked.any())
            is_toss |= unticked & ticks
        for row in _summary_rows(tally, batch, np.flatnonzero(is_toss)):
            summaries[batch.numbers[row]] = [cells.at(i, row) for i in range(nobody)]
            kinds[:, row], is_toss[row] = Kind.BLANK, False
        if len(summaries) > _MAX_SUMMARIES:
            raise _no_total(min(summaries))
        tally.add(
            batch, cells, kinds, numbers if is_toss.all() else np.where(is_toss, numbers, nobody)
        )
        empty += int(np.sum(~is_toss))
        trailing = int(is_toss[::-1].argmax()) if is_toss.any() else trailing + len(is_toss)
    # An empty row is no toss, unless it is the only way to write a row of blanks.
    if len(header.names) == 1 or (ticks and not others):
        tally.counts[:nobody, Kind.BLANK] += empty - trailing
        if ticks and trailing and not tally.reading.skip_rows:
            tally.doubts.append(
                f"The empty rows at the end ({trailing:,}) were left out, yet may be tails; "
                "remove them, or number the rows in a column."
            )
    names = [header.names[index] for index in layout.columns]
    for index, name, counts in zip(layout.columns, names, tally.counts, strict=False):
        if not name and counts.sum() > counts[Kind.BLANK]:
            raise TableError(f"{header.place(header.row, index)}: these tosses have no name")
    coins = tally.coins(names)
    _check_totals(summaries, coins, tally.notes)
    if not tally.reading.columns and len(header.names) > 1:
        for coin in (coin for coin in coins if coin.name):
            if not coin.tosses:
                raise TableError(
                    f"coin {quoted(coin.name)} has no tosses; leave out its column (--columns)"
                )
            if LABEL.fullmatch(key := name_key(coin.name)) or key in ("coin", "total", "sum"):
                tally.notes.append(
                    f"The column {quoted(coin.name)} was read as a coin. Check that it is one."
                )
    return [coin for coin in coins if coin.name]


def _summary_rows(tally: Tally, batch: Batch, tosses: Iterable[int]) -> list[int]:
    """Find the rows labelled as totals. Any other word among row numbers or dates is refused."""
    found: set[int] = set()
    if tally.reading.skip_rows.lower() == NONE:
        return []
    for index in tally.layout.left_out[:_LABEL_COLUMNS]:
        labels = batch.cells([index])
        words = {word for word in _NO_DIGIT.findall("\n".join(labels.texts)) if tidy(word)}
        totals = {word for word in words if _SUMMARY.fullmatch(name_key(word))}
        found.update(_rows_with(labels, totals))
        strays = {word for word in words - totals if tally.words.kind(word) != Kind.MISSING}
        rows = _rows_with(labels, strays) if index == 0 else []
        if rows and 2 * len(rows) < labels.filled().sum() and (bad := set(rows) & set(tosses)):
            place = tally.layout.header.place(batch.numbers[min(bad)], index)
            raise TableError(
                f"{place}: {quoted(labels.at(0, min(bad)))} is no toss, it seems; "
                "leave out this row, or none (--skip-rows)"
            )
    return sorted(found.intersection(tosses)) if found else []


def _rows_with(labels: Cells, texts: set[str]) -> list[int]:
    if not texts:
        return []
    wanted = np.array([text in texts for text in labels.texts])
    return list(np.flatnonzero(wanted[labels.codes[0]]).tolist())


def _check_totals(rows: dict[int, list[str]], coins: Sequence[Coin], notes: list[str]) -> None:
    """A row of totals gives every coin's heads or tosses, alone or with the other subtotals."""
    sums = [[coin.heads for coin in coins], [coin.tosses for coin in coins]]
    subtotals = {}
    for number, cells in rows.items():
        reader = CountReader(cells, "")
        try:
            values = [reader.read(cell) if cell.strip() else 0 for cell in cells]
        except ValueError:
            raise _no_total(number) from None
        if values not in sums:
            subtotals[number] = values
    if subtotals and list(map(sum, zip(*subtotals.values(), strict=True))) not in sums:
        raise _no_total(min(subtotals))
    if rows:
        notes.append(f"Left out, as totals: {some([f'row {number + 1}' for number in rows])}.")


def _no_total(row: int) -> TableError:
    return TableError(
        f"row {row + 1} is not the sum of the others, yet reads as a summary; "
        "leave out this row, or none (--skip-rows)"
    )
