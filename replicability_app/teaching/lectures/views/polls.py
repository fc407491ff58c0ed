"""A question with choices, as a poll on the class's phones."""

import hashlib
from dataclasses import replace

from replicability_app.markup.html import plain
from replicability_app.markup.macros import needed
from replicability_app.teaching.lectures.deck import Click, Deck
from replicability_app.teaching.lectures.views.parts import Lesson
from replicability_app.teaching.lectures.views.picture import as_asked
from replicability_app.teaching.rooms.snapshot import Poll, Room


def poll_of(deck: Deck, click: Click, run: int, closed: bool) -> Poll:
    """Its votes last for as long as its step and its choices do, in one run."""
    options = [as_asked(deck, click.step, words) for words in click.choices]
    name = f"{plain(deck.title)}/{click.step}" + "/" * run
    question = as_asked(deck, click.step, click.question or f"<p>{click.title}</p>")
    return Poll(
        id=hashlib.sha256(repr((name, options)).encode()).hexdigest()[:16],
        question=question,
        options=options,
        closed=closed or bool(click.answer),
        right=[i for i, ticked in enumerate(click.answer.ticked if click.answer else ()) if ticked],
        macros=needed(question + "".join(options), deck.definitions),
    )


def prompt(poll: Poll, room: Room) -> str:
    if room.invitation and room.invitation.elsewhere:
        return (
            "The phones follow another of your tabs. Press **Take the phones** to poll them here."
        )
    if poll.closed:
        return "The poll is closed. Talk it over."
    return "Vote on your phone."


def tallied(lesson: Lesson, poll: Poll, room: Room) -> Lesson:
    """An open poll's tally does not even reach the projector."""
    if not poll.closed:
        return replace(lesson, next=lesson.next and replace(lesson.next, label="Tally →"))
    if room.poll != poll.id or not any(room.votes):
        return lesson
    counted = zip(lesson.options, room.votes, strict=True)
    return replace(lesson, options=[replace(option, votes=votes) for option, votes in counted])
