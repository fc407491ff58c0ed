"""What the text of one cell means."""

import re
from collections.abc import Iterable
from decimal import Decimal
from enum import IntEnum

from replicability_app.data.tables.counts import name_key


class Outcome(IntEnum):
    TAILS = 0
    HEADS = 1
    MISSING = 2
    BLANK = 3
    BAD = 4


OUTCOME_WORDS = "0/1, H/T, heads/tails, true/false or yes/no"
_WORDS = {
    **dict.fromkeys(["0", "t", "tail", "tails", "false", "no"], Outcome.TAILS),
    **dict.fromkeys(["1", "h", "head", "heads", "true", "yes"], Outcome.HEADS),
    **dict.fromkeys(["na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "none"], Outcome.MISSING),
    "": Outcome.BLANK,
}
_ZERO_OR_ONE = re.compile(r"([01])(?:[.,]0+)?(?:e[-+]?0+)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. '’_])(?:\d{2,3}\1)*\d{3}(?:(?!\1)[.,]0+)?", re.ASCII)
_DECIMAL = re.compile(r"(\d+)(?:[.,](\d*))?(?:e\+?(\d{1,2}))?", re.ASCII)


def outcome(text: str) -> Outcome:
    word = name_key(text)
    number = _ZERO_OR_ONE.fullmatch(word)
    return _WORDS.get(number[1] if number else word, Outcome.BAD)


def _readings(text: str) -> tuple[int | None, int | None, str]:
    """Return a cell as a count with thousands separators, as a plain count, and its separator."""
    word = name_key(text[:60]).removeprefix("+")
    grouped = plain = None
    separator = ""
    if match := _GROUPED.fullmatch(word):
        separator = match[1]
        grouped = int(re.split(r"\D", word.replace(separator, ""))[0])
    if match := _DECIMAL.fullmatch(word):
        whole, fraction, exponent = match[1], match[2] or "", int(match[3] or 0)
        value = Decimal(f"{whole}.{fraction}0e{exponent}")
        shortened = 0 < len(fraction) < exponent  # 1.23E+07: a spreadsheet dropped digits
        plain = int(value) if value == int(value) and not shortened else None
    return grouped, plain, separator


class CountReader:
    """Reads whole numbers, and lets the other counts of a file say what "1.000" means."""

    def __init__(self, cells: Iterable[str], delimiter: str) -> None:
        # A file with commas between its cells has decimal points, not points between thousands.
        self._thousands = {","} if delimiter != ";" else set()
        for grouped, plain, separator in map(_readings, cells):
            if grouped is not None and plain is None and (separator, delimiter) != (".", ","):
                self._thousands.add(separator)

    def read(self, text: str) -> int:
        """Return the count, or raise ValueError with what is wrong."""
        grouped, plain, separator = _readings(text)
        if grouped is None:
            if plain is None:
                raise ValueError("is not a whole number of 0 or more, written out in full")
            return plain
        if separator in self._thousands or text.count(separator) > 1:
            return grouped
        raise ValueError(
            f'is ambiguous, as "{separator}" may mark decimals or thousands; write {grouped} '
            "with no separator if that is meant"
        )
