"""From a question to a frame, or to a table of results."""

import csv
import io
import logging
from collections.abc import Iterable, Sequence

from replicability_app.engine.frame import Frame, frame_of
from replicability_app.engine.links import resolve
from replicability_app.engine.question import Question
from replicability_app.engine.room import Room
from replicability_app.engine.scene import Scene
from replicability_app.engine.view import Cell

_log = logging.getLogger(__name__)


def answer(kind: type[Scene], question: Question) -> Frame:
    return answered(kind, question)[1]


def answered(
    kind: type[Scene], question: Question, room: Room | None = None, after: Room | None = None
) -> tuple[Scene, Frame]:
    """Answer with the changed scene. If that cannot be drawn, keep the last one that could.

    The changes are made in `room`. Once their orders are carried out, it is drawn in `after`.
    """
    excuses: list[str] = []
    for changes in (question.changes, []):
        try:
            scene, notices = resolve(kind, question.values, changes, room)
            scene = scene.handed(after) if after else scene
            idle = not question.changes
            return scene, frame_of(scene, excuses + notices, question.values, idle=idle)
        except Exception:  # a class must get a sentence, never a traceback
            _log.exception("could not draw %s", kind.name)
            excuses = ["Those settings could not be drawn, so they were not applied."]
    scene = kind.opened({}).settled()
    return scene, frame_of(scene, excuses, question.values)


def results_csv(kind: type[Scene], question: Question, room: Room | None = None) -> bytes:
    scene, _ = resolve(kind, question.values, question.changes, room)
    return as_csv(scene.view().results())


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Write rows so that a spreadsheet reads UTF-8, and takes no text for a formula."""

    def inert(cell: Cell) -> Cell:
        risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if risky else cell

    output = io.StringIO()
    csv.writer(output).writerows(map(inert, row) for row in rows)
    return output.getvalue().encode("utf-8-sig")
