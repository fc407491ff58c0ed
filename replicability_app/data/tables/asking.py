"""Stopping once. Each doubt comes with its likely answers, which are tried until no doubt is left.
So all causes are named together, and every reading that is offered is known to work."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from replicability_app.data.reading import Reading
from replicability_app.data.tables.counts import Counts, Doubt, TableError

MAX_OFFERS = 5


class Offer(NamedTuple):
    reading: Reading
    counts: Counts


_Found = tuple[int, list[str], Offer]  # how unlikely it is, and the doubts that it settles


class Question(TableError):
    """A file has several readings. `offers` has the likeliest first."""

    def __init__(self, causes: Sequence[str], offers: Sequence[Offer]) -> None:
        super().__init__(". Also, ".join(causes))
        self.causes, self.offers = list(causes), list(offers)


def question(
    doubt: Doubt, reading: Reading, read: Callable[[Reading], Counts], tries: int
) -> Question:
    """Find the likeliest reading, and those that depart from it at one doubt."""
    budget, dead_ends = iter(range(tries)), list[list[str]]()

    def settled(doubt: Doubt, reading: Reading, met: list[str], widely: bool) -> list[_Found]:
        found: list[_Found] = []
        met = [*met, str(doubt)]
        for rank, (answer, _) in enumerate(zip(doubt.answers, budget, strict=False)):
            changed = replace(reading, **answer)
            try:
                found.append((rank, met, Offer(changed, read(changed))))
            except Doubt as further:
                deeper = settled(further, changed, met, widely and not found)
                found += [(rank + later, causes, offer) for later, causes, offer in deeper]
            except TableError as error:
                dead_ends.append([*met, str(error)])
            if found and not widely:
                break
        dead_ends.append(met)
        return found

    if not (found := settled(doubt, reading, [], widely=True)):
        return Question(dead_ends[0][:3], [])
    _, causes, likeliest = found[0]
    offers = {likeliest.counts.coins: likeliest}
    for *_, offer in sorted(found, key=lambda each: each[0]):
        offers.setdefault(offer.counts.coins, offer)
    return Question([*causes, *likeliest.counts.doubt_clauses], [*offers.values()][:MAX_OFFERS])
