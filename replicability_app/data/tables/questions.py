"""The rule for columns: none is left out or taken in unasked if that could change the answer."""

from collections import Counter
from collections.abc import Mapping, Sequence

from replicability_app.data.reading import NONE, Reading
from replicability_app.data.tables.columns import Column, Sample
from replicability_app.data.tables.counts import Doubt
from replicability_app.data.tables.layout import Layout

_Causes = dict[str, Sequence[int]]  # each cause, with the columns of which it is true
_SIDES = ({"h", "t"}, {"yes", "no"}, {"y", "n"}, {"true", "false"}, {"heads", "tails"})


def question_weights(layout: Layout, sample: Sample, whole: Mapping[int, Column]) -> None:
    """Ask before each row counts once, if a column may say how often it occurred: it is named so,
    or no case occurs twice in these first rows, and most occur with both outcomes."""
    header, outcome, columns, rows = layout.header, layout.columns[-1], sample.columns, sample.rows
    groups = [index for index in layout.left_out if 2 * len(columns[index].cells) <= len(rows)]
    named = [i for i, c in whole.items() if c.named_like_amount and c.unknown and not c.holds_names]
    for index in [*named, *(index for index in layout.left_out if columns[index].may_count)][:20]:
        used = {*groups, *layout.roles.values(), *layout.columns} - {index, outcome}
        cases = [(tuple(row[i] for i in used), row[outcome]) for row in rows]
        sizes = Counter(case for case, cell in cases if cell in columns[outcome].values).values()
        paired = 2 * sum(size for size in sizes if size > 1) >= len(rows)
        if index in named or (paired and len(set(cases)) == len(rows)):
            raise Doubt(
                f"with {header.column(index)}, these rows look like counts, not single tosses",
                "choose it as the weight, or choose none (--weight)",
                {"weight": header.reference(index)},
                {"weight": NONE},
            )


def question_columns(
    layout: Layout, sample: Sample, reading: Reading, taken: Sequence[int], groupings: Sequence[int]
) -> None:
    """Ask about a guessed layout. The columns `taken` hold tosses."""
    header, columns = layout.header, sample.columns
    numbers = [i for i in layout.left_out if columns[i].may_count and i not in groupings]
    numbers = [index for index in numbers if not columns[index].is_id_or_constant]
    causes: _Causes = {"may sort the rows into groups, and would be left out": groupings}
    if not reading.weight and layout.shape != "counts":
        causes["may count something, and would be left out"] = numbers
    if layout.shape == "wide":
        more, answers = _as_column_per_coin(layout, columns, reading, taken, groupings)
        causes, flags = causes | more, "--columns; or --coin, --outcome"
    else:
        same, flags = {role: header.reference(i) for role, i in layout.roles.items()}, "--coin"
        answers = [same, *(same | {"coin": header.reference(index)} for index in groupings)]
    if said := [f"{header.columns(found)} {why}" for why, found in causes.items() if found]:
        raise Doubt("; ".join(said), f"say which columns are meant ({flags})", *answers)


def _as_column_per_coin(
    layout: Layout,
    columns: Sequence[Column],
    reading: Reading,
    taken: Sequence[int],
    groupings: Sequence[int],
) -> tuple[_Causes, list[dict[str, str]]]:
    """Return what speaks against a coin for each column taken, and the likely answers."""
    header, keys, several = layout.header, Counter(columns[i].key for i in taken), len(taken) > 1
    odd = [i for i in taken if columns[i].named_like_grouping or columns[i].is_label]
    if not several or any(key.startswith("control") for key in keys):  # beside its treatment
        odd = []
    names = [
        i for i in layout.left_out[:1] if several and columns[i].holds_names and not reading.shape
    ]
    numbered = all(columns[i].named_like_toss or columns[i].key.isdecimal() for i in taken)
    sides = taken if set(keys) in _SIDES else []
    causes: _Causes = {
        "would be a coin, yet is not named like one": odd,
        "cannot be told apart by name": [i for i in taken if keys[columns[i].key] > 1],
        "may be the two sides of one coin": sides,
        "may name each row's coin (--shape)": names if numbered else [],
    }
    as_rows = [
        {"shape": "rows", "coin": header.reference(index)}
        for index in names
        if len(columns[index].values) == columns[index].filled and (numbered or index in groupings)
    ]
    as_one_coin = [{"columns": header.reference(index), "blank": "tails"} for index in sides[:1]]
    plain = [index for index in taken if index not in odd]
    others = _wide_answers(layout, columns, plain, [*odd, *groupings])
    return causes, [*as_rows, *as_one_coin, *others, {"columns": header.references(taken)}]


def _wide_answers(
    layout: Layout, columns: Sequence[Column], plain: Sequence[int], groupings: Sequence[int]
) -> list[dict[str, str]]:
    """The coins are the plain columns of tosses, or those in the same two words, or the groups."""
    header, spelled = layout.header, dict[frozenset[str], list[int]]()
    for index in sorted([*plain, *groupings]):
        spelled.setdefault(frozenset(columns[index].values), []).append(index)
    alike = [found for words, found in spelled.items() if len(words) == 2 <= len(found)]
    as_columns = [{"columns": header.references(found)} for found in (plain, *alike) if found]
    named = [index for index in groupings if columns[index].named_like_grouping]
    as_groups = [
        {"coin": header.reference(index), "outcome": header.reference(outcome)}
        for index in (named or groupings)[:2]
        for outcome in (plain if len(plain) < 3 else [])
    ]
    return as_groups + as_columns if named else as_columns + as_groups
