"""The one pass over a table: whose coin each cell is, and what is in doubt."""

import itertools
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from replicability_app.data.tables.columns import Sample
from replicability_app.data.tables.counts import Coin, quoted, require_few
from replicability_app.data.tables.layout import Layout
from replicability_app.data.tables.left_out import LeftOut
from replicability_app.data.tables.questions import question_columns, question_weights
from replicability_app.data.tables.sheets import Batch
from replicability_app.data.tables.tally import NOBODY, Tally, are_filled
from replicability_app.data.tables.values import CountReader, Kind
from replicability_core.names import name_key, tidy


def count(tally: Tally, batches: Iterable[Batch], sample: Sample) -> list[Coin]:
    layout, reading = tally.layout, tally.reading
    left_out = LeftOut(layout, sample, reading)
    is_wide, ticks = layout.shape == "wide", reading.blank == "tails"
    others, named = [*layout.left_out, *layout.roles.values()], _CoinsOfRows(layout)
    summaries: dict[int, list[str]] = {}
    empty = trailing = 0
    for batch in batches:
        cells = batch.cells(layout.columns)
        kinds = tally.kinds(cells)
        used = (kinds != Kind.BLANK.value).any(axis=0)
        if others and not used.all():
            unticked = batch.cells(others).filled() & ~used
            tally.has_unticked_rows |= is_wide and bool(unticked.any())
            used |= unticked & ticks
        totals = left_out.add(batch, used)
        summaries |= {batch.numbers[n]: [cells.at(i, n) for i in range(len(kinds))] for n in totals}
        kinds[:, totals], used[totals] = Kind.BLANK, False
        if is_wide:
            coins = np.arange(len(kinds))[:, None]
            tally.add(batch, cells, kinds, coins if used.all() else np.where(used, coins, NOBODY))
        else:
            tally.add(batch, cells, kinds, named.coins(batch, kinds, totals))
        empty += int(np.count_nonzero(~used))
        trailing = int(used[::-1].argmax()) if used.any() else trailing + len(used)
    # An empty row is no toss, unless it is the only way to write a row of blanks.
    if not others and (ticks or len(layout.columns) == 1):
        tally.counts[:NOBODY, Kind.BLANK] += empty - trailing
        if ticks and trailing and not reading.skip_rows:
            tally.doubts.append(
                f"The empty rows at the end ({trailing:,}) were left out, yet may be tails; "
                "remove them, or number the rows in a column."
            )
    found = tally.coins(layout.header.distinct_names(layout.columns) if is_wide else named.names())
    unlike = _false_totals(summaries, sums := _sums(layout, found))
    if layout.shape == "counts" and len(found) > 2 and not reading.skip_rows:
        doubled = [[2 * number for number in each] for each in sums]  # a total by another name
        unlike += [row for row, own in zip(named.rows, doubled, strict=False) if own == sums[-1]]
    # Rows come first, since an odd one makes its columns and words look odd too.
    left_out.question_rows(unlike, len(found), tally.notes)
    if layout.shape != "counts" and not reading.weight:
        question_weights(layout, sample, left_out.columns)
    if not layout.chosen and (is_wide or left_out.rows > len(found)):
        groupings = [i for i, c in left_out.columns.items() if c.may_group(len(named.rows) or 1)]
        question_columns(layout, sample, reading, tally.taken, groupings)
    tally.question_words()
    if layout.shape == "counts" and left_out.rows > len(found):
        tally.notes.append("The rows of each coin were added up.")
    if is_wide and not (layout.chosen or ticks) and tally.taken:
        return list(itertools.compress(found, tally.filled))
    return found


class _CoinsOfRows:
    def __init__(self, layout: Layout) -> None:
        self._header, self._column = layout.header, layout.roles.get("coin")
        self._names: list[str] = []
        self._numbers: dict[str, int] = {}
        self.rows: list[int] = []  # where each coin first stands

    def names(self) -> list[str]:
        digits = len(str(len(self.rows)))  # so that the names sort as the rows do
        return self._names or [f"row {i + 1:0{digits}}" for i in range(len(self.rows))]

    def coins(self, batch: Batch, kinds: NDArray[np.uint8], totals: list[int]) -> NDArray[np.intp]:
        """Number each row's coin. Without a column of names, each row is a coin of its own."""
        filled = np.asarray(are_filled(kinds).any(axis=0))
        if self._column is None:
            coins = np.where(filled, len(self.rows) + filled.cumsum() - 1, NOBODY)
            self.rows += itertools.compress(batch.numbers, filled)
            require_few(len(self.rows))
            return np.asarray(coins)
        labels, numbers = batch.cells([self._column]), []
        codes = np.delete(labels.codes[0], totals) if totals else None
        for code, text in enumerate(labels.texts):
            key = name_key(text) if codes is None or code in codes else ""
            # A stray full stop or space would otherwise make a coin of its own.
            loose = key.removesuffix(".0").strip(".,;: ").replace(" ", "")
            numbers.append(self._numbers.setdefault(loose, len(self.rows)) if key else NOBODY)
            if key and (is_new := numbers[-1] == len(self.rows)):
                self._names.append(tidy(text))
                require_few(len(self._names), " in the column of coins")
            if key and (is_new or name_key(self._names[numbers[-1]]) != key):
                self.rows.append(row := batch.numbers[int((labels.codes == code).argmax())])
                if not is_new:
                    why = f"is {quoted(text)} the coin {quoted(self._names[numbers[-1]])}?"
                    raise self._header.error(row, self._column, f"{why} Spell them alike, or apart")
        coins = np.array(numbers, np.intp).take(labels.codes[0])
        if NOBODY in numbers and (unnamed := filled & (coins == NOBODY)).any():
            row = batch.numbers[int(unnamed.argmax())]
            raise self._header.error(row, self._column, "this row names no coin")
        return np.asarray(coins)


def _sums(layout: Layout, coins: Sequence[Coin]) -> list[list[int]]:
    """Return what a row of totals may hold. For counts: each coin's, and then those of all."""
    heads, tosses = [coin.heads for coin in coins], [coin.tosses for coin in coins]
    if layout.shape != "counts":
        return [heads, tosses] if layout.shape == "wide" else []
    pairs = zip([*heads, sum(heads)], [*tosses, sum(tosses)], strict=True)
    return [[k, n - k if "tails" in layout.roles else n] for k, n in pairs]


def _false_totals(rows: Mapping[int, list[str]], sums: list[list[int]]) -> list[int]:
    """Return the rows that give none of these sums, alone or together."""
    parts = {}
    for number, cells in rows.items():
        reader = CountReader(cells, "")
        try:
            values = [reader.read(cell.strip() or "0") for cell in cells]
        except ValueError:
            return list(rows)
        if values not in sums:
            parts[number] = values
    return [] if list(map(sum, zip(*parts.values(), strict=True))) in sums else list(parts)
