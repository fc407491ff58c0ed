"""A scene whose work can be undone and redone."""

from functools import partial
from typing import Self

from replicability_app.engine.actions import action
from replicability_app.engine.history import History
from replicability_app.engine.scene import M, Scene
from replicability_app.engine.view import Button


class Undoing(Scene[M]):
    history: History

    @action("undo")
    def undo(self) -> Self:
        return type(self).history.stepped(self, -1)

    @action("redo")
    def redo(self) -> Self:
        return type(self).history.stepped(self, 1)

    def undo_buttons(self, *, redo_under_more: bool = False) -> list[Button]:
        can = partial(type(self).history.can_step, self)
        return [
            Button("undo", "Undo", {"act": "undo"}, disabled=not can(-1)),
            Button("redo", "Redo", {"act": "redo"}, disabled=not can(1), more=redo_under_more),
        ]
