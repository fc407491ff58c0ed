"""What the first rows suggest of each column, and where they allow two readings."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from replicability_app.data.reading import Reading
from replicability_app.data.tables.counts import TableError, name_key, quoted
from replicability_app.data.tables.sheets import Head, Header
from replicability_app.data.tables.values import PLAIN, CountReader, Kind, Words, is_number

LABEL = re.compile(
    r"|#|id|.*[ _.]id|index|level_0|unnamed: 0|\.\.\.1|n[or]\.|nr|number|date|time|timestamp"
    r"|remarks?|comments?|notes?|(toss|flip|trial|round|row)[ _]?(#|n[or]\.?|number|id)?"
)
_WEIGHT = re.compile(r"(.*[ _.])?(counts?|freq|frequency)|n|weights?|wt|cases|anzahl")
_NUMBERED_TOSS = re.compile(r"(toss|flip|trial)[ _#.]*\d+")
_SIDES = ({"h", "t"}, {"yes", "no"}, {"y", "n"}, {"true", "false"}, {"head", "tail"})
_FEW = 3  # distinct words: two outcomes, and one for a missing toss


@dataclass(frozen=True)
class Sample:
    """The first rows of data, by column."""

    header: Header
    keys: list[str]
    numbers: list[int]
    cells: list[list[str]]
    words: Words

    @classmethod
    def of(cls, head: Head, header: Header, words: Words) -> Self:
        rows = {n: row for n, row in head.items() if n > header.row and not header.skips(n)}
        cells = [
            [row[i].strip() if i < len(row) else "" for row in rows.values()]
            for i in range(len(header.names))
        ]
        return cls(header, list(map(name_key, header.names)), list(rows), cells, words)

    def filled(self, index: int) -> list[str]:
        """Return the cells of a column that are neither blank nor missing."""
        cells = self.cells[index]
        absent = {c for c in set(cells) if self.words.kind(c) in (Kind.BLANK, Kind.MISSING)}
        return [cell for cell in cells if cell not in absent]

    def unknown(self, index: int) -> list[str]:
        bad = {cell for cell in set(self.cells[index]) if self.words.kind(cell) == Kind.BAD}
        return [cell for cell in self.cells[index] if cell in bad] if bad else []

    def whole_numbers(self, index: int) -> list[int]:
        """Return a column's counts, if it holds hardly anything else."""
        cells, numbers = self.filled(index), []
        reader = CountReader(cells, "")
        for cell in cells:
            try:
                numbers.append(reader.read(cell))
            except ValueError:
                continue
        return numbers if len(numbers) >= 0.75 * len(cells) else []

    def is_label(self, index: int) -> bool:
        return bool(LABEL.fullmatch(self.keys[index]))


def _count_up(numbers: Sequence[int]) -> bool:
    return all(after == before + 1 for before, after in itertools.pairwise(numbers))


def toss_columns(sample: Sample, free: Sequence[int]) -> list[int]:
    """Keep every column that might hold tosses, so that a slip in one is an error at its cell."""
    kept = [index for index in free if not _holds_no_tosses(sample, index)]
    return kept if any(sample.keys[index] for index in kept) else sorted({*kept, *free[-1:]})


def _holds_no_tosses(sample: Sample, index: int) -> bool:
    unknown, is_label = sample.unknown(index), sample.is_label(index)
    if not (unknown or is_label):
        return False
    filled, numbers = sample.filled(index), sample.whole_numbers(index)
    if numbers and numbers[0] in (0, 1) and _count_up(numbers) and (is_label or len(numbers) > 4):
        return True
    if 2 * len(unknown) > len(filled) and is_label:
        return True
    if len(distinct := set(unknown)) > _FEW:
        return 2 * len(unknown) > len(filled)
    if not unknown or len(unknown) < len(filled) or len(sample.numbers) == 1:
        return False
    # A few words that repeat may be outcomes in another language. Dates and long numbers are not.
    return len(distinct) == len(unknown) or all(re.search(r"\d.*\d.*\d", c) for c in distinct)


