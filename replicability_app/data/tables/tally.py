"""Counting tosses by coin and kind of word, and settling at the end what the letters mean."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from replicability_app.data.reading import Reading
from replicability_app.data.tables.counts import MAX_COINS, Coin, TableError, quoted, some
from replicability_app.data.tables.layout import Layout
from replicability_app.data.tables.sheets import Batch, Cells
from replicability_app.data.tables.values import CountReader, Kind, Words
from replicability_core.coins import MAX_TOSSES

_SAY_WORDS = "say what it means (--heads-words, --tails-words, --missing-words)"


class Tally:
    def __init__(self, layout: Layout, reading: Reading, words: Words, delimiter: str) -> None:
        self.layout, self.reading, self.words = layout, reading, words
        self.notes: list[str] = []
        self.doubts: list[str] = []
        self.counts = np.zeros((max(MAX_COINS, len(layout.columns)) + 1, len(Kind)))
        self.has_unticked_rows = False  # with a label, and a blank for every coin
        self._delimiter = delimiter
        self._letters: dict[Kind, str] = {}  # where each first stands

    def kinds(self, cells: Cells) -> NDArray[np.uint8]:
        return np.array(list(map(self.words.kind, cells.texts)), np.uint8).take(cells.codes)

    def add(
        self, batch: Batch, cells: Cells, kinds: NDArray[np.uint8], coins: NDArray[np.intp]
    ) -> None:
        """Count a batch. `coins` numbers each cell's coin, by column or by row."""
        slots = (coins * len(Kind) + kinds).ravel()
        counts = np.bincount(slots, minlength=self.counts.size).reshape(self.counts.shape)
        if counts[:, Kind.BAD].any():
            raise self._unknown_word(batch, cells, kinds)
        for kind in (Kind.T, Kind.F, Kind.N):
            if kind not in self._letters and counts[:, kind].any():
                self._letters[kind] = self._cell(batch, cells, *_first(kinds == kind))
        if "weight" in self.layout.roles:
            weights = np.broadcast_to(self._weights(batch, kinds), kinds.shape).ravel()
            counts = np.bincount(slots, weights, self.counts.size).reshape(self.counts.shape)
        self.counts += counts

    def _cell(self, batch: Batch, cells: Cells, column: int, row: int) -> str:
        place = self.layout.header.place(batch.numbers[row], self.layout.columns[column])
        return f"{place}: {quoted(cells.at(column, row))}"

    def _unknown_word(self, batch: Batch, cells: Cells, kinds: NDArray[np.uint8]) -> TableError:
        column, row = _first(kinds == Kind.BAD)
        header, hint = self.layout.header, _SAY_WORDS
        if self.layout.shape == "wide" and len(header.names) > 1:
            if 2 * np.sum(kinds[column] == Kind.BAD) > np.sum(kinds[column] != Kind.BLANK):
                hint += ", or choose other columns (--columns; or --coin, --outcome)"
            elif batch.numbers[row] == header.row + 1 and (kinds[:, row] == Kind.BAD).all():
                hint += f", or if row {header.row + 2} is the header, say so (--header-row)"
            else:
                hint += ", or leave out its row (--skip-rows) or column (--columns)"
        cell = self._cell(batch, cells, column, row)
        return TableError(f"{cell} is not {self.words.expected}; {hint}")

    def _weights(self, batch: Batch, kinds: NDArray[np.uint8]) -> NDArray[np.float64]:
        index = self.layout.roles["weight"]
        cells = batch.cells([index])
        reader, codes = CountReader(cells.texts, self._delimiter), cells.codes[0]
        values = np.zeros(len(cells.texts))
        needed = (kinds != Kind.BLANK).any(axis=0)
        for code, text in enumerate(cells.texts):
            try:
                values[code] = min(reader.read(text), 2 * MAX_TOSSES)
            except ValueError as error:
                if (rows := needed & (codes == code)).any():
                    place = self.layout.header.place(batch.numbers[int(rows.argmax())], index)
                    raise TableError(f"{place}: {quoted(text)} {error}") from None
        return np.asarray(values.take(codes))

    def coins(self, names: Sequence[str]) -> list[Coin]:
        counts = self.counts[: len(names)]
        t_is_true = self._t_is_true(counts > 0)
        heads = counts[:, [Kind.HEADS, Kind.H, Kind.TRUE, Kind.YES]].sum(axis=1)
        tails = counts[:, [Kind.TAILS, Kind.FALSE, Kind.F, Kind.N]].sum(axis=1)
        heads += counts[:, Kind.T] * t_is_true
        tails += counts[:, Kind.T] * ~t_is_true
        missing, blank = counts[:, Kind.MISSING], counts[:, Kind.BLANK]
        if self.reading.blank == "tails":
            tails += blank
        else:
            missing = missing + blank
        has_blanks = (blank > 0) | self.has_unticked_rows
        ticked = np.flatnonzero((heads > 0) & (tails == 0) & has_blanks).tolist()
        if ticked and not self.reading.blank:
            self.doubts.append(
                f"There are blanks and no tails for {some([quoted(names[i]) for i in ticked])}, "
                "as with ticked boxes; say whether a blank is tails or missing (--blank)."
            )
        rows = zip(names, heads, heads + tails, missing, strict=True)
        return [Coin(name, *map(int, numbers)) for name, *numbers in rows]

    def _t_is_true(self, has: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """T is tails beside H, and true beside TRUE, FALSE or F. A coin's own words come first."""
        sides = has[:, Kind.H]
        logic = has[:, [Kind.TRUE, Kind.FALSE, Kind.F]].any(axis=1) & ~sides
        alone = has[:, Kind.T] & ~sides & ~logic
        only_logic = has[:, Kind.F].any() and not sides.any()
        unsettled = {
            Kind.F: (has[:, Kind.F] & sides).any() or not has[:, [Kind.T, Kind.TRUE]].any(),
            Kind.N: not has[:, Kind.YES].any(),
            Kind.T: alone.any()
            and not only_logic
            and (has[:, Kind.F].any() or (logic.any() and not sides.any())),
        }
        for kind, is_open in unsettled.items():
            if is_open and has[:, kind].any():
                raise TableError(f"{self._letters[kind]} has no sure meaning here; {_SAY_WORDS}")
        is_true = np.asarray(has[:, Kind.T] & (logic | only_logic))
        if is_true.any():
            self.notes.append("Beside true or false, T was read as true, which is heads.")
        return is_true


def _first(cells: NDArray[np.bool_]) -> tuple[int, int]:
    """Return the column and row of the first such cell, reading row by row."""
    row = int(cells.any(axis=0).argmax())
    return int(cells[:, row].argmax()), row
