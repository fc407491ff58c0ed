"""Finding the header under any title rows, and the rows under it that are no data."""

import itertools
import re
import sys
from collections.abc import Sequence

from replicability_app.data.reading import NONE, Reading, listed
from replicability_app.data.tables.counts import TableError, quoted
from replicability_app.data.tables.sheets import HEAD_ROWS, POSITION, Head, Header, extent
from replicability_app.data.tables.values import PLAIN, Words, is_number
from replicability_core.names import name_key, tidy

_ROWS = re.compile(r"([1-9]\d{0,9})(?: ?(-) ?(\d{0,10}))?", re.ASCII)


def named_row(head: Head, reading: Reading) -> int | None:
    """Find a header by the names in it: those given, or else the standard ones."""
    given = [reading.coin, reading.outcome, reading.heads, reading.tosses, reading.tails]
    given += listed(reading.columns)
    wanted = {name_key(name) for name in given if not POSITION.fullmatch(name)} - {"", NONE}
    options = [wanted] if wanted else [{"coin", "heads"}, {"coin", "outcome"}]
    for number, row in itertools.islice(head.items(), HEAD_ROWS):
        if wanted or PLAIN.share(row) < 1:
            keys = set(map(name_key, row))
            if any(names <= keys for names in options):
                return number
    return None


def find_header(head: Head, reading: Reading, words: Words) -> Header:
    if not head:
        raise TableError("the file is empty")
    if reading.header_row:
        text = reading.header_row.strip()
        if (row := int(text[:20]) - 1 if text.isdecimal() else -1) not in head:
            raise TableError(
                f"the header (--header-row) must be a filled row from {min(head) + 1} to "
                f"{max(head) + 1}, got {quoted(text)}"
            )
    elif (named := named_row(head, reading)) is not None:
        row = named
    else:
        row = _lowest_level(head, _likeliest(dict(list(head.items())[:HEAD_ROWS]), words))
    names = list(map(tidy, head[row][: extent(head[row])]))
    given = reading.skip_rows.strip()
    return Header(row, names, _ranges(given) if given else _subheaders(head, row))


def _ranges(text: str) -> list[range]:
    ranges: list[range] = []
    for item in [] if text.lower() == NONE else listed(text):
        rows = range(0)
        if match := _ROWS.fullmatch(item.strip()):
            last = int(match[3] or sys.maxsize) if match[2] else int(match[1])
            rows = range(int(match[1]) - 1, last)
        if not rows or len(ranges) == 100:
            raise TableError(
                "the rows to leave out (--skip-rows) must be at most 100 numbers or ranges, as in "
                f"2,3,90-95, got {quoted(item)}"
            )
        ranges.append(rows)
    return ranges


def _subheaders(head: Head, row: int) -> list[range]:
    """Qualtrics ends its header with a row of import ids, and SurveyMonkey with "Response"."""
    below = [number for number in head if number > row][:2]
    for number in below:
        cells = list(map(name_key, head[number]))
        if cells[0].startswith('{"importid"') or (
            number == below[0]
            and "response" in cells
            and (not cells[0] or set(cells) <= {"", "response", "open-ended response"})
        ):
            return [range(row + 1, number + 1)]
    return []


def _lowest_level(head: Head, row: int) -> int:
    """Over a pivot table, pandas writes the values' name, the columns, and the index's name."""
    top, columns, index = (head.get(row + i, []) for i in range(3))
    is_pivot = not top[0] and len(set(top[1:])) == 1 and extent(columns) == extent(top)
    return row + 1 if is_pivot and extent(index) == 1 and not PLAIN.share(columns[1:]) else row


def _first_tosses(head: Head, words: Words) -> int | None:
    shares = [*map(words.share, head.values()), 1.0]
    # Half is enough only if the next row agrees: "Period,1" is a title, and "0,H" a toss.
    tosses = (n for i, n in enumerate(head) if shares[i] > 0.5 or min(shares[i : i + 2]) >= 0.5)
    return next(tosses, None)


def _likeliest(head: Head, words: Words) -> int:
    """Choose among the rows above the first tosses.

    A row counts as a title only if it is narrower than the header, wider than the data, a
    comment, or set off by an empty row. Otherwise a first row of bad cells could pass as names.
    """
    numbers = [n for n, row in head.items() if all(map(is_number, row[: extent(row)]))]
    counts = next((n for n in numbers if n + 1 in numbers), None)
    # Columns may well be named x and y, so the rarer words for tosses come last.
    guesses = _first_tosses(head, PLAIN), counts, _first_tosses(head, words)
    first_data = next((number for number in guesses if number is not None), None)
    above = [number for number in head if first_data is None or number < first_data]
    if not above:
        return next(iter(head))
    if first_data is not None:
        width = max(extent(row) for number, row in head.items() if number >= first_data)
        if any(extent(head[n]) == width and not PLAIN.share(head[n]) for n in above):
            above = [number for number in above if extent(head[number]) <= width]
    above = [n for n in above if not head[n][0].startswith("# ")] or above
    widths = {number: _width(head[number], head.get(number + 1, [])) for number in above}
    most = max(widths.values())
    first, *later = (n for n in above if widths[n] == most and widths.get(n - 1) != most)
    later = [
        n for n in later if n - 1 not in head or not (PLAIN.share(head[n]) or is_number(head[n][0]))
    ]
    return later[-1] if later and first_data is not None else first


def _width(row: Sequence[str], below: Sequence[str]) -> int:
    """Count a row's names, and the empty cells that a header has over an index."""
    filled = [bool(cell.strip()) for cell in row]
    over_index = sum(filled) > 1 or any(map(is_number, below[:1]))
    return sum(filled) + (filled.index(True) if over_index else 0)
