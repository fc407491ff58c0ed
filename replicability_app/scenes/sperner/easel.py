"""Which coloring is on the screen: an example, a board from the link, or one of the visitor's own.

A stroke changes an own board, and makes a new one out of anything else. So no board is ever
painted over from another.
"""

from typing import Self

from replicability_app.engine.actions import action
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Choice, Dimensions
from replicability_app.engine.view import Control
from replicability_app.scenes.shared import own_boards, painting
from replicability_app.scenes.shared.painting import BLANK
from replicability_app.scenes.shared.settings import seed_setting
from replicability_app.scenes.sperner.model import Model

EXAMPLES = {
    "wavy": "Wavy",
    "grid": "Grid",
    "secluded": "Bricks",
    "voronoi": "Voronoi",
    "algorithm": "Coin algorithm",
}
PUZZLES = {name: name.capitalize() for name in painting.PUZZLES}
FROM_LINK = {"painted": "From the link", "scratch": "Also from the link"}
BOARD_SETTINGS = ("d", "coloring", "seed", "board", "scratch")


class Easel(Scene[Model]):
    d = Dimensions("Dimension, d", 2, 3, 2)
    coloring = Choice("Coloring", EXAMPLES | FROM_LINK | PUZZLES)
    seed = seed_setting()
    board = painting.PaintedBoard("The painted board that is shown", BLANK, kept=True)
    scratch = painting.PaintedBoard("A board from the link that is put aside", BLANK, kept=True)
    boards = own_boards.OwnBoards(shown_by=BOARD_SETTINGS)

    def resumed(self) -> Self:
        return self._showing(self.boards.latest) if self.boards.each else self

    def following(self, before: Self) -> Self:
        board = self.boards.by_number.get(before.boards.number_of(self._painted) or 0)
        return self.replace(coloring="painted", board=board) if board else self

    @action("show")
    def show(self, choice: str) -> Self:
        if choice in (own := self._own_by_choice()):
            return self._showing(own[choice])
        # A link to an example does not carry the visitor's own board.
        return self.replace(coloring=choice, board=self._linked().get("painted", BLANK))

    def repainted(self, board: str) -> Self:
        boards = self.boards.with_board(self.boards.number_of(self._painted), board)
        if boards == self.boards:
            return self._showing(board)
        return self._showing(board).with_work({"boards": type(self).boards.format(boards)})

    @property
    def board_title(self) -> str:
        if self._painted is None:
            return "An example"
        return "The link's board" if self.coloring in self._linked() else "Your board"

    def board_menu(self) -> Control:
        if self.d == 3:
            shown = self.coloring if self.coloring in EXAMPLES else "wavy"
            return Control("coloring", shown, action="show", options=EXAMPLES)
        own = {
            f"own-{number}": own_boards.label(number) for number in sorted(self.boards.by_number)
        }
        linked = dict(zip(self._linked(), FROM_LINK.values(), strict=False))
        shown = self.coloring
        if self._painted is not None and shown not in linked:
            number = self.boards.number_of(self._painted)
            shown = f"own-{number}" if number else "blank"
        options = EXAMPLES | PUZZLES | linked | own | {"blank": "Blank"}
        return Control("coloring", shown, action="show", options=options)

    @property
    def _painted(self) -> str | None:
        """The board on the screen, unless that is an example."""
        return {"painted": self.board, "scratch": self.scratch}.get(self.coloring)

    def _own_by_choice(self) -> dict[str, str]:
        own = {f"own-{number}": board for number, board in self.boards.by_number.items()}
        return own | {"blank": BLANK}

    def _linked(self) -> dict[str, str]:
        """Return the boards in the settings that are not the visitor's, by their coloring."""
        held, own = {"painted": self.board, "scratch": self.scratch}, self._own_by_choice().values()
        return {coloring: board for coloring, board in held.items() if board not in own}

    def _showing(self, board: str) -> Self:
        """The link's board makes room, and stays in the menu."""
        aside = self._linked().get("painted", self.scratch)
        return self.replace(coloring="painted", board=board, scratch=aside)
