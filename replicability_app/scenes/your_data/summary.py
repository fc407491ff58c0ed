"""The readouts, the verdict and the worked numbers for all the groups together."""

from replicability_app import text
from replicability_app.engine.view import Readout
from replicability_app.scenes.your_data import words
from replicability_app.scenes.your_data.group import LabGroup
from replicability_app.scenes.your_data.lab_points import Gap
from replicability_app.scenes.your_data.model import Model


def readouts(model: Model, groups: dict[str, LabGroup], d: int, own: bool) -> list[Readout]:
    *others, main = groups.values()
    certified = model.method == "certificate"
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
    found.append(Readout("tosses-needed", "tosses per coin for the guarantee", needed, more=True))
    if not others:
        enough = len(main.compared) - len(main.unguaranteed)
        label = f"with the {text.counted(needed, 'toss', 'tosses')} per coin that suffice"
        if any(words.doubt(main.reports[i]) for i in main.unguaranteed):
            label = "with enough tosses, read without doubt"
        shown, alert = f"{enough} of {len(main.compared)}", own and bool(main.unguaranteed)
        found.append(Readout("guaranteed-labs", label, enough, shown, alert))
    return found


def verdict(model: Model, groups: dict[str, LabGroup], gap: Gap | None) -> str:
    main = [*groups.values()][-1]
    if not main.compared:
        return words.nothing_compared(main)
    if "yours" in groups:
        return words.own_verdict(main)
    if model.source == "yours":
        return (
            "This tab holds no labs: upload files, or type counts. Until then, here are the "
            "flights."
        )
    return words.flights_verdict(groups, model.year, gap)


def worked(model: Model, main: LabGroup, own: bool) -> list[str]:
    if not main.compared:
        return ["There is no lab to estimate from."]
    lines = [
        f"With d = {len(main.coins):,} and ε₀ = {text.number(main.rounding.tolerance, 6)}, the "
        f"guarantee needs n = ⌈ln(2d/δ) / (2ε₀²)⌉ = {text.count(main.first.tosses_needed)} "
        f"{text.noun(main.first.tosses_needed, 'toss', 'tosses')} per coin."
    ]
    if not own:
        year = model.year
        lines.append(
            f"The whole year at EWR, JFK and LGA: {text.vector(year.frequency, 4)}, which "
            f"rounds to {text.vector(year.estimate, 4)}, fingerprint {year.fingerprint}."
        )
    return lines + [f"{main.labs[i].name}: {n}" for i, c in main.counts.items() for n in c.notes]


def code(model: Model, main: LabGroup) -> str:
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
print("tosses-needed", coins.sample_size(rounding, delta={model.delta}))"""
