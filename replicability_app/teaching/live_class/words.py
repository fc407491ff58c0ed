"""What the projector says of a round."""

import numpy as np

from replicability_app import text
from replicability_app.drawing.colors import INK, Color
from replicability_app.engine.view import Key, Readout
from replicability_app.scenes.shared.coin_scene import sample_size_formula
from replicability_app.teaching.live_class import experiment
from replicability_app.teaching.live_class.model import Cloud
from replicability_app.teaching.rooms.snapshot import Source

NO_CLASSROOM = "Real phones need the app started with: replicability --classroom"
TITLES = {
    "raw": "Not rounded",
    "grid": "On a grid",
    "bricks": "On bricks",
    "bits": "Tossing on",
    "certificate": "With a certificate",
}


def title(cloud: Cloud) -> str:
    d, told = cloud.round.plan.d, TITLES[cloud.round.way]
    if d <= 3:
        return told
    return f"{told}, two coins of {d}" if cloud.to_scale else f"{told}, a pile for each answer"


def readouts(cloud: Cloud) -> list[Readout]:
    plan, way = cloud.round.plan, cloud.round.way
    labs, seen, simulated = len(cloud.first), cloud.answers.seen, int(cloud.of("simulated").sum())
    lists = {"grid": experiment.grid(plan).list_size, "bricks": plan.d + 1}
    short = _short(cloud)
    promised = way in lists and not short
    limit = f"list of {lists[way]:,} at most" if promised else ""
    if promised and seen > lists[way]:
        limit = "some off the list, as δ allows"
    planned = "as planned" if short else ""
    truth, known = cloud.round.secret.truth, cloud.round.revealed and cloud.has_truth
    who = f"{text.noun(labs, 'lab has', 'labs have')} tossed"
    if simulated:
        who = (
            text.noun(labs, "simulated lab")
            if simulated == labs
            else f"labs, {simulated:,} of them simulated"
        )
    return [
        Readout("labs", who, labs),
        Readout("answers", text.noun(seen, "answer", "different answers"), seen, note=limit),
        Readout("tosses", "tosses per coin", _needed(cloud), note=planned, more=known),
        *([Readout("true-bias", "the true bias", text.vector(truth, 3, 3))] if known else []),
    ]


def key(cloud: Cloud) -> Key:
    entries: dict[Source, tuple[str, Color, str]] = {
        "phone": ("●", INK, "a phone's lab"),
        "typed": ("◆", INK, "typed counts"),
        "simulated": ("○", INK, "a simulated lab"),
    }
    shown = [entry for source, entry in entries.items() if cloud.of(source).any()]
    return [*shown, ("+", INK, "the true bias")] if cloud.marks_truth else shown


def _needed(cloud: Cloud) -> int:
    return experiment.tosses_for(cloud.round.plan)[cloud.round.way in experiment.CERTIFYING]


def _short(cloud: Cloud) -> int:
    """Count the labs that typed fewer tosses than the promise takes."""
    return int((cloud.labs.longer.tosses[~cloud.labs.removed] < _needed(cloud)).sum())


def verdict(cloud: Cloud) -> str:
    if not len(cloud.first) and len(cloud.labs.names):
        return "Every lab has been removed. Restore some, or start a new round."
    if not len(cloud.first):
        return "Nobody has tossed yet. Join with the code, and press Toss."
    told = (
        _of_the_truth(cloud) if cloud.round.revealed and not cloud.drawing else _of_the_way(cloud)
    )
    if (short := _short(cloud)) and cloud.cells:
        return f"{told} {text.counted(short, 'lab')} typed too few tosses for the promise."
    return told


def _of_the_way(cloud: Cloud) -> str:
    round_, seen = cloud.round, cloud.answers.seen
    if round_.way == "raw":
        told = f"{text.counted(len(cloud.first), 'lab')}, {text.counted(seen, 'answer')}."
        return f"{told} The true bias stays hidden. How few answers can rounding leave?"
    if cloud.drawing:
        tossing = (
            "" if cloud.of("typed").all() else " Meanwhile, labs with the app's coins toss on."
        )
        return f"These shared bits are drawn now, and pick one of many shifted grids.{tossing}"
    if round_.way == "certificate":
        shared = "All labs round on the one grid that the bits picked"
        if seen == 1:
            return f"{shared}, and one answer is left."
        why = "" if cloud.of("typed").any() else ", as a bad r or a bad sample allows"
        return f"{shared}. They still split{why}."
    if round_.plan.d == 1:
        return "With one coin, the grid and the bricks are the same: a wall has two sides."
    if round_.secret.slide is None or not cloud.has_truth:
        return (
            "Grid and bricks get the same tosses and cells of one size. This bias was not picked "
            "to be hard, so the grid may do as well: bricks gain in the worst case."
        )
    if round_.way == "grid":
        return (
            "To be fair, both face their worst: the bias is a hardest point of the bricks, and the "
            "grid is slid to have its own there."
        )
    return (
        "The same tosses, cells of the same size, and a hardest point again. Yet a lab most likely "
        f"gives one of only d+1 = {round_.plan.d + 1} answers."
    )


def _of_the_truth(cloud: Cloud) -> str:
    if not cloud.has_truth:
        return "Every lab tossed real coins, and the app does not know their bias."
    plan, secret, answers = cloud.round.plan, cloud.round.secret, cloud.answers
    judged = ~cloud.of("typed") | (secret.slide is None)
    errors = np.abs(answers.points - secret.truth).max(axis=1)[answers.of_run][judged]
    close = int((errors <= plan.epsilon * (1 + 1e-9)).sum())
    who = text.counted(len(errors), "lab") + ("" if judged.all() else " with the app's coins")
    return (
        f"The true bias is {text.vector(secret.truth, 4, 5)}. {close:,} of {who} answered within "
        f"ε = {plan.epsilon:g} of it."
    )


def worked(cloud: Cloud) -> list[str]:
    plan = cloud.round.plan
    return [
        f"On the grid and on bricks: {sample_size_formula(experiment.bricks(plan), plan.delta)}",
        f"With a certificate: {sample_size_formula(experiment.certified(plan), plan.delta)}",
    ]


def code(cloud: Cloud) -> str:
    plan, kind, rest = cloud.round.plan, "ListRounding", ""
    if cloud.round.way in experiment.CERTIFYING:
        kind, rest = "CertificateRounding", f", delta={plan.delta}, certificate=0"
    return f"""\
from replicability_core import {kind}, coins

rounding = {kind}({plan.d}, epsilon={plan.epsilon}{rest})
print("tosses", coins.sample_size(rounding, delta={plan.delta}))"""
