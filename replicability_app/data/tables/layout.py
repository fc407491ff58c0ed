"""Which column is what: a reading, filled in by the guess and tied to one table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from replicability_app.data.reading import BLANKS, CHOICES, NONE, SHAPES, Reading, flag, listed
from replicability_app.data.tables import guesses
from replicability_app.data.tables.counts import TableError, name_key, quoted, some
from replicability_app.data.tables.headers import POSITION
from replicability_app.data.tables.sheets import Head, Header
from replicability_app.data.tables.values import Words

READ_AS = "Read as "
_ROLES = {
    "wide": (),
    "long": ("coin", "outcome"),
    "rows": ("coin",),
    "counts": ("coin", "heads", "tosses"),
}


@dataclass(frozen=True)
class Layout:
    header: Header
    shape: str
    roles: Mapping[str, int] = field(default_factory=dict)  # coin, outcome, weight, heads, tosses
    columns: Sequence[int] = ()  # that hold tosses
    objection: str = ""  # why the table cannot be read without a further choice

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
            named = [header.column(index) for index in self.columns if header.names[index]]
            parts.append(f"tosses in {some(named, 4)}")
        for meaning in ("heads", "tails", "missing"):
            if words := listed(getattr(reading, f"{meaning}_words")):
                parts.append(f"{some(list(map(quoted, words)), 3)} for {meaning}")
        if self.shape != "counts":
            parts.append(f"a blank is {BLANKS[reading.blank or 'missing']}")
        return f"{READ_AS}{'; '.join(parts)}."


def find_layout(head: Head, header: Header, reading: Reading, words: Words) -> Layout:
    sample = guesses.Sample.of(head, header, words)
    shape = reading.shape or _shape(sample, reading)
    given = {name: text for name in CHOICES if (text := getattr(reading, name))}
    if shape == "wide" and not reading.shape and not reading.columns and reading.outcome:
        given["columns"] = given.pop("outcome")
    layout = Layout(header, shape)
    try:
        if idle := [name for name in given if shape not in CHOICES[name].shapes]:
            raise TableError(f"a table with {SHAPES[shape]} (--shape) takes no {flag(idle[0])}")
        for role in _ROLES[shape]:
            layout = _with_role(layout, role, given.get(role, ""))
        if given.get("weight", NONE).lower() != NONE:
            layout = _with_role(layout, "weight", given["weight"])
        if shape == "long":
            layout = replace(layout, columns=[layout.roles["outcome"]])
        elif "columns" in given:
            layout = replace(layout, columns=_columns(layout, given["columns"]))
        elif shape != "counts":
            layout = replace(layout, columns=guesses.toss_columns(sample, layout.left_out))
            if shape == "wide":
                guesses.refuse_other_readings(sample, layout.columns, layout.left_out, reading)
        if shape == "wide" and not reading.header_row:
            guesses.refuse_tosses_as_names(sample)
        if shape != "counts" and not reading.weight:
            coin = [layout.roles["coin"]] if "coin" in layout.roles else []
            guesses.refuse_weights(sample, [*coin, *layout.columns], layout.left_out)
    except TableError as error:
        return replace(layout, objection=str(error))
    return layout


def _shape(sample: guesses.Sample, reading: Reading) -> str:
    keys = set(sample.keys)
    has_coin = reading.coin or "coin" in keys
    if reading.heads or reading.tosses:
        return "counts"
    if reading.columns:
        return "rows" if reading.coin else "wide"
    if reading.outcome:
        return "long" if has_coin else "wide"
    if has_coin and {"heads", "tosses"} <= keys:
        return "counts"
    if has_coin and "outcome" in keys:
        return "long"
    if len(keys & {"coin", "heads", "tosses"}) == 2:
        return "counts"
    if has_coin and guesses.has_numbered_tosses(sample):
        return "rows"
    return "long" if reading.coin else "wide"


def _with_role(layout: Layout, role: str, name: str) -> Layout:
    header = layout.header
    if name or role in map(name_key, header.names):
        index = _index(header, name or role)
    elif layout.shape == "rows":
        index = 0
    else:
        raise TableError(
            f'row {header.row + 1}: the column "{role}" is missing; say which it is ({flag(role)})'
        )
    _require_free(layout, index)
    return replace(layout, roles={**layout.roles, role: index})


def _columns(layout: Layout, text: str) -> list[int]:
    is_one_name = name_key(text) in map(name_key, layout.header.names)
    columns = {_index(layout.header, name) for name in ([text] if is_one_name else listed(text))}
    if not columns:
        raise TableError("choose at least one column of tosses (--columns)")
    for index in columns:
        _require_free(layout, index)
    return sorted(columns)


def _require_free(layout: Layout, index: int) -> None:
    for role, taken in layout.roles.items():
        if taken == index:
            raise TableError(
                f"{layout.header.column(index)} is the {role} column already; choose another"
            )


def _index(header: Header, name: str) -> int:
    if (position := POSITION.fullmatch(name)) and 0 < int(position[1]) <= len(header.names):
        return int(position[1]) - 1
    key = name_key(name)
    found = [index for index, other in enumerate(header.names) if name_key(other) == key]
    if len(found) > 1:
        raise TableError(
            f"row {header.row + 1}: more than one column is named {quoted(name)}; "
            f"give its position, such as #{found[0] + 1}"
        )
    if not found:
        names = some(list(map(quoted, header.names)), 8)
        raise TableError(f"no column is named {quoted(name)}; row {header.row + 1} has {names}")
    return found[0]
