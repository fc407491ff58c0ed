"""Labs with real counts: a visitor's uploads, and the flights that the page opens on."""

import csv
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib import resources

import numpy as np

from replicability_app import json_text
from replicability_app.data.tables import Counts
from replicability_app.data.tables.counts import Coin
from replicability_core.names import tidy

MAX_LABS = 60
MAX_ENTRIES = 6_000  # coins, over all labs
MAX_TEXT = 700_000
MAX_LAB_NAME = 255  # as for a file
RANDOM_LABS, FLIGHTS_A_LAB = 11, 8618
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@dataclass(frozen=True)
class Lab:
    """Counts, or why a file gave none."""

    name: str
    counts: Counts | None
    error: str = ""
    namesake: str = ""  # the lab whose name it came with, and which it may be meant to correct


def lab_from(fields: object) -> Lab:
    if not isinstance(fields, dict) or not isinstance(fields.get("name"), str):
        raise ValueError("a lab must have a name")
    name = tidy(fields["name"][:MAX_LAB_NAME]) or "Unnamed"
    namesake = str(fields.get("namesake", ""))[:MAX_LAB_NAME]
    if "error" in fields:
        return Lab(name, None, tidy(str(fields["error"])[:500]) or "unreadable", namesake)
    return Lab(name, Counts.from_json(fields), namesake=namesake)


def with_lab(labs: tuple[Lab, ...], lab: Lab, *, replacing: bool = False) -> tuple[Lab, ...]:
    """Add a lab. It takes the place of the one with its name only if it is `replacing`. Otherwise
    it is numbered beside it, so that a file which could not be read is never lost from view."""
    taken = {other.name: other for other in labs}
    if lab.name not in taken:
        joined = (*labs, lab)
    elif replacing:
        lab = replace(lab, namesake=taken[lab.name].namesake)
        joined = tuple(lab if other.name == lab.name else other for other in labs)
    else:
        names = (f"{lab.name[: MAX_LAB_NAME - 5]} ({n})" for n in range(2, len(labs) + 2))
        free = next(name for name in names if name not in taken)
        joined = (*labs, replace(lab, name=free, namesake=lab.name))
    return parsed(written(joined))


def without(labs: tuple[Lab, ...], name: object) -> tuple[Lab, ...]:
    kept = (lab for lab in labs if lab.name != name)
    return tuple(replace(lab, namesake="") if lab.namesake == name else lab for lab in kept)


def superseding(labs: tuple[Lab, ...], name: object) -> tuple[Lab, ...]:
    """Let a numbered lab take the name and the place of its namesake."""
    for lab in labs:
        if lab.name == name and lab.namesake:
            return with_lab(without(labs, name), replace(lab, name=lab.namesake), replacing=True)
    raise ValueError("that lab has no older version here")


def written(labs: tuple[Lab, ...]) -> str:
    fields = [
        {"name": lab.name, **(lab.counts.to_json() if lab.counts else {"error": lab.error})}
        | ({"namesake": lab.namesake} if lab.namesake else {})
        for lab in labs
    ]
    return json_text.write(fields).decode()


@lru_cache(maxsize=4)
def parsed(text: str) -> tuple[Lab, ...]:
    limits = f"the page holds at most {MAX_LABS} labs, with {MAX_ENTRIES:,} coins among them"
    if len(text.encode()) > MAX_TEXT:
        raise ValueError(f"{limits}, in {MAX_TEXT // 1000} kB")
    if not isinstance(fields := json_text.read(text), list):
        raise ValueError("labs must be a list")
    if len(fields) > MAX_LABS:
        raise ValueError(limits)
    labs = tuple(map(lab_from, fields))
    if sum(len(lab.counts.coins) for lab in labs if lab.counts) > MAX_ENTRIES:
        raise ValueError(limits)
    return labs


@cache
def by_month() -> tuple[Lab, ...]:
    table = resources.files("replicability_app").joinpath("data/flights_late_2013.csv")
    months: list[list[Coin]] = [[] for _ in MONTHS]
    for row in csv.DictReader(table.read_text().splitlines()):
        months[int(row["month"]) - 1].append(
            Coin(row["airport"], int(row["late"]), int(row["flights"]))
        )
    return tuple(Lab(name, Counts.of(coins)) for name, coins in zip(MONTHS, months, strict=True))


@cache
def whole_year() -> Counts:
    airports = zip(*(lab.counts.coins for lab in by_month() if lab.counts), strict=True)
    return Counts.of(
        [
            Coin(each[0].name, sum(c.heads for c in each), sum(c.tosses for c in each))
            for each in airports
        ]
    )


@lru_cache(maxsize=16)
def at_random(seed: int) -> tuple[Lab, ...]:
    """Deal each airport's flights into disjoint labs. Only where the late ones go matters."""
    rng, hands = np.random.default_rng(seed), []
    for airport in whole_year().coins:
        sizes = [FLIGHTS_A_LAB] * RANDOM_LABS + [airport.tosses - FLIGHTS_A_LAB * RANDOM_LABS]
        late = rng.multivariate_hypergeometric(sizes, airport.heads)[:-1].tolist()
        hands.append([Coin(airport.name, heads, FLIGHTS_A_LAB) for heads in late])
    return tuple(
        Lab(str(i), Counts.of(coins)) for i, coins in enumerate(zip(*hands, strict=True), 1)
    )
