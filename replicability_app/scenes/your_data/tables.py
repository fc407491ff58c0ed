"""A comparison in rows: the two tables on the page, and the report."""

from collections.abc import Iterable, Iterator, Sequence

from replicability_app import text
from replicability_app.data.labs import Lab
from replicability_app.data.tables.layout import READ_AS
from replicability_app.engine.view import Button, Cell, Panel, Table
from replicability_app.scenes.your_data import words
from replicability_app.scenes.your_data.group import LabGroup

MAX_COINS_SHOWN = 12
ROWS_IN_VIEW, COLUMNS_IN_VIEW = 3, 6  # of the table under the picture, on a laptop


def _actions(lab: Lab, *, mending: bool) -> list[Cell | Button]:
    """The browser carries out those that need a file."""

    def button(name: str, label: str) -> Button:
        return Button(name, label, {"act": name, "with": lab.id})

    mend: Cell | Button = button("mend", "Say how to read it") if lab.needs_help else ""
    return [*[mend] * mending, button("replace", "Replace…"), button("remove", "Remove")]


def labs_table(group: LabGroup, *, own: bool) -> Panel:
    mending = own and any(lab.needs_help for lab in group.labs)
    rows: list[list[Cell | Button]] = []
    for i, lab in enumerate(group.labs):
        # How a file was read is in its Preview, and under the picture.
        remarks = (each for each in words.remarks(group, i) if not each.startswith(READ_AS))
        said = [words.exclusion(group, i), *remarks]
        if report := group.reports.get(i):
            rounded = f"{text.vector(report.frequency)} → {text.vector(report.estimate)}"
            said[:0] = [report.fingerprint, "" if own else rounded]
        rows.append([group.letter(i), group.names[i], " · ".join(filter(None, said))])
        if own:
            rows[-1] += _actions(lab, mending=mending)
    columns = ["Answer", "Lab", "Fingerprint and remarks"]
    columns += [*["Reading"] * mending, "File", "Row"] * own
    title = f"Which of the {len(rows)} labs agree" if len(rows) > 1 else "The lab's answer"
    return Panel("labs", title, "Each lab's answer.", table=Table(columns, rows), weight=1.45)


def estimates_table(group: LabGroup) -> Panel:
    """The panel is low and wide, so whichever are more, labs or coins, run across it."""
    d = len(group.coins)
    wanted = dict.fromkeys([*(gap.axis for gap in group.gaps), *range(d)])
    shown = sorted(list(wanted)[:MAX_COINS_SHOWN])
    lines: list[Sequence[str]] = [["Frequency → answer", *(group.coin_names[k] for k in shown)]]
    lines += [
        [group.names[i], *(_rounded(r.frequency[k], r.estimate[k]) for k in shown)]
        for i, r in group.compared.items()
    ]
    if len(group.compared) > max(len(shown), ROWS_IN_VIEW):
        lines = list(zip(*lines, strict=True))
    header, *rows = lines
    size = f"{text.counted(len(group.compared), 'lab')} and {text.counted(len(shown), 'coin')}"
    title = ""
    if len(shown) < d:
        title = f"Scroll for {size}. The report has all {d:,} coins."
    elif len(rows) > ROWS_IN_VIEW or len(header) > COLUMNS_IN_VIEW + 1:
        title = f"Scroll for all {size}."
    story = "Each coin's frequency and answer."
    return Panel("estimates", title, story, table=Table(header, rows), strip=0.25)


def _rounded(frequency: float, answer: float) -> str:
    """Write both on one line, and never a frequency as 0 or 1 unless it is."""
    extreme = 0 < min(frequency, 1 - frequency) < 0.001
    shown = text.beside(frequency, 1) if extreme else f"{frequency:.3f}"
    return f"{shown} → {answer:.4g}".replace(" ", "\N{NO-BREAK SPACE}")


def report_rows(groups: Iterable[LabGroup]) -> Iterator[Sequence[Cell]]:
    yield [
        *("lab", "coin", "heads", "tosses", "missing", "frequency", "estimate", "fingerprint"),
        *("guaranteed", "tosses needed", "supported epsilon", "epsilon", "delta", "method"),
        *("certificate", "problem", "compared", "conflicting coin", "remarks"),
    ]
    for group in groups:
        agreed = group.agreement
        settings: list[Cell] = [agreed.epsilon, agreed.delta, agreed.method]
        settings.append("" if agreed.certificate is None else agreed.certificate)
        conflicting = {gap.axis for gap in group.gaps}
        for i, lab in enumerate(group.labs):
            compared, said = i in group.compared, " · ".join(words.remarks(group, i))
            standing = [*settings, words.exclusion(group, i), str(compared).lower()]
            for k, cells in enumerate(_coin_cells(group, i)):
                conflict = str(k in conflicting).lower() if compared else ""
                yield [lab.name, *cells, *standing, conflict, said]


def _coin_cells(group: LabGroup, lab: int) -> list[list[Cell]]:
    """Return the report's columns from `coin` to `supported epsilon`, as far as they are known."""
    if lab not in group.counts:
        return [[""] * 10]
    coins = group.counts[lab].coins
    if not (report := group.reports.get(lab)):
        return [[*coin, coin.heads / coin.tosses, *[""] * 5] for coin in coins]
    verdict: list[Cell] = [report.fingerprint, str(report.guaranteed).lower()]
    verdict += [report.tosses_needed, report.supported_epsilon]
    return [
        [*coin, frequency, estimate, *verdict]
        for coin, frequency, estimate in zip(coins, report.frequency, report.estimate, strict=True)
    ]
