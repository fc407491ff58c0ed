"""Labs with real counts: a visitor's uploads, and the flights that the page opens on."""

import csv
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, lru_cache
from importlib import resources
from typing import Any, cast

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

    name: str  # as it is shown: numbered, if another lab has it too
    counts: Counts | None
    error: str = ""
    _: KW_ONLY
    id: str = ""  # of an upload
    given_name: str = ""  # the file's own
    digest: str = ""  # of the file's bytes, by which it is known when it is chosen again
    chosen: tuple[tuple[str, str], ...] = ()  # the choices with which it was read

    @property
    def needs_help(self) -> bool:
        return not self.counts or bool(self.counts.doubts)


def lab_from(fields: object) -> Lab:
    match fields:
        case {"id": str(id_), "name": str(name), **rest}:
            name = tidy(name[:MAX_LAB_NAME]) or "Unnamed"
        case _:
            raise ValueError("a lab must have an id and a name")
    if not isinstance(chosen := rest.get("chosen", {}), dict):
        raise ValueError("a lab's choices must map names to text")
    error = (tidy(str(rest["error"])[:500]) or "unreadable") if "error" in rest else ""
    return Lab(
        name,
        None if error else Counts.from_json(cast(dict[str, Any], rest)),
        error,
        id=id_,
        given_name=str(rest.get("given_name", name))[:MAX_LAB_NAME],
        digest=str(rest.get("digest", "")),
        chosen=tuple((str(choice), str(text)) for choice, text in chosen.items()),
    )


def with_lab(labs: tuple[Lab, ...], lab: Lab) -> tuple[Lab, ...]:
    """Add a lab, also if its file could not be read, so that none is lost from view."""
    if any(other.id == lab.id for other in labs):
        raise ValueError("that upload is in the list already")
    return parsed(written((*labs, _named_apart(lab, labs))))


def replacing(labs: tuple[Lab, ...], id_: str, lab: Lab) -> tuple[Lab, ...]:
    """Put a lab in the place of the one with this id."""
    others = without(labs, id_)
    place = [each.id for each in labs].index(id_)
    same_name = lab.given_name == labs[place].given_name
    lab = replace(lab, name=labs[place].name) if same_name else _named_apart(lab, others)
    return parsed(written((*others[:place], lab, *others[place:])))


def without(labs: tuple[Lab, ...], id_: str) -> tuple[Lab, ...]:
    if all(lab.id != id_ for lab in labs):
        raise ValueError("that lab is no longer in the list")
    return tuple(lab for lab in labs if lab.id != id_)


def _named_apart(lab: Lab, others: tuple[Lab, ...]) -> Lab:
    taken = {other.name for other in others}
    numbered = (f"{lab.name[: MAX_LAB_NAME - 5]} ({n})" for n in range(2, len(others) + 2))
    return replace(lab, name=next(name for name in (lab.name, *numbered) if name not in taken))


def written(labs: tuple[Lab, ...]) -> str:
    fields = [
        {"id": lab.id, "name": lab.name, "given_name": lab.given_name, "digest": lab.digest}
        | {"chosen": dict(lab.chosen)}
        | (lab.counts.to_json() if lab.counts else {"error": lab.error})
        for lab in labs
    ]
    return json_text.write_lines(fields)


@lru_cache(maxsize=4)
def parsed(text: str) -> tuple[Lab, ...]:
    limits = f"the page holds at most {MAX_LABS} labs, with {MAX_ENTRIES:,} coins among them"
    if len(text.encode()) > MAX_TEXT:
        raise ValueError(f"{limits}, in {MAX_TEXT // 1000} kB")
    fields = json_text.read_lines(text)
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
