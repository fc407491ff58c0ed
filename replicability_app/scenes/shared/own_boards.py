"""The boards that a person has painted."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from replicability_app import json_text
from replicability_app.engine.work import Work
from replicability_app.scenes.shared import painting

MAX_BOARDS = 200


class OwnBoards(Work[Mapping[int, str]]):
    """Boards by their number, with the one that was painted last at the end. In the browser they
    are a list of pairs: `[[2, "A12B613"], [1, …]]`."""

    lasting = True
    empty: Mapping[int, str] = MappingProxyType({})

    def parse(self, text: str) -> Mapping[int, str]:
        return _parsed(text)

    def format(self, value: Mapping[int, str]) -> str:
        return json_text.write(list(value.items())).decode()


@lru_cache(maxsize=8)
def _parsed(text: str) -> Mapping[int, str]:
    try:
        boards = {int(number): painting.checked(board) for number, board in json_text.read(text)}
    except (TypeError, ValueError, OverflowError):
        raise ValueError("they are not a list of numbered boards") from None
    return MappingProxyType(boards)


def number_of(boards: Mapping[int, str], board: str) -> int | None:
    """Of two that are alike, take the one that was painted last."""
    return next((number for number, each in reversed([*boards.items()]) if each == board), None)


def latest(boards: Mapping[int, str]) -> str:
    return [painting.BLANK, *boards.values()][-1]


def with_board(boards: Mapping[int, str], number: int | None, board: str) -> Mapping[int, str]:
    """Change the board with this number, or with None add one. A blank one is not kept."""
    others = {n: each for n, each in boards.items() if n != number}
    if board == painting.BLANK:
        return others
    if len(others) >= MAX_BOARDS:
        raise ValueError(f"this browser holds {MAX_BOARDS} boards. Clear one of them first")
    return others | {number or min(set(range(1, len(others) + 2)) - others.keys()): board}


def label(number: int) -> str:
    return "Yours" if number == 1 else f"Yours {number}"
