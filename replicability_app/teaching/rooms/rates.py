"""Counting what happened lately."""

import time
from collections import OrderedDict
from collections.abc import Hashable


class Recent:
    """The different things seen in the last so many seconds, up to a limit."""

    def __init__(self, limit: int, seconds: float) -> None:
        self._limit, self._seconds = limit, seconds
        self._seen: dict[Hashable, float] = {}

    @property
    def full(self) -> bool:
        oldest = time.monotonic() - self._seconds
        self._seen = {thing: at for thing, at in self._seen.items() if at > oldest}
        return len(self._seen) >= self._limit

    def add(self, thing: Hashable) -> None:
        if not self.full:
            self._seen.setdefault(thing, time.monotonic())


class RecentByAddress:
    """One count for each address. Those that were seen longest ago make way."""

    MAX_ADDRESSES = 5000

    def __init__(self, limit: int, seconds: float) -> None:
        self._limit, self._seconds = limit, seconds
        self._counts: OrderedDict[str, Recent] = OrderedDict()

    def full(self, address: str) -> bool:
        return address in self._counts and self._counts[address].full

    def add(self, address: str, thing: Hashable) -> None:
        self._counts.setdefault(address, Recent(self._limit, self._seconds)).add(thing)
        self._counts.move_to_end(address)
        if len(self._counts) > self.MAX_ADDRESSES:
            self._counts.popitem(last=False)
