"""What the text of one cell means."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from functools import lru_cache
from string import ascii_lowercase
from typing import Self

from replicability_app.data.reading import Reading, listed
from replicability_app.data.tables.counts import TableError, quoted, some
from replicability_core.names import name_key


class Kind(IntEnum):
    """What a cell says. The letters T, F and N get their meaning from the words around them."""

    TAILS = 0
    HEADS = 1
    MISSING = 2
    BLANK = 3
    BAD = 4
    H = 5
    TRUE = 6
    FALSE = 7
    YES = 8
    T = 9
    F = 10
    N = 11


def _spelled(spellings: Mapping[Kind, str]) -> dict[str, Kind]:
    return {word: kind for kind, words in spellings.items() for word in words.split()}


# What spreadsheets, in several languages, and SPSS, Stata and SAS write in a cell with no value.
_ERRORS = (
    "#n/a #na #nv #n/d #n/b #div/0! #value! #ref! #num! #name? #null! "
    "#error! #spill! #calc! err:502 err:503 err:504 #wert! #bezug! #zahl! #valeur! <missing> ._ "
    + " ".join(f".{letter}" for letter in ascii_lowercase)
)
_NO_TOSS = _spelled({Kind.MISSING: "na n/a n.a. <na> nan null none . " + _ERRORS}) | {
    "": Kind.BLANK
}
_ENGLISH = _spelled(
    {
        Kind.TAILS: "0 tail tails no",
        Kind.HEADS: "1",
        Kind.H: "h head heads",
        Kind.T: "t",
        Kind.TRUE: "true",
        Kind.FALSE: "false",
        Kind.YES: "yes",
    }
)
# Single letters, and what spreadsheets in other languages write for TRUE and FALSE.
_OTHERS = _spelled(
    {
        Kind.YES: "y ja oui sí",
        Kind.HEADS: "pass passed right correct success win won hit",
        Kind.TAILS: "nein non fail failed wrong incorrect failure lose loss lost miss",
        Kind.N: "n",
        Kind.F: "f",
        Kind.TRUE: "wahr vrai verdadero verdadeiro vero waar",
        Kind.FALSE: "falsch faux falso onwaar",
    }
)
TOTAL = re.compile(r"(.* )?(sub-?)?totals?\b.*|((\w+ )?(sum|summe|gesamt)|all|overall)\W*")
_SUMMARY = re.compile(
    rf"{TOTAL.pattern}|((\w+ )?(average|mean|median|possible|maximum)|(answer )?key|out of"
    r"|max\.?( points| score| marks)?)\W*"
)
_WHOLE = re.compile(r"(-?\d+)(?:[.,]0+)?(?:e[-+]?0+)?|[.,]0+", re.ASCII)
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*(e[-+]?\d+)?", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. '’_])(?:\d{2,3}\1)*\d{3}(?:(?!\1)[.,]0+)?", re.ASCII)
_DECIMAL = re.compile(r"(\d+)(?:[.,](\d*))?(?:e\+?(\d{1,2}))?", re.ASCII)


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text.strip()))


def is_summary(label: str) -> bool:
    return bool(_SUMMARY.fullmatch(name_key(label[:60])))


@lru_cache(maxsize=1024)
def _word(text: str) -> str:
    number = _WHOLE.fullmatch(word := name_key(text))
    return (number[1] or "0") if number else word


@dataclass(frozen=True)
class Words:
    """The words for outcomes in one reading."""

    kinds: Mapping[str, Kind]
    expected: str = "0/1, H/T, heads/tails, true/false or yes/no"

    @classmethod
    def of(cls, reading: Reading) -> Self:
        """Words given for heads or tails replace all the usual ones, which they may contradict."""
        given: dict[str, Kind] = {}
        for kind, text in [
            (Kind.HEADS, reading.heads_words),
            (Kind.TAILS, reading.tails_words),
            (Kind.MISSING, reading.missing_words),
        ]:
            for word in listed(text):
                if given.setdefault(_word(word), kind) != kind:
                    raise TableError(f"the word {quoted(word)} is given two meanings")
        if own := [quoted(word) for word, kind in given.items() if kind != Kind.MISSING]:
            return cls(_NO_TOSS | given, f"among the words given, {some(own)}")
        return cls(_NO_TOSS | _ENGLISH | _OTHERS | given)

    def kind(self, text: str) -> Kind:
        return self.kinds.get(_word(text[:1000]), Kind.BAD)

    def share(self, row: Sequence[str]) -> float:
        """Return the share of a row's first filled cells that read as tosses, missing or not."""
        kinds = [kind for kind in map(self.kind, row[:40]) if kind != Kind.BLANK]
        return sum(kind != Kind.BAD for kind in kinds) / max(len(kinds), 1)


PLAIN = Words(_NO_TOSS | _ENGLISH)


def _readings(text: str) -> tuple[int | None, int | None, str]:
    """Return a cell as a count with thousands separators, as a plain count, and its separator."""
    if text.isdecimal() and len(text) < 20:
        return None, int(text), ""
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
