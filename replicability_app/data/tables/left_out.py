"""The columns that are not counted, watched to the end of the file. A log that is sorted by model
shows its second model only there, and a gradebook its average."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from replicability_app.data.reading import NONE, Reading
from replicability_app.data.tables.columns import Sample
from replicability_app.data.tables.counts import MAX_COINS, Doubt, quoted, some
from replicability_app.data.tables.layout import Layout
from replicability_app.data.tables.sheets import Batch
from replicability_app.data.tables.values import TOTAL, is_summary
from replicability_core.names import name_key

_LABEL_COLUMNS, _WATCHED_COLUMNS = 3, 100
_FEW_ROWS = 3  # any more of one kind are not unlike the others
_MAX_SUMMARIES = 1000
_NO_DIGIT = re.compile(r"^[^\d\n]*$", re.MULTILINE)


class LeftOut:
    def __init__(self, layout: Layout, sample: Sample, reading: Reading) -> None:
        self._layout, self._reading, self.rows = layout, reading, 0
        self.columns = {index: sample.columns[index] for index in layout.left_out}
        self._watched = [] if layout.chosen else layout.left_out[:_WATCHED_COLUMNS]
        self._watched += [
            i for i, c in self.columns.items() if layout.chosen and c.named_like_amount
        ]
        self.columns |= {i: replace(self.columns[i], cells=Counter()) for i in self._watched}
        labels = [layout.roles["coin"]] if "coin" in layout.roles else []
        labels += [index for index, column in self.columns.items() if not column.is_remark]
        # A row that names its coin and one outcome is a toss, whatever else it says.
        is_exempt = layout.shape == "long" or reading.skip_rows.lower() == NONE
        self._labels = [] if is_exempt else labels[:_LABEL_COLUMNS]
        self._summaries: dict[int, str] = {}  # each row's label
        self._unlike: defaultdict[tuple[int, str], dict[int, str]] = defaultdict(dict)

    def add(self, batch: Batch, used: NDArray[np.bool_]) -> list[int]:
        """Look at the rows in use, and return where in the batch the summaries are."""
        growing = [index for index in self._watched if len(self.columns[index].cells) <= MAX_COINS]
        cells = {index: batch.cells([index]) for index in {*self._labels, *growing}}
        plain, is_wide = used.copy(), self._layout.shape == "wide"

        def labelled(index: int, texts: set[str], most: int) -> dict[int, str]:
            rows = np.flatnonzero(plain & cells[index].among(texts))[:most]
            return {batch.numbers[row]: cells[index].at(0, row) for row in rows}

        for index in self._labels:
            texts = cells[index].texts
            words = set(_NO_DIGIT.findall("\n".join(texts)) if is_wide else texts)
            self._summaries |= labelled(index, totals := set(filter(is_summary, words)), len(used))
            plain &= ~cells[index].among(totals)
            if not self._reading.skip_rows:
                blanks = {word for word in words if not word.strip()}
                self._unlike[index, "blank"] |= labelled(index, blanks, 100)
                if is_wide and index == self._labels[0]:
                    self._unlike[index, "no digit"] |= labelled(index, words, _FEW_ROWS + 1)
        for index in growing:
            counts = np.bincount(cells[index].codes[0][plain])
            for code in np.flatnonzero(counts)[: 2 * MAX_COINS].tolist():
                self.columns[index].cells[cells[index].texts[code].strip()] += int(counts[code])
        self.rows += int(np.count_nonzero(plain))
        if len(self._summaries) > _MAX_SUMMARIES:
            self.question_rows(list(self._summaries), 0, [])
        return list(np.flatnonzero(used & ~plain).tolist())

    def question_rows(self, unlike: Sequence[int], coins: int, notes: list[str]) -> None:
        """Ask about these rows, and the summaries that are no totals. Ask too about the few rows
        whose label is blank where the others have one, or a word where they have a number or a
        date. In a table of counts, each of the `coins` may have such a row."""
        rows = {row: self._summaries.get(row, "") for row in unlike}
        rows |= {
            n: text for n, text in self._summaries.items() if not TOTAL.fullmatch(name_key(text))
        }
        few = _FEW_ROWS if self._layout.shape == "wide" else coins * (self.rows > coins)
        for found in self._unlike.values():
            rows = found | rows if len(found) <= min(few, 99, self.rows / 3) else rows
        if rows:
            named = [f"row {n + 1}{f' ({quoted(rows[n])})' * bool(rows[n])}" for n in sorted(rows)]
            raise Doubt(
                f"{some(named)} may be no data, being unlike the other rows",
                "say which rows to leave out, or none (--skip-rows)",
                {"skip_rows": self._layout.header.skipping(rows)},
                {"skip_rows": self._layout.header.skipping([]) or NONE},
            )
        if self._summaries:
            notes.append(f"Left out, as totals: {some([f'row {n + 1}' for n in self._summaries])}.")
