"""Which column is what: a reading, filled in by the guess and tied to one table."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from replicability_app.data.reading import BLANKS, CHOICES, NONE, SHAPES, Reading, flag, listed
from replicability_app.data.tables.columns import Column
from replicability_app.data.tables.counts import Doubt, TableError, quoted, some
from replicability_app.data.tables.sheets import Header

READ_AS = "Read as "
USUAL_NAMES = {
    "coin": {"coin"},
    "outcome": {"outcome"},
    "heads": {"heads", "successes"},
    "tosses": {"tosses", "trials"},
    "tails": {"tails", "failures"},
}


@dataclass(frozen=True)
class Layout:
    header: Header
    shape: str
    roles: Mapping[str, int]  # the column of each choice that names one, such as "coin"
    columns: Sequence[int]  # that hold tosses, or the two that count them
    chosen: bool  # the reading named the coins' columns, so whoever gave it saw the others

    @property
    def left_out(self) -> list[int]:
        used = {*self.roles.values(), *self.columns}
        return [index for index in range(len(self.header.names)) if index not in used]

    def in_words(self, sheet: str, reading: Reading) -> str:
        header = self.header
        parts = [SHAPES[self.shape]]
        parts += [f"sheet {quoted(sheet)}"] if sheet else []
        parts.append(f"header in row {header.row + 1}")
        parts += [f"{role} in {header.column(index)}" for role, index in self.roles.items()]
        if self.shape in ("wide", "rows"):
            parts.append(f"tosses in {header.columns(self.columns)}")
        for meaning in ("heads", "tails", "missing"):
            if words := listed(getattr(reading, f"{meaning}_words")):
                parts.append(f"{some(list(map(quoted, words)), 3)} for {meaning}")
        if self.shape != "counts":
            parts.append(f"a blank is {BLANKS[reading.blank or 'missing']}")
        return f"{READ_AS}{'; '.join(parts)}."


def find_shape(columns: Sequence[Column], reading: Reading) -> str:
    usual = {role: [c for c in columns if c.key in names] for role, names in USUAL_NAMES.items()}
    has_coin = reading.coin or usual["coin"]
    if reading.shape or reading.heads or reading.tosses or reading.tails:
        return reading.shape or "counts"
    if reading.columns:
        return "rows" if reading.coin else "wide"
    if reading.outcome:
        return "long" if has_coin else "wide"
    counted = [*usual["heads"], *usual["tosses"], *usual["tails"]]
    if has_coin and usual["outcome"] and len(counted) < 2:
        return "long"
    if has_coin and sum(column.named_like_toss for column in columns) > 1:
        return "rows"
    if counted and (has_coin or (len(counted) > 1 and any(c.may_count for c in counted))):
        return "counts"
    return "long" if reading.coin else "wide"


def find_layout(header: Header, columns: Sequence[Column], shape: str, reading: Reading) -> Layout:
    given = reading.given
    if shape == "wide" and not reading.shape and not reading.columns and reading.outcome:
        given["columns"] = given.pop("outcome")
    if idle := [name for name in given if shape not in CHOICES[name].shapes]:
        raise TableError(f"a table with {SHAPES[shape]} (--shape) takes no {flag(idle[0])}")
    roles = _roles(header, columns, shape, given)
    if shape == "counts":
        tosses = [roles["heads"], roles["tosses" if "tosses" in roles else "tails"]]
    elif shape == "long":
        tosses = [roles["outcome"]]
    elif "columns" in given:
        for index in (tosses := header.indices(given["columns"])):
            _require_free(header, roles, index)
    else:
        tosses = _guessed_tosses(header, columns, roles, reading)
    if not tosses:
        raise TableError("choose at least one column of tosses (--columns)")
    chosen = ("columns" if shape == "wide" else "coin") in given
    return Layout(header, shape, roles, tosses, chosen)


def _guessed_tosses(
    header: Header, columns: Sequence[Column], roles: Mapping[str, int], reading: Reading
) -> list[int]:
    free = [index for index in range(len(columns)) if index not in roles.values()]
    tosses = [index for index in free if columns[index].may_hold_tosses]
    filled = [index for index in tosses if columns[index].values]
    counts = [index for index in free if columns[index].may_count]
    if not reading.shape and len(counts) > 1 and all(columns[i].unknown for i in filled):
        raise _which_counts(header, columns, {}, *[{"shape": "wide"}] * bool(filled))
    numbered = [index for index in filled if columns[index].named_like_toss]
    if "coin" in roles and 1 < len(numbered) < len(filled):
        odd, coin = header.columns(sorted({*filled} - {*numbered})), header.reference(roles["coin"])
        answers = ({"coin": coin, "columns": header.references(x)} for x in (numbered, filled))
        raise Doubt(f"{odd} may be no toss", "say which columns are (--columns)", *answers)
    if filled or (tosses and reading.blank):
        return tosses
    # The tosses are in words that have yet to be explained, most likely two to a column.
    pairs = [
        index for index in free if 2 in (len(columns[index].cells), len(columns[index].values))
    ]
    return sorted({*tosses, *(pairs or free[-1:])})


def _roles(
    header: Header, columns: Sequence[Column], shape: str, given: Mapping[str, str]
) -> dict[str, int]:
    """Find each column by the name given for it, or else by its usual name."""
    roles: dict[str, int] = {}
    for role in (*USUAL_NAMES, "weight"):
        if given.get(role, NONE).lower() != NONE:
            _require_free(header, roles, index := header.index(given[role]))
            roles[role] = index
    if "tosses" in roles and "tails" in roles:
        raise TableError("give the tosses (--tosses) or the tails (--tails), and not both")
    if "tosses" in roles and columns[roles["tosses"]].key in USUAL_NAMES["tails"]:
        name = header.reference(roles["tosses"])
        raise Doubt(
            f"{quoted(name)} counts tails", "say so (--tails)", {"tosses": "", "tails": name}
        )
    for role, names in USUAL_NAMES.items():
        is_settled = role in given or (
            role in ("tosses", "tails") and {"tosses", "tails"} & {*roles}
        )
        found = [i for i, c in enumerate(columns) if c.key in names and i not in roles.values()]
        if len(found) == 1 and shape in CHOICES[role].shapes and not is_settled:
            roles[role] = found[0]
    if shape == "counts" and not ("heads" in roles and {"tosses", "tails"} & {*roles}):
        raise _which_counts(header, columns, roles)
    free = [i for i, column in enumerate(columns) if column.values and i not in roles.values()]
    if shape == "rows":
        roles.setdefault("coin", 0)
    elif shape == "long" and "outcome" not in roles:
        raise _which(header, "outcome", [i for i in free if columns[i].may_hold_tosses] or free)
    elif shape != "wide" and "coin" not in roles and (shape == "long" or "coin" not in given):
        naming = [i for i in free if columns[i].holds_names and not columns[i].is_remark]
        if shape == "counts" and len(free) == 1 and naming:
            roles["coin"] = free[0]
        elif shape == "long" or free:
            raise _which(header, "coin", sorted(free, key=lambda i: columns[i].is_label), NONE)
    return {role: roles[role] for role in CHOICES if role in roles}


def _which(header: Header, role: str, indices: Sequence[int], *more: str) -> Doubt:
    return Doubt(
        f'row {header.row + 1}: the column "{role}" is missing',
        f"say which it is ({flag(role)})",
        *({role: name} for name in (*map(header.reference, indices[:4]), *more)),
    )


def _which_counts(
    header: Header,
    columns: Sequence[Column],
    known: Mapping[str, int],
    *other_readings: dict[str, str],
) -> Doubt:
    numbers = [i for i, column in enumerate(columns) if column.numbers and not column.is_label]
    numbers = [index for index in numbers if index != known.get("coin")][-4:]
    answers = [
        {"heads": header.reference(heads), other: header.reference(rest)}
        for other in ("tosses", "tails")
        for heads, rest in itertools.permutations(numbers, 2)
        if known.get("heads", heads) == heads and known.get(other, rest) == rest
    ]
    return Doubt(
        f"row {header.row + 1}: the table may hold counts",
        "say which columns count heads and tosses (--heads, --tosses), or tails (--tails)",
        *answers[:2],
        *other_readings,
        *answers[2:],
    )


def _require_free(header: Header, roles: Mapping[str, int], index: int) -> None:
    for role, taken in roles.items():
        if taken == index:
            raise TableError(f"{header.column(index)} is the {role} column already; choose another")
