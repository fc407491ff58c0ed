"""The answer to a question: a scene's view, as the JSON that the browser draws."""

import csv
import io
import logging
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import orjson

from replicability_app.figures.palette import darkened, restyled
from replicability_app.scenes.changes import resolve
from replicability_app.scenes.scene import Scene
from replicability_app.scenes.view import Cell, Control, Panel, Readout, View
from replicability_app.stage.protocol import Question
from replicability_app.tables import MAX_BYTES

PRESENTING_SCALE = 1.3

_log = logging.getLogger(__name__)


def frame(kind: type[Scene], question: Question) -> bytes:
    """Answer with the changed scene. If that cannot be drawn, keep the last one that could."""
    attempts = [(question.values, question.changes), (question.values, [])]
    excuses: list[str] = []
    for values, changes in attempts:
        try:
            scene, notices = resolve(kind, values, changes)
            return _encoded(scene, excuses + notices, question)
        except Exception:  # a class must get a sentence, never a traceback
            _log.exception("could not draw %s", kind.name)
            excuses = ["Those settings could not be drawn, so they were not applied."]
    return _encoded(kind.opened({}).settled(), excuses, question)


def results_csv(kind: type[Scene], question: Question) -> bytes:
    scene, _ = resolve(kind, question.values, question.changes)
    return as_csv(scene.view().results())


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Write rows so that a spreadsheet reads UTF-8, and takes no text for a formula."""

    def inert(cell: Cell) -> Cell:
        risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if risky else cell

    output = io.StringIO()
    csv.writer(output).writerows(map(inert, row) for row in rows)
    return output.getvalue().encode("utf-8-sig")


def _encoded(scene: Scene, notices: list[str], question: Question) -> bytes:
    message = {"values": scene.texts(), "notices": notices} | _view(scene, scene.view(), question)
    return orjson.dumps(message, default=_listed, option=orjson.OPT_SERIALIZE_NUMPY)


def _listed(value: object) -> Any:
    if isinstance(value, np.ndarray):
        return value.tolist()
    raise TypeError(f"cannot send a {type(value).__name__}")


def _view(scene: Scene, view: View, question: Question) -> dict[str, Any]:
    return {
        "panels": [_panel(panel, question) for panel in view.panels],
        "readouts": list(map(_readout, view.readouts)),
        "key": [
            {"glyph": glyph, "color": darkened(color) if question.dark else color, "text": meaning}
            for glyph, color, meaning in view.key
        ],
        "verdict": view.verdict,
        "warning": bool(view.warning),
        "controls": [_control(scene, control) for control in view.controls],
        "more": [_control(scene, control) for control in view.more],
        "buttons": view.buttons,
        "uploads": None if view.uploads is None else {"names": view.uploads, "limit": MAX_BYTES},
        "heading": view.heading,
        "worked": view.worked,
        "code": view.code,
    }


def _panel(panel: Panel, question: Question) -> dict[str, Any]:
    figure = panel.figure
    if figure and (question.dark or question.large):
        figure = restyled(
            figure, dark=question.dark, scale=PRESENTING_SCALE if question.large else 1
        )
    return vars(panel) | {"figure": figure}


def _readout(readout: Readout) -> dict[str, Any]:
    return vars(readout) | {"value": str(readout.value), "text": readout.shown}


def _control(scene: Scene, control: Control | str) -> dict[str, Any]:
    control = Control(control) if isinstance(control, str) else control
    setting = scene.declared()[control.name]
    value = scene.values[control.name]
    spec: dict[str, Any] = setting.widget() | {
        "name": setting.name,
        "label": setting.label,
        "help": setting.help,
        "value": setting.format(value),
        "shown": value if control.shown is None else control.shown,
        "sliders": control.sliders,
    }
    if control.high is not None:
        spec["high"] = control.high
    if "marks" in spec:
        extra = [{"label": label, "at": at, "value": sets} for label, at, sets in control.marks]
        spec["marks"] = [m for m in extra + spec["marks"] if spec["low"] <= m["at"] <= spec["high"]]
    return spec
