"""Finding the header under any title rows, and with it the shape of the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from replicability_app.data.tables.counts import TableError, name_key, quoted, tidy
from replicability_app.data.tables.sheets import extent
from replicability_app.data.tables.values import Outcome, outcome

Head = Mapping[int, list[str]]
COUNT_COLUMNS = ("coin", "heads", "tosses")


@dataclass(frozen=True)
class Header:
    shape: Literal["wide", "long", "counts"]
    row: int
    names: Sequence[str]
    used: Sequence[int]

    def place(self, offset: int, column: int) -> str:
        """Name the cell that lies `offset` rows into the data."""
        name = f" ({quoted(self.names[column])})" if self.names[column] else ""
        return f"row {self.row + 2 + offset}, column {column + 1}{name}"


def toss_share(row: Sequence[str]) -> float:
    """Return the share of a row's first filled cells that read as tosses, missing or not."""
    outcomes = [o for o in map(outcome, row[:40]) if o != Outcome.BLANK]
    return sum(o != Outcome.BAD for o in outcomes) / max(len(outcomes), 1)


def named_header(head: Head, columns: tuple[str, str] | None) -> Header | None:
    """Find a header by the names in it: those given, or else the standard ones."""
    options: list[tuple[Literal["long", "counts"], Sequence[str]]] = (
        [("long", columns)]
        if columns
        else [("counts", COUNT_COLUMNS), ("long", ("coin", "outcome"))]
    )
    for number, row in head.items():
        if toss_share(row) == 1 and not columns:
            continue
        keys = list(map(name_key, row))
        for shape, wanted in options:
            counts = [keys.count(name_key(name)) for name in wanted]
            if min(counts) and max(counts) > 1:
                twice = quoted(wanted[counts.index(max(counts))])
                raise TableError(f"row {number + 1}: more than one column is named {twice}")
            if min(counts):
                return Header(shape, number, _names(row), [keys.index(name_key(n)) for n in wanted])
    return None


def find_header(head: Head, columns: tuple[str, str] | None) -> Header:
    if not head:
        raise TableError("the file is empty")
    if header := named_header(head, columns):
        return header
    number = _likeliest(head)
    names = _names(head[number])
    keys = set(map(name_key, names))
    if columns:
        absent = next(name for name in columns if name_key(name) not in keys)
        found = ", ".join(map(quoted, names[:8])) + ", ..." * (len(names) > 8)
        raise TableError(f"no column is named {quoted(absent)}; row {number + 1} has {found}")
    if len(absent_counts := [name for name in COUNT_COLUMNS if name not in keys]) == 1:
        raise TableError(
            f"row {number + 1}: counts need the columns coin, heads and tosses; "
            f'"{absent_counts[0]}" is missing'
        )
    if toss_share(names) == 1 and all(outcome(name) != Outcome.BAD for name in names):
        raise TableError(
            f"row {number + 1} holds tosses, not names; add a header row that names each coin"
        )
    return Header("wide", number, names, range(len(names)))


def _names(row: list[str]) -> list[str]:
    return list(map(tidy, row[: extent(row)]))


def _likeliest(head: Head) -> int:
    """Choose among the rows above the first tosses.

    A row counts as a title only if it is narrower than the header, wider than the data, a
    comment, or set off by an empty row. Otherwise a first row of bad cells could pass as names.
    """
    shares = [*map(toss_share, head.values()), 1.0]
    # Half is enough only if the next row agrees: "Period,1" is a title, and "0,H" a toss.
    tosses = (n for i, n in enumerate(head) if shares[i] > 0.5 or min(shares[i : i + 2]) >= 0.5)
    first_data = next(tosses, None)
    above = [number for number in head if first_data is None or number < first_data]
    if not above:
        return next(iter(head))
    if first_data is not None:
        width = max(extent(row) for number, row in head.items() if number >= first_data)
        above = [number for number in above if extent(head[number]) <= width] or above
        above = [n for n in above if not head[n][0].startswith("# ")] or above
    filled = {number: sum(bool(cell.strip()) for cell in head[number]) for number in above}
    most = max(filled.values())
    starts = [n for n in above if filled[n] == most and filled.get(n - 1) != most]
    return starts[0 if first_data is None else -1]
