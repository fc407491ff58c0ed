"""Algorithm 1 on real counts: which labs agree?"""

from functools import cached_property
from typing import Any, Self, TypeVar

from replicability_app import text
from replicability_app.data import labs as sources
from replicability_app.data.report import Agreement, Report, make_report
from replicability_app.data.tables import MAX_BYTES
from replicability_app.data.uploads import mark
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Camera, Choice, PrivateText, Setting, Switch
from replicability_app.engine.view import Button, Control, Heading, Readout, Uploads, View
from replicability_app.figures.lab_points import Gap
from replicability_app.scenes.shared.planning import plan_button
from replicability_app.scenes.shared.settings import (
    certificate_setting,
    delta_setting,
    epsilon_setting,
    seed_setting,
)
from replicability_app.scenes.your_data import panels, tables, words
from replicability_app.scenes.your_data.comparison import Comparison, largest_certificate

S = TypeVar("S", bound=Setting[Any])

OWN_HEADING = Heading(
    "Do your labs agree?",
    "Each [lab](#lab) rounds its frequencies to an [answer](#output) with a short fingerprint. "
    "The link carries the settings, and never the data.",
)


def lasting(setting: S) -> S:
    """Keep a setting through every preset that does not state it."""
    setting.made = True
    return setting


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

    source = lasting(
        Choice(
            "Labs",
            {"flights": "Both", "random": "Random", "months": "Months", "yours": "Yours"},
            help="The flights, dealt into labs at random, by month or both ways; or your own labs.",
        )
    )
    method = lasting(
        Choice(
            "Method",
            {"list": "List", "tight": "Tight", "certificate": "Certificate"},
            help="A tight list makes the same promise as a list, and never needs more tosses.",
        )
    )
    epsilon = lasting(epsilon_setting(low=0.005, high=words.MAX_EPSILON))
    delta = lasting(delta_setting())
    certificate = lasting(certificate_setting())  # never capped to fit the data: labs agreed on it
    solid = Switch("Draw three coins in 3D", False)
    seed = seed_setting()
    coin = PrivateText("Coin column", "", help="For files with a row per toss.")
    outcome = PrivateText("Outcome column", "", help="For files with a row per toss.")
    labs = Labs("Labs", ())
    camera = Camera()

    def act(self, action: str, argument: Any) -> Self:
        if action == "add":
            lab = sources.lab_from(argument)
            labs = sources.with_lab(self.labs, lab, replacing=argument.get("replace") is True)
            return self.replace(source="yours", labs=labs)
        if action == "remove":
            return self.replace(labs=sources.without(self.labs, argument))
        if action == "supersede":
            return self.replace(labs=sources.superseding(self.labs, argument))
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
        groups = {name: Comparison(labs, self.agreement) for name, labs in chosen.items()}
        main = [*groups.values()][-1]
        names, gap = main.coins, self._gap(main, own)
        d = len(names) or 1
        largest = min(largest_certificate(d, self.agreement), type(self).certificate.high)
        r = Control("certificate", high=max(largest, self.certificate))
        certified = self.method == "certificate"
        more = ["delta"] if certified else []
        if d == 3 or self.solid:
            more.append("solid")
        if "random" in groups:
            more.append("seed")
        shown = panels.pictures(groups, gap, self.solid) if main.compared else []
        if len(groups) == 1 or not shown:
            shown.append(tables.labs_table(main, own=own))
        if own and main.compared:
            shown.append(tables.estimates_table(main))
        buttons = [Button("report", "Download the report", download=True)]
        if (short := groups.get("yours", groups.get("random"))) and short.short:
            method = "secluded" if self.method == "list" else self.method
            buttons.append(plan_button(d, self.delta, short.shortest.fewest_tosses, method))
        if self.source == "yours":
            buttons.append(Button("undo", "Undo", undo=["labs"]))
        return View(
            panels=shown,
            readouts=self._readouts(groups, d, own),
            verdict=self._verdict(groups, gap),
            warning=any(self._warns(name, group) for name, group in groups.items()),
            key=panels.key(d, gap, self.solid) if main.compared else (),
            controls=["source", "method", "epsilon", r if certified else "delta"],
            more=more,
            buttons=buttons,
            heading=OWN_HEADING if own else None,
            uploads=Uploads(
                "add",
                {lab.name: mark(lab.counts) for lab in self.labs},
                ("coin", "heads", "tosses"),
                names[:50] if own and names else ["coin 1", "coin 2"],
                MAX_BYTES,
            ),
            worked=self._worked(main, own),
            code=self._code(main),
            results=lambda: tables.report_rows(groups.values()),
        )

    @staticmethod
    def _gap(main: Comparison, own: bool) -> Gap | None:
        """Choose the widest gap to draw. The flights keep their usual axes if those show one."""
        usual = [] if own else [gap for gap in main.gaps if gap.axis >= len(main.coins) - 2]
        return next(iter(usual or main.gaps), None)

    def _readouts(self, groups: dict[str, Comparison], d: int, own: bool) -> list[Readout]:
        *others, main = groups.values()
        certified = self.method == "certificate"
        limit = 1 if certified else d + 1
        found = [
            Readout(
                name,
                f"{text.noun(g.seen, 'answer')} from {text.counted(len(g.compared), 'lab')}",
                g.seen,
                alert=g.seen > limit or bool(g.gaps),
            )
            for name, g in [*(("random-outputs", g) for g in others), ("distinct-outputs", main)]
        ]
        promise = "likely answer, if r is good" if certified else "at most on one truth's list"
        found.append(Readout("list-size", promise, limit))
        if not main.compared:
            return found
        needed = main.first.tosses_needed
        found.append(Readout("tosses-needed", "tosses needed per coin", needed, more=True))
        if not others:
            enough = len(main.compared) - len(main.unguaranteed)
            label = f"with the {text.counted(needed, 'toss', 'tosses')} per coin needed"
            if any(words.doubt(main.reports[i]) for i in main.unguaranteed):
                label = "with enough tosses, read without doubt"
            shown, alert = f"{enough} of {len(main.compared)}", own and bool(main.unguaranteed)
            found.append(Readout("guaranteed-labs", label, enough, shown, alert))
        return found

    @staticmethod
    def _warns(name: str, group: Comparison) -> bool:
        """Months break the theorem's hypothesis on purpose, so they get no warning."""
        if len(group.compared) < len(group.labs):
            return True
        return name != "months" and bool(group.unguaranteed or group.gaps or group.copies)

    def _verdict(self, groups: dict[str, Comparison], gap: Gap | None) -> str:
        main = [*groups.values()][-1]
        if not main.compared:
            return words.nothing_compared(main)
        if "yours" in groups:
            return words.own_verdict(main)
        if self.source == "yours":
            return (
                "This tab holds no labs: upload files, or type counts. Until then, here are the "
                "flights."
            )
        return words.flights_verdict(groups, self.year, gap)

    def _worked(self, main: Comparison, own: bool) -> list[str]:
        if not main.compared:
            return ["There is no lab to estimate from."]
        lines = [
            f"With d = {len(main.coins):,} and ε₀ = {text.number(main.rounding.tolerance, 6)}, the "
            f"guarantee needs n = ⌈ln(2d/δ) / (2ε₀²)⌉ = {text.count(main.first.tosses_needed)} "
            f"{text.noun(main.first.tosses_needed, 'toss', 'tosses')} per coin."
        ]
        if not own:
            year = self.year
            lines.append(
                f"The whole year at EWR, JFK and LGA: {text.vector(year.frequency, 4)}, which "
                f"rounds to {text.vector(year.estimate, 4)}, fingerprint {year.fingerprint}."
            )
        return lines + [
            f"{main.labs[i].name}: {n}" for i, c in main.counts.items() for n in c.notes
        ]

    def _code(self, main: Comparison) -> str:
        if not main.compared:
            return 'print("distinct-outputs", 0)  # no lab could be used'
        rounding = main.rounding
        heads, tosses = [
            [[coin[k] for coin in report.counts.coins] for report in main.compared.values()]
            for k in (1, 2)
        ]
        return f"""\
import numpy as np
from replicability_core import {type(rounding).__name__}, coins

rounding = {rounding}
heads = {heads}
tosses = {tosses}
estimates = coins.estimate(rounding, heads, tosses=tosses)
conflicts = coins.conflicting_coins(rounding, estimates)  # none, if one list can hold them all
print("distinct-outputs", len(np.unique(estimates, axis=0)))
print("tosses-needed", coins.sample_size(rounding, delta={self.delta}))"""
