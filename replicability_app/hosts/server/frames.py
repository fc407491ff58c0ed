"""The job that a lane does for a question. All that goes in and out of it pickles."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from replicability_app import json_text
from replicability_app.engine.answer import answered
from replicability_app.engine.question import Question
from replicability_app.engine.room import Cue, Order, Room
from replicability_app.engine.scene import Scene


@dataclass(frozen=True)
class Computed:
    frame: bytes  # as JSON
    unfinished: bool  # it has slow work left
    orders: Sequence[Order]
    cue: Cue


def compute(
    kind: type[Scene],
    question: Question,
    room: Room | None,
    after: Room | None,
    notices: Sequence[str],
) -> Computed:
    scene, frame = answered(kind, question, room, after)
    if notices:
        frame = replace(frame, notices=[*frame.notices, *notices])
    return Computed(json_text.write(frame), frame.progress is not None, scene.orders, scene.cue())
