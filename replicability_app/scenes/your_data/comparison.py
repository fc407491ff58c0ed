"""Labs side by side: their reports, who agrees, and the tables that say so."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from replicability_app import text
from replicability_app.data.labs import Lab
from replicability_app.data.report import Agreement, Report, make_reports
from replicability_app.data.tables import Counts
from replicability_app.drawing.marks import Floats
from replicability_app.engine.view import Button, Cell, Panel, Table
from replicability_app.figures.answers import Answers, tally


@dataclass(frozen=True)
class Comparison:
    """Labs with their reports, or with the reason for none. Those with the commonest set of
    coins are compared."""

    labs: Sequence[Lab]
    outcomes: Sequence[Report | str]

    @classmethod
    def of(cls, labs: Sequence[Lab], agreement: Agreement) -> Self:
        outcomes: dict[int, Report | str] = {i: lab.error for i, lab in enumerate(labs)}
        by_size: dict[int, dict[int, Counts]] = {}
        for i, lab in enumerate(labs):
            if lab.counts:
                by_size.setdefault(len(lab.counts.coins), {})[i] = lab.counts
        for group in by_size.values():
            try:
                outcomes.update(
                    zip(group, make_reports(list(group.values()), agreement), strict=True)
                )
            except ValueError as error:  # such as a certificate too large for so few coins
                outcomes.update(dict.fromkeys(group, str(error)))
        return cls(labs, list(outcomes.values()))

    @cached_property
    def compared(self) -> dict[int, Report]:
        reports = {i: each for i, each in enumerate(self.outcomes) if isinstance(each, Report)}
        commonest = [
            keys for keys, _ in Counter(r.counts.keys for r in reports.values()).most_common(1)
        ]
        return {i: report for i, report in reports.items() if [report.counts.keys] == commonest}

    @property
    def first(self) -> Report:
        return next(iter(self.compared.values()))

    @cached_property
    def answers(self) -> Answers:
        return tally(np.array([report.estimate for report in self.compared.values()]))

    @property
    def points(self) -> Floats:
        return np.array([report.frequency for report in self.compared.values()])

    @property
    def seen(self) -> int:
        return self.answers.seen if self.compared else 0

    @property
    def short(self) -> list[Report]:
        return [report for report in self.compared.values() if not report.guaranteed]

    def letter(self, index: int) -> str:
        if index not in self.compared:
            return "–"
        return text.letter(int(self.answers.of_run[list(self.compared).index(index)]))


def shortened(name: str, most: int) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


def labs_table(group: Comparison, *, removable: bool) -> Panel:
    rows: list[list[Cell | Button]] = []
    for i, (lab, outcome) in enumerate(zip(group.labs, group.outcomes, strict=True)):
        if isinstance(outcome, str):
            said = outcome
        else:
            remarks = [
                *["other coins than the rest"] * (i not in group.compared),
                *["too few tosses"] * (not outcome.guaranteed),
                *[f"{n:,} missing" for n in [sum(c.missing for c in outcome.counts.coins)] if n],
                *outcome.counts.notes,
            ]
            answer = [] if removable else [text.vector(outcome.estimate)]
            said = " · ".join([outcome.fingerprint, *answer, *remarks])
        rows.append([group.letter(i), shortened(lab.name, 30), said])
        if removable:
            rows[-1].append(Button("remove", "Remove", {"act": "remove", "with": lab.name}))
    table = Table(["Answer", "Lab", "Fingerprint and remarks", *["Action"] * removable], rows)
    return Panel("labs", "Which labs agree", "Each lab's answer.", table=table, weight=1.45)


def estimates_table(group: Comparison) -> list[Panel]:
    if not group.compared:
        return []
    reports = dict(list(group.compared.items())[:12])
    names = [coin.name for coin in group.first.counts.coins[:8]]
    rows = [
        [
            shortened(group.labs[i].name, 20),
            *(f"{f:.3f} → {e:.4g}" for f, e in zip(r.frequency[:8], r.estimate, strict=False)),
        ]
        for i, r in reports.items()
    ]
    cut = len(group.compared) > 12 or len(group.first.estimate) > 8
    table = Table(
        [
            "Frequency → estimate" + " (more in the report)" * cut,
            *(shortened(name, 16) for name in names),
        ],
        rows,
    )
    return [Panel("estimates", "", "Each coin's frequency and estimate.", table=table, strip=0.25)]


def report_rows(groups: dict[str, Comparison], agreement: Agreement) -> Iterator[Sequence[Cell]]:
    settings: list[Cell] = [agreement.epsilon, agreement.delta, agreement.method]
    settings.append("" if agreement.certificate is None else agreement.certificate)
    yield [
        *("lab", "coin", "heads", "tosses", "missing", "frequency", "estimate", "fingerprint"),
        *("guaranteed", "tosses needed", "supported epsilon", "epsilon", "delta", "method"),
        *("certificate", "problem"),
    ]
    for group in groups.values():
        for lab, report in zip(group.labs, group.outcomes, strict=True):
            if isinstance(report, str):
                yield [lab.name, *[""] * 10, *settings, report]
                continue
            verdict: list[Cell] = [report.fingerprint, str(report.guaranteed).lower()]
            verdict += [report.tosses_needed, report.supported_epsilon]
            for coin, *numbers in zip(
                report.counts.coins, report.frequency, report.estimate, strict=True
            ):
                yield [lab.name, *coin, *numbers, *verdict, *settings, ""]
