"""Algorithm 1 on real counts: which labs agree?"""

from functools import cached_property
from typing import Any, Self

from replicability_app import text
from replicability_app.data import labs as sources
from replicability_app.data.report import Agreement, Report, make_report
from replicability_app.data.tables import MAX_BYTES
from replicability_app.drawing.colors import INK, MUTED
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Camera, Choice, PrivateText, Setting, Switch
from replicability_app.engine.view import Button, Control, Heading, Readout, Uploads, View
from replicability_app.scenes.shared.settings import (
    certificate_setting,
    delta_setting,
    epsilon_setting,
    seed_setting,
)
from replicability_app.scenes.your_data import panels
from replicability_app.scenes.your_data.comparison import (
    Comparison,
    estimates_table,
    labs_table,
    report_rows,
    shortened,
)
from replicability_core import CertificateRounding

OWN_HEADING = Heading(
    "Do your labs agree?",
    "Each lab's frequencies are rounded on the same partition, and equal answers have equal "
    "fingerprints. The link carries ε, δ and the method, and never the data.",
)


class Labs(Setting[tuple[sources.Lab, ...]]):
    private = True

    def parse(self, text: str) -> tuple[sources.Lab, ...]:
        try:
            return sources.parsed(text)
        except ValueError as error:
            raise ValueError(f"labs as the page stores them ({error})") from None

    def format(self, value: tuple[sources.Lab, ...]) -> str:
        return sources.written(value)


