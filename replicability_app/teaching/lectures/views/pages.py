"""Slides on paper, as pages or as the figures of a handout. They are drawn from a deck that has no
notes, and not from where the viewer is, so no rehearsal can show in them."""

from dataclasses import replace

from replicability_app.engine.view import View
from replicability_app.teaching.lectures.audience import for_audience
from replicability_app.teaching.lectures.deck import Deck
from replicability_app.teaching.lectures.position import Position
from replicability_app.teaching.lectures.staging import link_to
from replicability_app.teaching.lectures.views.parts import Pages
from replicability_app.teaching.lectures.views.slides import slide, with_numbers
from replicability_app.teaching.lectures.visit import Visit

WHOLE_STEP = -1  # in the place of one of its clicks


def for_paper(deck: Deck, answers: bool) -> Deck:
    return for_audience(deck, None if answers else frozenset())


def pages(deck: Deck, *, each_click: bool, answers: bool, back: str) -> Pages:
    """`back` is the view that they were opened from."""
    deck = for_paper(deck, answers)
    requests = [
        {"act": "print", "with": [step, answers, nth]}
        for step, places in list(deck.steps.items())[:-1]
        for nth in (range(len(places)) if each_click else [WHOLE_STEP])
    ]
    return Pages(deck.edition, requests, {"set": {"view": back}})


def on_paper(deck: Deck, step: str, answers: bool, nth: int) -> Position:
    """Go to one of a step's clicks. The picture of a whole step has no one line's layers lit."""
    deck = for_paper(deck, answers)
    index = deck.steps[step][nth % len(deck.steps[step])]
    click = deck.clicks[index]
    if nth == WHOLE_STEP:
        click = replace(click, picture=replace(click.picture, light=()))
        deck = replace(deck, clicks=(*deck.clicks[:index], click, *deck.clicks[index + 1 :]))
    return Position(deck, index, click.picture.written, {})


def printed(position: Position, *, whole_step: bool) -> View:
    """A picture that takes long has some of its work done each time that it is asked for."""
    click = position.click
    if work := position.scene.view().slow_work:
        work.advance()
    view, lesson, known = slide(position, Visit(), "")
    paragraphs = with_numbers(click.paragraphs, known)
    if whole_step and lesson.statement and lesson.statement[0] != paragraphs[0]:
        lesson = replace(lesson, statement=[], paragraphs=paragraphs)
    link = link_to(click.picture.scene, position.scene) if click.picture.scene else ""
    lesson = replace(lesson, stops=[], scene_link=link, line=0 if whole_step else click.line)
    return replace(view, parts=[lesson])
