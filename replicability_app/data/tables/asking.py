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


class Question(TableError):
    """A file has several readings. `offers` has the likeliest first, and then `causes` need not
    say what to do."""

    def __init__(self, errors: Sequence[TableError], offers: Sequence[Offer] = ()) -> None:
        more = offers[0].counts.doubt_clauses if offers else []
        super().__init__(". Also, ".join([*map(str, errors), *more]))
        self.causes = [
            e.cause if offers and isinstance(e, Doubt) else str(e) for e in errors
        ] + more
        self.offers = list(offers)


_Found = tuple[int, list[TableError], Offer]  # how unlikely it is, and the doubts that it settles


def question(
    doubt: Doubt, reading: Reading, read: Callable[[Reading], Counts], tries: int
) -> Question:
    """Find the likeliest reading, and those that depart from it at one doubt."""
    budget, dead_ends = iter(range(tries)), list[list[TableError]]()

    def settled(
        doubt: Doubt, reading: Reading, met: list[TableError], widely: bool
    ) -> list[_Found]:
        found: list[_Found] = []
        met = [*met, doubt]
        for rank, (answer, _) in enumerate(zip(doubt.answers, budget, strict=False)):
            changed = replace(reading, **answer)
            try:
                found.append((rank, met, Offer(changed, read(changed))))
            except Doubt as further:
                if changed != reading:
                    deeper = settled(
                        further.with_traceback(None), changed, met, widely and not found
                    )
                    found += [(rank + later, errors, offer) for later, errors, offer in deeper]
            except TableError as error:
                dead_ends.append([*met, error.with_traceback(None)])
            if found and not widely:
                break
        dead_ends.append(met)
        return found

    if not (found := settled(doubt, reading, [], widely=True)):
        return Question(dead_ends[0][:3])
    _, errors, likeliest = found[0]
    offers = {likeliest.counts.coins: likeliest}
    for *_, offer in sorted(found, key=lambda each: each[0]):
        offers.setdefault(offer.counts.coins, offer)
    return Question(errors, [*offers.values()][:MAX_OFFERS])
