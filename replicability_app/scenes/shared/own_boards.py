"""The boards that a person has painted."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from replicability_app import json_text
from replicability_app.engine.work import Work
from replicability_app.scenes.shared import painting

MAX_BOARDS = 200


class Own(NamedTuple):
    number: int
    turn: int  # the highest was painted last
    board: str


@dataclass(frozen=True)
class Boards:
    each: tuple[Own, ...] = ()

    @cached_property
    def by_number(self) -> dict[int, str]:
        """With the one that was painted last at the end."""
        return {own.number: own.board for own in sorted(self.each, key=lambda own: own.turn)}

    @property
    def latest(self) -> str:
        return [painting.BLANK, *self.by_number.values()][-1]

    @property
    def free_number(self) -> int:
        return min(set(range(1, len(self.each) + 2)) - self.by_number.keys())

    def number_of(self, board: str | None) -> int | None:
        """Of two that are alike, take the one that was painted last."""
        return next((n for n, each in reversed(self.by_number.items()) if each == board), None)

    def with_board(self, number: int | None, board: str) -> "Boards":
        """Change the board with this number, or with None add one. A blank one is not kept."""
        if board == painting.BLANK:
            return Boards(tuple(own for own in self.each if own.number != number))
        turn = 1 + max((own.turn for own in self.each), default=0)
        new = Own(number or self.free_number, turn, board)
        if number:
            return Boards(tuple(new if own.number == number else own for own in self.each))
        if len(self.each) >= MAX_BOARDS:
            raise ValueError(f"this browser holds {MAX_BOARDS} boards. Clear one of them first")
        return Boards((*self.each, new))


class OwnBoards(Work[Boards]):
    """In the browser each is a line such as `[2,17,"A12B613"]`."""

    lasting = True
    empty = Boards()

    def parse(self, text: str) -> Boards:
        return _parsed(text)

    def format(self, value: Boards) -> str:
        return json_text.write_lines(map(list, value.each))


@lru_cache(maxsize=8)
def _parsed(text: str) -> Boards:
    try:
        lines = json_text.read_lines(text)
        stored = [Own(int(n), int(turn), painting.checked(b)) for n, turn, b in lines]
    except (TypeError, ValueError, OverflowError):
        raise ValueError("they are not numbered boards") from None
    # Undo may bring back a board whose number another tab has since given to a new one.
    spare, seen = max((own.number for own in stored), default=0), set[int]()
    for place, own in enumerate(stored):
        if own.number in seen:
            stored[place] = own._replace(number=(spare := spare + 1))
        seen.add(own.number)
    return Boards(tuple(stored))


def label(number: int) -> str:
    return "Yours" if number == 1 else f"Yours {number}"
