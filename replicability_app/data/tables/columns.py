"""What one column holds, to judge by its name and its cells."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from replicability_app.data.tables.counts import MAX_COINS
from replicability_app.data.tables.sheets import Head, Header
from replicability_app.data.tables.values import CountReader, Kind, Words, is_number, is_summary
from replicability_core.names import name_key

_ID = re.compile(
    r"|#|id|.*[ _.]id|index|level_0|unnamed: 0|\.\.\.1|n[or]\.|nr|number"
    r"|(toss|flip|trial|attempt|round|row)[ _]?(#|n[or]\.?|number|id)?"
)
_TIME = ("date", "day", "time", "timestamp")
_REMARK = re.compile(r"(.*[ _.])?(remark|comment|note)s?")
_GROUPING = re.compile(
    r"(coin|model|version|class|section|lab|site|sex|gender|split|fold|batch|bucket|segment|seed|ab"
    r"|exposed|i[sn][ _.]control|(i[sn][ _.])?treat(ment|ed)"
    r"|(.*[ _.])?(variant|variation|group|arm|condition|cohort))([ _.]?(id|name))?"
)
_AMOUNT = re.compile(
    r"(.*[ _.])?(counts?|freq|frequency|rate|percent|proportion)|count of .*"
    r"|n|weights?|wt|cases|anzahl|total|tosses|trials|tails|failures"
)
_NUMBERED_TOSS = re.compile(r"(toss|flip|trial)[ _#.]*\d+")
_MONTHS = "january february march april may june july august september october november december"
_DATE = re.compile(
    r"\d{4}([-/.])\d\d?\1\d|\d\d?([-/])\d\d?\2\d\d|\d\d\.\d\d\.\d\d|[012]?\d:[0-5]\d|(\w+,? )?"
    rf"(\d\d?[ -])?({'|'.join(f'{name}|{name[:3]}' for name in _MONTHS.split())})\.?[ -]\d",
    re.IGNORECASE,
)
_MANY = 20  # so many different numbers, or values of an id, are no categories


@dataclass
class Column:
    key: str  # its name, as names are matched
    words: Words
    cells: Counter[str] = field(default_factory=Counter)  # in the order of first appearance

    def __post_init__(self) -> None:
        self.is_remark = bool(_REMARK.fullmatch(self.key))
        self.is_label = bool(_ID.fullmatch(self.key)) or self.key in _TIME or self.is_remark
        self.named_like_grouping = bool(_GROUPING.fullmatch(self.key))
        self.named_like_amount = bool(_AMOUNT.fullmatch(self.key))
        self.named_like_toss = bool(_NUMBERED_TOSS.fullmatch(self.key))

    @cached_property
    def values(self) -> dict[str, int]:
        """How often each text occurs, apart from blanks and the words for a missing value."""
        absent = (Kind.BLANK, Kind.MISSING)
        return {text: n for text, n in self.cells.items() if self.words.kind(text) not in absent}

    @property
    def filled(self) -> int:
        return sum(self.values.values())

    @property
    def unknown(self) -> int:
        return sum(n for text, n in self.values.items() if self.words.kind(text) == Kind.BAD)

    @cached_property
    def numbers(self) -> list[int]:
        """Its values, if they are all whole numbers."""
        try:
            return list(map(CountReader(self.values, "").read, self.values))
        except ValueError:
            return []

    @property
    def counts_up(self) -> bool:
        first = self.numbers[0] if self.numbers else 0
        is_enough = self.filled > (0 if self.is_label else 2 if first > 1 else 4)
        return is_enough and self.numbers == list(range(first, first + self.filled))

    @property
    def may_hold_tosses(self) -> bool:
        """Half of its cells are enough, so that a slip is met as a slip. Tosses may also begin
        far down a column that is empty at first."""
        if not self.values:
            return not self.is_label
        return 2 * self.unknown <= self.filled and not self.counts_up

    @property
    def may_count(self) -> bool:
        """Whether it holds whole numbers above 1, and does not just number the rows."""
        is_id = self.counts_up or (self.is_label and self.key != "number")
        return max(self.numbers, default=0) > 1 and (self.named_like_amount or not is_id)

    @property
    def is_id_or_constant(self) -> bool:
        """Whether its numbers are all the same; or all different, and many or long."""
        enough = _MANY if min(self.numbers, default=0) < 1000 else 4
        return len(self.values) == 1 < self.filled or len(self.values) == self.filled > enough

    @property
    def holds_names(self) -> bool:
        return not all(is_number(text) or _DATE.match(text) for text in self.values)

    def may_group(self, coins: int) -> bool:
        """Whether it holds categories that repeat. An id may come once for each of the `coins`
        that have rows of their own."""
        distinct, has_gaps = len(self.values), self.filled < self.cells.total()
        is_id = self.is_label and not self.named_like_grouping
        if not 2 - has_gaps <= distinct <= (_MANY if is_id else MAX_COINS):
            return False
        repeats = distinct <= 0.75 * self.filled / (coins if is_id or distinct > 9 else 1)
        if self.named_like_grouping:
            return repeats or self.holds_names
        is_aside = self.key in _TIME or self.is_remark or self.named_like_amount
        return repeats and not is_aside and not all(map(_DATE.match, self.values))


class Sample:
    """The first rows of data, by row and by column. The guess is made from these."""

    def __init__(self, head: Head, header: Header, words: Words) -> None:
        width = len(header.names)
        rows = (row for n, row in head.items() if n > header.row and not header.skips(n))
        every = [[cell.strip() for cell in row[:width]] + [""] * (width - len(row)) for row in rows]
        self.rows = [row for row in every if not any(map(is_summary, row[:3]))] or every
        self.columns = [
            Column(name_key(name), words, Counter(row[index] for row in self.rows))
            for index, name in enumerate(header.names)
        ]
