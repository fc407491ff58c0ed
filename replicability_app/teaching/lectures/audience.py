"""The deck that a student gets. No view can leak what is not in it."""

from dataclasses import replace
from functools import lru_cache

from replicability_app.teaching.lectures.deck import Deck


@lru_cache(maxsize=16)
def for_audience(deck: Deck, revealed: frozenset[str] | None) -> Deck:
    """Leave out the notes, and during a class each answer that is not yet `revealed`."""
    clicks = tuple(
        click
        for click in deck.with_notes({}).clicks
        if not click.answer or revealed is None or click.step in revealed
    )
    deck = _without_uncited(replace(deck, clicks=clicks, is_the_speakers=False))
    return replace(deck, definitions=deck.used_definitions)


def _without_uncited(deck: Deck) -> Deck:
    """A reference is as private as the text that cites it."""
    lists = [
        each for each in deck.clicks if each.paragraphs and each.paragraphs[0].kind == "reference"
    ]
    if not lists:
        return deck
    words = replace(deck, clicks=tuple(each for each in deck.clicks if each is not lists[0])).words
    cited = tuple(each for each in lists[0].paragraphs if f'"#{each.anchor}"' in words)
    shorter = replace(lists[0], paragraphs=cited)
    return replace(
        deck, clicks=tuple(shorter if each is lists[0] else each for each in deck.clicks)
    )
