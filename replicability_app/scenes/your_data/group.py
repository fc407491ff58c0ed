"""Labs side by side: their reports, who agrees, and what stands in the way."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from replicability_app import text
from replicability_app.data.labs import Lab
from replicability_app.data.report import Agreement, Report, make_reports
from replicability_app.data.tables import Counts
from replicability_app.drawing.marks import Floats
from replicability_app.figures.answers import Answers, tally
from replicability_app.scenes.your_data.lab_points import Gap
from replicability_app.scenes.your_data.names import shortened
from replicability_core import CertificateRounding, Rounding, coins


def largest_certificate(d: int, agreement: Agreement) -> int:
    epsilon, delta = agreement.epsilon, agreement.delta
    return (1 << CertificateRounding(d, epsilon=epsilon, delta=delta, certificate=0).bits) - 1


@dataclass(frozen=True)
class LabGroup:
    """Labs are known by their place in `labs`. Those with the commonest coins are compared."""

    labs: Sequence[Lab]
    agreement: Agreement

    @cached_property
    def names(self) -> list[str]:
        return shortened([lab.name for lab in self.labs], 22)

    @cached_property
    def counts(self) -> dict[int, Counts]:
        """Those of the labs that could be read."""
        return {i: lab.counts for i, lab in enumerate(self.labs) if lab.counts}

    @cached_property
    def reports(self) -> dict[int, Report]:
        """A lab that was read has none only if the certificate is too large for so few coins."""
        found: dict[int, Report] = {}
        r = self.agreement.certificate
        for d in {len(counts.coins) for counts in self.counts.values()}:
            if not r or r <= largest_certificate(d, self.agreement):
                own = {i: counts for i, counts in self.counts.items() if len(counts.coins) == d}
                found.update(zip(own, make_reports([*own.values()], self.agreement), strict=True))
        return found

    @cached_property
    def _coin_sets(self) -> list[tuple[tuple[str, ...], int]]:
        return Counter(counts.keys for counts in self.counts.values()).most_common(2)

    @cached_property
    def alike(self) -> list[int]:
        """The labs with the commonest coins."""
        return [i for i, counts in self.counts.items() if counts.keys == self._coin_sets[0][0]]

    @property
    def unlike(self) -> list[int]:
        return [i for i in self.counts if i not in self.alike]

    @property
    def tied(self) -> bool:
        """Whether other coins are just as common, so that nothing says whose are the right ones."""
        return len(self._coin_sets) > 1 and self._coin_sets[0][1] == self._coin_sets[1][1]

    @cached_property
    def coins(self) -> list[str]:
        return [coin.name for coin in self.counts[self.alike[0]].coins] if self.alike else []

    @cached_property
    def coin_names(self) -> list[str]:
        return shortened(self.coins, 22)

    @cached_property
    def rounding(self) -> Rounding:
        return self.agreement.rounding(len(self.coins))

    @cached_property
    def compared(self) -> dict[int, Report]:
        return {i: self.reports[i] for i in self.alike if i in self.reports}

    @property
    def first(self) -> Report:
        return next(iter(self.compared.values()))

    @cached_property
    def answers(self) -> Answers:
        return tally(np.array([report.estimate for report in self.compared.values()]))

    @cached_property
    def points(self) -> Floats:
        return np.array([report.frequency for report in self.compared.values()])

    @cached_property
    def centers(self) -> Floats:
        """Those of the answers' cells, which may lie outside the unit cube."""
        return self.rounding.round(self.answers.points)

    @property
    def seen(self) -> int:
        return self.answers.seen if self.compared else 0

    @cached_property
    def gaps(self) -> list[Gap]:
        """One for each coin on which no list holds all the answers, the widest first."""
        if self.seen < 2:
            return []
        found = coins.conflicting_coins(self.rounding, self.answers.points)
        centers = self.centers[self.answers.of_run][:, found]
        gaps = map(Gap, found.tolist(), centers.argmin(0).tolist(), centers.argmax(0).tolist())
        spreads = np.ptp(self.points, axis=0)
        return sorted(gaps, key=lambda gap: -spreads[gap.axis])

    def across(self, gap: Gap) -> tuple[int, int]:
        """Return the labs on the two sides of a gap."""
        return self.alike[gap.below], self.alike[gap.above]

    @cached_property
    def copies(self) -> dict[int, int]:
        """For each compared lab that repeats an earlier one's counts exactly, that earlier lab."""
        earliest: dict[object, int] = {}
        originals = {
            i: earliest.setdefault(tuple(coin[1:3] for coin in report.counts.coins), i)
            for i, report in self.compared.items()
        }
        return {i: original for i, original in originals.items() if i != original}

    @cached_property
    def unguaranteed(self) -> list[int]:
        return [i for i, report in self.compared.items() if not report.guaranteed]

    @cached_property
    def short(self) -> list[int]:
        """The compared labs with too few tosses."""
        return [i for i in self.unguaranteed if is_short(self.reports[i])]

    @property
    def shortest(self) -> Report:
        """Of those, the one with the fewest."""
        return min((self.reports[i] for i in self.short), key=lambda report: report.fewest_tosses)

    def letter(self, index: int) -> str:
        if index not in self.compared:
            return "–"
        return text.letter(int(self.answers.of_run[self.alike.index(index)]))


def is_short(report: Report) -> bool:
    return report.fewest_tosses < report.tosses_needed