def has_numbered_tosses(sample: Sample) -> bool:
    return sum(bool(_NUMBERED_TOSS.fullmatch(key)) for key in sample.keys) > 1


def refuse_tosses_as_names(sample: Sample) -> None:
    names, words = sample.header.names, sample.words
    first = [column[0] for column in sample.cells if column]
    words = PLAIN if PLAIN.share(first) == 1 else words
    if all(words.kind(name) != Kind.BAD for name in names):
        raise TableError(
            f"row {sample.header.row + 1} holds tosses, not names; add a header row that names "
            "each coin, or confirm this one (--header-row)"
        )


def refuse_other_readings(
    sample: Sample, columns: Sequence[int], left_out: Sequence[int], reading: Reading
) -> None:
    """Refuse to take these columns for coins, where the table may well mean something else."""
    header, keys = sample.header, {sample.keys[index] for index in columns} - {""}
    place = f"row {header.row + 1}"
    if {"heads", "tails"} <= keys or (keys in _SIDES and left_out):
        raise TableError(
            f"{place}: heads and tails have a column each; for one coin, choose its column of "
            "heads (--columns) and say that a blank is tails (--blank)"
        )
    if reading.shape:
        return
    counts = [
        index
        for index in range(len(sample.keys))
        if 2 * len(sample.unknown(index)) > len(sample.numbers)
        and sample.whole_numbers(index)
        and not sample.is_label(index)
    ]
    if len(counts) > 1 and all(index in counts for index in columns):
        raise TableError(
            f"{place}: {header.column(counts[-2])} and {header.column(counts[-1])} hold numbers, "
            "not tosses; if they are counts, say which column is which (--coin, --heads, --tosses)"
        )
    if any(map(sample.unknown, columns)):
        return  # the error at that cell says more
    for index in left_out:
        cells, key = sample.filled(index), sample.keys[index]
        has_names = not all(map(is_number, cells)) and not (key and sample.is_label(index))
        numbered = all(_NUMBERED_TOSS.fullmatch(k) or (has_names and k.isdecimal()) for k in keys)
        if len(keys) > 1 and (key == "coin" or (index == 0 and numbered and (key or has_names))):
            raise TableError(
                f"{place}: the table may have a row per coin, or a column per coin; "
                "say which (--shape)"
            )
        groups = len(set(cells)) < len(cells) and not sample.is_label(index)
        if len(keys) == 1 and (key == "coin" or groups) and not _WEIGHT.fullmatch(key):
            raise TableError(
                f"{place}: {header.column(index)} may name each row's coin; choose it and the "
                "outcomes (--coin, --outcome), or the tosses alone as one coin (--columns)"
            )


def refuse_weights(sample: Sample, used: Sequence[int], left_out: Sequence[int]) -> None:
    """Refuse to count each row once, where a column may say how often it occurred."""
    for index in left_out:
        numbers = [] if sample.is_label(index) else sample.whole_numbers(index)
        if set(numbers) <= {1} or (len(numbers) > 2 and _count_up(numbers)):
            continue
        others = [other for other in left_out if other != index]
        if _WEIGHT.fullmatch(sample.keys[index]) or _is_tabulated(sample, used, others):
            raise TableError(
                f"row {sample.header.row + 1}: with {quoted(sample.header.names[index])}, these "
                "rows look like counts, not single tosses; choose it as the weight, or choose "
                "none (--weight); or, if it counts heads, name the columns "
                "(--coin, --heads, --tosses)"
            )


def _is_tabulated(sample: Sample, used: Sequence[int], others: Sequence[int]) -> bool:
    """Whether no case occurs twice, and most occur with both outcomes, as in a frequency table."""
    groups = [i for i in others if 2 * len(set(sample.cells[i])) <= len(sample.numbers)]
    cases = list(zip(*(sample.cells[index] for index in (*groups, *used)), strict=True))
    outcomes = set(sample.filled(used[-1]))
    sizes = Counter(case[:-1] for case in cases if case[-1] in outcomes).values()
    return len(set(cases)) == len(cases) and 2 * sum(n for n in sizes if n > 1) >= len(cases)
