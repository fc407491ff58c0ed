"""Counting tosses by coin and kind of word, and settling at the end what the letters mean."""

import itertools
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from replicability_app.data.reading import Reading, joined, listed
from replicability_app.data.tables.counts import MAX_COINS, Coin, Doubt, TableError, quoted, some
from replicability_app.data.tables.layout import Layout
from replicability_app.data.tables.sheets import Batch, Cells
from replicability_app.data.tables.values import CountReader, Kind, Words, is_number
from replicability_core.coins import MAX_TOSSES

NOBODY = MAX_COINS  # the coin of rows that are no toss
_FEW = 5  # unknown words that may all mean a missing toss
_NO_OUTCOME = [Kind.MISSING, Kind.BLANK, Kind.BAD]
_SAY_WORDS = "say what it means (--heads-words, --tails-words, --missing-words)"


def are_filled(kinds: NDArray[np.uint8]) -> NDArray[np.bool_]:
    return np.asarray((kinds != Kind.BLANK.value) & (kinds != Kind.MISSING.value))


class Tally:
    def __init__(self, layout: Layout, reading: Reading, words: Words, delimiter: str) -> None:
        self.layout, self.reading, self.words = layout, reading, words
        self.notes: list[str] = []
        self.doubts: list[str] = []
        self.counts = np.zeros((NOBODY + 1, len(Kind)))
        self.filled = np.zeros(len(layout.columns), bool)  # whether each column says anything
        self.has_unticked_rows = False  # with a label, and a blank for every coin
        self._delimiter = delimiter
        self._first: dict[Kind, str] = {}  # where each unclear kind of word first stands
        self._unknown: dict[str, set[int]] = {}  # the first unknown words, with their columns
        self._unknown_rows: list[int] = []
        self._unsure = ""

    def kinds(self, cells: Cells) -> NDArray[np.uint8]:
        return np.array(list(map(self.words.kind, cells.texts)), np.uint8).take(cells.codes)

    def add(
        self, batch: Batch, cells: Cells, kinds: NDArray[np.uint8], coins: NDArray[np.intp]
    ) -> None:
        """Count a batch. `coins` numbers each cell's coin, by column or by row."""
        if self.layout.shape == "counts":
            self._add_counts(batch, kinds, coins)
            return
        slots = (coins * len(Kind) + kinds).ravel()
        counts = np.bincount(slots, minlength=self.counts.size).reshape(self.counts.shape)
        for kind in (Kind.BAD, Kind.T, Kind.F, Kind.N):
            if kind not in self._first and counts[:, kind].any():
                row, column = np.argwhere((kinds == kind).T)[0].tolist()
                place = self.layout.header.place(batch.numbers[row], self.layout.columns[column])
                self._first[kind] = f"{place}: {quoted(cells.at(column, row))}"
        if counts[:, Kind.BAD].any():
            self._note_unknown(batch, cells, kinds == Kind.BAD)
        if not self.filled.all():
            self.filled |= are_filled(kinds).any(axis=1)
        if "weight" in self.layout.roles:
            needed = (kinds != Kind.BLANK).any(axis=0)
            weights = self._numbers(batch, [self.layout.roles["weight"]], needed)
            weights = np.broadcast_to(weights, kinds.shape).ravel()
            counts = np.bincount(slots, weights, self.counts.size).reshape(self.counts.shape)
        self.counts += counts

    def _add_counts(self, batch: Batch, kinds: NDArray[np.uint8], coins: NDArray[np.intp]) -> None:
        """A row whose two counts are both missing, as on a quiet day, adds nothing."""
        needed = np.asarray(are_filled(kinds).any(axis=0))
        heads, rest = self._numbers(batch, self.layout.columns, needed) * needed
        tails = rest if "tails" in self.layout.roles else rest - heads
        if tails[row := int(tails.argmin())] < 0:
            why = f"{heads[row]:,.0f} heads are more than the {rest[row]:,.0f} tosses"
            raise self.layout.header.error(batch.numbers[row], self.layout.columns[0], why)
        for kind, amounts in [(Kind.HEADS, heads), (Kind.TAILS, tails)]:
            self.counts[:, kind] += np.bincount(coins, amounts, len(self.counts))

    def _numbers(
        self, batch: Batch, columns: Sequence[int], needed: NDArray[np.bool_]
    ) -> NDArray[np.float64]:
        cells = batch.cells(columns)
        reader, values = CountReader(cells.texts, self._delimiter), np.zeros(len(cells.texts))
        for code in np.unique(cells.codes[:, needed]).tolist():
            try:
                values[code] = min(reader.read(cells.texts[code]), 2 * MAX_TOSSES)
            except ValueError as error:
                row, column = np.argwhere(((cells.codes == code) & needed).T)[0].tolist()
                why = f"{quoted(cells.texts[code])} {error}"
                raise self.layout.header.error(batch.numbers[row], columns[column], why) from None
        return np.asarray(values.take(cells.codes))

    @property
    def taken(self) -> list[int]:
        return list(itertools.compress(self.layout.columns, self.filled))

    def _note_unknown(self, batch: Batch, cells: Cells, unknown: NDArray[np.bool_]) -> None:
        self._unknown_rows += [batch.numbers[n] for n in np.flatnonzero(unknown.any(axis=0))[:2]]
        for column in np.flatnonzero(unknown.any(axis=1)).tolist():
            for code in np.unique(cells.codes[column][unknown[column]])[: _FEW + 1].tolist():
                word = cells.texts[code].strip()
                self._unknown.setdefault(word, set()).add(self.layout.columns[column])

    def question_words(self) -> None:
        """Ask what the unknown words mean, or whether their rows or columns are meant at all."""
        header, words, rows = self.layout.header, sorted(self._unknown), self._unknown_rows
        if not words:
            if self._unsure:
                raise TableError(f"{self._unsure} has no sure meaning here; {_SAY_WORDS}")
            return

        def without(words: Iterable[str]) -> dict[str, str]:
            unclear = set().union(*(self._unknown[word] for word in words))
            return {"columns": header.references(i for i in self.taken if i not in unclear) or ","}

        numbers = [word for word in words if is_number(word) and word[0] != "-"]
        missing = joined([*listed(self.reading.missing_words), *words])
        is_alone = not np.delete(self.counts, _NO_OUTCOME, axis=1).any()
        if len(words) == 2 and is_alone:
            pairs = [words[::-1]] if words[0][0].isdigit() else [words, words[::-1]]  # scores sort
            answers = [{"heads_words": joined([a]), "tails_words": joined([b])} for a, b in pairs]
        elif numbers:
            answers = [without(numbers)]
        else:
            answers = [*[{"missing_words": missing}] * (len(words) <= _FEW), without(words)]
        if rows == [header.row + 1] and len(words) == len(header.names) > 1:
            answers.insert(0, {"header_row": str(header.row + 2)})
        if len(words) == 1 and numbers:  # a code for a missing toss, or a 2 beside the 1
            answers += [
                {"missing_words": missing},
                {"heads_words": "1", "tails_words": joined(words)},
            ]
        elif len(words) == 1 and is_alone:  # a tick
            answers.insert(0, {"heads_words": joined(words), "blank": "tails"})
        if len(rows) == 1:
            answers.append({"skip_rows": header.skipping(rows)})
        raise Doubt(
            f"{self._first[Kind.BAD]} is not {self.words.expected}",
            f"{_SAY_WORDS}, or leave out its row (--skip-rows) or column (--columns)",
            *answers,
        )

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
        unsure = (kind for kind, is_open in unsettled.items() if is_open and has[:, kind].any())
        self._unsure = next((self._first[kind] for kind in unsure), "")
        is_true = np.asarray(has[:, Kind.T] & (logic | only_logic))
        if is_true.any():
            self.notes.append("Beside true or false, T was read as true, which is heads.")
        return is_true
