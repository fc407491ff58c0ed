"""A step with choices, as a poll on the class's phones."""

import hashlib
from dataclasses import replace
from functools import lru_cache

from replicability_app.engine.markup import rendered
from replicability_app.teaching.lectures.lecture import Step
from replicability_app.teaching.lectures.parts import Lesson
from replicability_app.teaching.lectures.wording import as_asked, inline
from replicability_app.teaching.rooms.snapshot import Poll, Room


@lru_cache(maxsize=64)
def poll_of(step: Step, name: str, closed: bool, revealed: bool) -> Poll:
    """`name` tells the step from others. Its votes last for as long as its choices do."""
    options = [inline(step, choice.words) for choice in step.choices]
    return Poll(
        id=hashlib.sha256(repr((name, options)).encode()).hexdigest()[:16],
        question=rendered(as_asked(step) or step.title),
        options=options,
        closed=closed or revealed,
        right=[i for i, choice in enumerate(step.choices) if revealed and choice.right],
    )


def prompt(poll: Poll, room: Room) -> str:
    if room.invitation and room.invitation.elsewhere:
        return (
            "The phones follow another of your tabs. Press **Take the phones** to poll them here."
        )
    if poll.closed:
        return "The poll is closed. Talk it over, and then go on with Next."
    return "Vote on your phone. Then Next, or Page Down, closes the poll and shows the tally."


def tallied(lesson: Lesson, poll: Poll, room: Room) -> Lesson:
    """An open poll's tally does not even reach the projector."""
    if not poll.closed:
        return replace(lesson, next=lesson.next and replace(lesson.next, label="Tally →"))
    if room.poll != poll.id or not any(room.votes):
        return lesson
    counted = zip(lesson.options, room.votes, strict=True)
    return replace(lesson, options=[replace(option, votes=votes) for option, votes in counted])
