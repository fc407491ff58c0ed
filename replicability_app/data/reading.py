"""How a file is to be read. The command's flags and the page's choices both come from here."""

import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

NONE = "none"
SHAPES = {
    "wide": "a column per coin",
    "long": "a row per toss",
    "rows": "a row per coin",
    "counts": "counts of heads and tosses",
}
BLANKS = {"missing": "a missing toss", "tails": "tails"}


class ReadOption(NamedTuple):
    label: str
    takes: (
        Literal["name", "row", "rows", "column", "columns", "words", "encoding"] | Mapping[str, str]
    )
    help: str
    shapes: tuple[str, ...] = tuple(SHAPES)  # those to which it applies


def _choice(*about: Any) -> Any:
    return field(default="", metadata={"choice": ReadOption(*about)})


_TOSSES = ("wide", "long", "rows")


@dataclass(frozen=True)
class Reading:
    """Each part is text, as a person types it. What is left empty is guessed."""

    sheet: str = _choice("Sheet", "name", "the sheet of a workbook")
    encoding: str = _choice("Encoding", "encoding", "of a file that is not Unicode, such as cp1253")
    header_row: str = _choice("Header row", "row", "the row that names the columns")
    skip_rows: str = _choice("Rows to leave out", "rows", "such as 2,3,90-95; or none")
    shape: str = _choice(
        "Shape", SHAPES, "; ".join(f"{name}: {words}" for name, words in SHAPES.items())
    )
    columns: str = _choice(
        "Columns of tosses", "columns", "the columns that hold tosses", ("wide", "rows")
    )
    coin: str = _choice(
        "Coin column", "column", "the column of coins' names, or none", ("long", "rows", "counts")
    )
    outcome: str = _choice("Outcome column", "column", "the column of outcomes", ("long",))
    weight: str = _choice(
        "Weight column", "column", "the column that says how often a row occurred; or none", _TOSSES
    )
    heads: str = _choice("Heads column", "column", "the column that counts heads", ("counts",))
    tosses: str = _choice("Tosses column", "column", "the column that counts tosses", ("counts",))
    tails: str = _choice("Tails column", "column", "or the column that counts tails", ("counts",))
    heads_words: str = _choice("Words for heads", "words", "such as won,passed", _TOSSES)
    tails_words: str = _choice("Words for tails", "words", "such as lost,failed", _TOSSES)
    missing_words: str = _choice("Words for missing", "words", "such as timeout,-99", _TOSSES)
    blank: str = _choice("A blank means", BLANKS, "what an empty cell means", _TOSSES)

    @property
    def given(self) -> dict[str, str]:
        return {name: text for name, text in vars(self).items() if text}


CHOICES: dict[str, ReadOption] = {part.name: part.metadata["choice"] for part in fields(Reading)}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def listed(text: str) -> list[str]:
    """Split a choice at its commas. An item that holds a comma goes in quotes."""
    line = " ".join(text[:100_000].split())
    return [item for item in next(csv.reader([line], skipinitialspace=True)) if item.strip()]


def joined(items: Iterable[str]) -> str:
    """Undo `listed`."""
    csv.writer(line := io.StringIO(), lineterminator="").writerow(items)
    return line.getvalue()
