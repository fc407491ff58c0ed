"""What every kind of file comes down to: heads and tosses for named coins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from replicability_core.coins import MAX_TOSSES
from replicability_core.names import name_key, tidy

MAX_BYTES = 250_000_000
MAX_COINS = 2_000
MAX_NAME = 200


class TableError(ValueError):
    """A file cannot be read. The message is one line, and names the cause."""


class Doubt(TableError):
    """One reason why a file has several readings. Each answer is a change to the `Reading`."""

    def __init__(self, cause: str, advice: str, *answers: dict[str, str]) -> None:
        super().__init__(f"{cause}; {advice}")
        self.cause, self.answers = cause, answers


def shortened(text: str) -> str:
    text = tidy(text[:200])
    return text if len(text) <= 40 else text[:40] + "..."


def quoted(text: str) -> str:
    return f'"{shortened(text)}"'


def some(items: Sequence[str], most: int = 5) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")


def require_few(coins: int, advice: str = "") -> None:
    if coins > MAX_COINS:
        raise TableError(f"there are {coins:,} coins, and the limit is {MAX_COINS:,}{advice}")


def migrate(report: dict[str, Any]) -> dict[str, Any]:
    """Return stored counts in today's form. The first reports have no doubts."""
    return {"doubts": []} | report


class Coin(NamedTuple):
    name: str
    heads: int
    tosses: int
    missing: int = 0


@dataclass(frozen=True)
class Counts:
    """Coins in the order of their names, and notes on how they were read and what was left out.
    The `doubts` about that reading void the guarantee."""

    coins: tuple[Coin, ...]
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, coins: Sequence[Coin], notes: Iterable[str] = (), doubts: Iterable[str] = ()
    ) -> Self:
        """Check and order coins. The partition is not symmetric in its axes, so order matters."""
        if not coins:
            raise TableError("there are no coins under the header")
        require_few(len(coins))
        by_key: dict[str, Coin] = {}
        for coin in coins:
            if not 0 < len(name := tidy(coin.name)) <= MAX_NAME:
                raise TableError(f"a name must have 1 to {MAX_NAME} characters, got {quoted(name)}")
            if (key := name_key(name)) in by_key:
                raise TableError(f"two coins are named {quoted(name)}; case does not count")
            if coin.tosses == 0:
                raise TableError(f"coin {quoted(name)} has no tosses")
            if not 0 <= coin.heads <= coin.tosses <= MAX_TOSSES or coin.missing < 0:
                raise TableError(
                    f"coin {quoted(name)} needs 0 <= heads <= tosses <= {MAX_TOSSES:,}"
                )
            by_key[key] = coin if name == coin.name else coin._replace(name=name)
        return cls(tuple(by_key[key] for key in sorted(by_key)), tuple(notes), tuple(doubts))

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(name_key(coin.name) for coin in self.coins)

    @property
    def doubt_clauses(self) -> list[str]:
        return [doubt[:1].lower() + doubt[1:].rstrip(".") for doubt in self.doubts]

    @property
    def in_brief(self) -> str:
        return some([f"{shortened(c.name)}: {c.heads:,} of {c.tosses:,}" for c in self.coins], 8)

    def to_json(self) -> dict[str, list[Any]]:
        names, heads, tosses, missing = map(list, zip(*self.coins, strict=True))
        return {
            "coins": names,
            "heads": heads,
            "tosses": tosses,
            "missing": missing,
            "notes": list(self.notes),
            "doubts": list(self.doubts),
        }

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        kinds = {"coins": str, "heads": int, "tosses": int, "missing": int, "notes": str}
        kinds, fields = kinds | {"doubts": str}, migrate(fields)
        for name, kind in kinds.items():
            values = fields.get(name)
            if not isinstance(values, list) or any(type(value) is not kind for value in values):
                raise TableError(
                    f'"{name}" must be a list of {"texts" if kind is str else "whole numbers"}'
                )
        columns = [fields[name] for name in list(kinds)[:4]]
        if len(set(map(len, columns))) > 1:
            raise TableError("coins, heads, tosses and missing must be equally long")
        notes, doubts = ([tidy(n[:500]) for n in fields[k][:20]] for k in ("notes", "doubts"))
        return cls.of([Coin(*row) for row in zip(*columns, strict=True)], notes, doubts)