class YourDataScene(Scene):
    name = "your-data"

    source = Choice(
        "Labs",
        {"flights": "Both", "random": "Random", "months": "Months", "yours": "Yours"},
    )
    method = Choice("Method", {"list": "List", "tight": "Tight", "certificate": "Certificate"})
    epsilon = epsilon_setting(low=0.005, high=1)
    delta = delta_setting()
    certificate = certificate_setting()  # never capped to fit the data: labs agreed on it
    solid = Switch("Draw three coins in 3D", False)
    seed = seed_setting()
    coin = PrivateText("Coin column", "", help="For files with a row per toss.")
    outcome = PrivateText("Outcome column", "", help="For files with a row per toss.")
    labs = Labs("Labs", ())
    camera = Camera()

    def act(self, action: str, argument: Any) -> Self:
        if action == "add":
            return self.replace(
                source="yours", labs=sources.with_lab(self.labs, sources.lab_from(argument))
            )
        if action == "remove":
            return self.replace(labs=tuple(lab for lab in self.labs if lab.name != argument))
        return super().act(action, argument)

    @property
    def agreement(self) -> Agreement:
        certificate = self.certificate if self.method == "certificate" else None
        return Agreement(self.epsilon, self.delta, certificate, tight=self.method == "tight")

    @cached_property
    def year(self) -> Report:
        return make_report(sources.whole_year(), self.agreement)

    def view(self) -> View:
        own = self.source == "yours" and bool(self.labs)
        splits = {"random": sources.at_random(self.seed), "months": sources.by_month()}
        chosen = (
            {"yours": self.labs}
            if own
            else {k: v for k, v in splits.items() if self.source not in splits or k == self.source}
        )
        groups = {name: Comparison.of(labs, self.agreement) for name, labs in chosen.items()}
        main = [*groups.values()][-1]
        names = [coin.name for coin in main.first.counts.coins] if main.compared else []
        d = len(names) or max((len(lab.counts.coins) for lab in main.labs if lab.counts), default=1)
        bits = CertificateRounding(d, epsilon=self.epsilon, delta=self.delta, certificate=0).bits
        r = Control("certificate", high=max(min(2**bits, 2**20) - 1, self.certificate))
        certified = self.method == "certificate"
        shown = [
            panels.picture(self, name, group, groups)
            for name, group in groups.items()
            if group.compared
        ]
        if len(groups) == 1 or not shown:
            shown += [labs_table(main, removable=own), *(estimates_table(main) if own else [])]
        return View(
            panels=shown,
            readouts=self._readouts(groups, d, own),
            verdict=self._verdict(groups, d),
            warning=self._unguaranteed(groups),
            key=[
                ("●", MUTED, "one lab's frequencies"),
                (
                    "A",
                    INK,
                    "the answer"
                    + ", which also depends on the coins not drawn" * (d > 2 and not self.solid),
                ),
            ],
            controls=["source", "method", "epsilon", r if certified else "delta"],
            more=["coin", "outcome", *["delta"] * certified, *["solid"] * (d == 3), "seed"],
            buttons=[Button("report", "Download the report", download=True)],
            heading=OWN_HEADING if own else None,
            uploads=Uploads(
                "add",
                {"coin": self.coin, "outcome": self.outcome},
                [lab.name for lab in self.labs if lab.error],
                ("coin", "heads", "tosses"),
                names[:50] if own and names else ["coin 1", "coin 2"],
                MAX_BYTES,
            ),
            worked=self._worked(main, own),
            code=self._code(main),
            results=lambda: report_rows(groups, self.agreement),
        )

    def _readouts(self, groups: dict[str, Comparison], d: int, own: bool) -> list[Readout]:
        *others, main = groups.values()
        limit = 1 if self.method == "certificate" else d + 1
        found = [
            Readout(
                name,
                f"{'answer' if g.seen == 1 else 'answers'} from "
                f"{text.counted(len(g.compared), 'lab')}",
                g.seen,
                alert=g.seen > limit,
            )
            for name, g in [*(("random-outputs", g) for g in others), ("distinct-outputs", main)]
        ]
        found.append(Readout("list-size", "promised, for one truth", limit))
        if main.compared:
            found.append(
                Readout("tosses-needed", "tosses needed per coin", main.first.tosses_needed)
            )
            if not others:
                enough = len(main.compared) - len(main.short)
                shown = f"{enough} of {len(main.compared)}"
                found.append(
                    Readout(
                        "guaranteed-labs",
                        "labs have that many",
                        enough,
                        shown,
                        own and bool(main.short),
                    )
                )
        return found

    @staticmethod
    def _unguaranteed(groups: dict[str, Comparison]) -> bool:
        """Months break the theorem's hypothesis on purpose, so they get no warning."""
        return any(
            len(group.compared) < len(group.labs) or (group.short and name != "months")
            for name, group in groups.items()
        )

    def _verdict(self, groups: dict[str, Comparison], d: int) -> str:
        main = [*groups.values()][-1]
        if not main.compared:
            return f"No lab could be used. {shortened(main.labs[0].name, 30)}: {main.outcomes[0]}."
        if "yours" not in groups:
            return self._flights_verdict(groups)
        left_out = len(main.labs) - len(main.compared)
        aside = f" {text.counted(left_out, 'file')} could not be compared: see the table." * bool(
            left_out
        )
        if main.short:
            fewest = min(main.short, key=lambda report: report.fewest_tosses)
            return (
                f"Too few tosses: {fewest.shortfall.replace('epsilon', 'ε')}. Agree on ε "
                f"before you look.{aside}"
            )
        if len(main.compared) == 1:
            return (
                f"Read out the fingerprint {main.first.fingerprint}, or add another lab to "
                f"compare.{aside}"
            )
        if main.seen == 1:
            return f"All {len(main.compared)} labs agree: {main.first.fingerprint}.{aside}"
        if main.seen <= d + 1 and self.method != "certificate":
            return (
                f"The labs give {main.seen} answers, which a list of d+1 = {d + 1} allows.{aside}"
            )
        return (
            f"{main.seen} answers are more than promised: either bad luck, which δ allows, or "
            f"the labs did not toss the same coins.{aside}"
        )

    def _flights_verdict(self, groups: dict[str, Comparison]) -> str:
        if self.source == "yours":
            return (
                "This tab holds no labs yet: upload files, or type counts. Until then, here "
                "are the flights."
            )
        parts = [f"The whole year rounds to {text.vector(self.year.estimate)}."]
        if dealt := groups.get("random"):
            short = ", with too few flights for the guarantee" * bool(dealt.short)
            parts.append(f"Random labs all sample that year{short}.")
        if "months" in groups:
            parts.append("Months are not samples of one distribution, so no short list binds them.")
        return " ".join(parts)

    def _worked(self, main: Comparison, own: bool) -> list[str]:
        if not main.compared:
            return ["There is no lab to estimate from."]
        first = main.first
        lines = [
            f"Needed: n = ⌈ln(2d/δ) / (2ε₀²)⌉ = {text.count(first.tosses_needed)} tosses "
            "of each coin."
        ]
        if not own:
            year = self.year
            lines.append(
                f"The whole year at EWR, JFK and LGA: {text.vector(year.frequency, 4)}, which "
                f"rounds to {text.vector(year.estimate, 4)}, fingerprint {year.fingerprint}."
            )
        for lab, outcome in zip(main.labs, main.outcomes, strict=True):
            if isinstance(outcome, Report):
                lines += [f"{lab.name}: {note}" for note in outcome.counts.notes]
        return lines

    def _code(self, main: Comparison) -> str:
        if not main.compared:
            return 'print("distinct-outputs", 0)  # no lab could be used'
        rounding = self.agreement.rounding(len(main.first.estimate))
        tables = [
            [[coin[k] for coin in report.counts.coins] for report in main.compared.values()]
            for k in (1, 2)
        ]
        return f"""\
import numpy as np
from replicability_core import {type(rounding).__name__}, coins

rounding = {rounding}
heads = {tables[0]}
tosses = {tables[1]}
estimates = coins.estimate(rounding, heads, tosses=tosses)
print("distinct-outputs", len(np.unique(estimates, axis=0)))
print("tosses-needed", coins.sample_size(rounding, delta={self.delta}))"""
