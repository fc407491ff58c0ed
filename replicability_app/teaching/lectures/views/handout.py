"""A step on paper. It is drawn from the deck alone, so no rehearsal can show in it."""

from replicability_app.engine.view import View
from replicability_app.teaching.lectures.deck import Deck
from replicability_app.teaching.lectures.position import Position
from replicability_app.teaching.lectures.views.picture import pictured


def on_paper(deck: Deck, step: str, answers: bool) -> Position:
    index = deck.find(step, len(deck.clicks), answers)
    return Position(deck, index, deck.clicks[index].picture.written, {})


def printed(deck: Deck, index: int) -> View:
    return pictured(deck, deck.clicks[index], deck.clicks[index].picture.written)[0]
