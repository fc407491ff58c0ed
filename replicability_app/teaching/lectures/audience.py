"""The deck that a student gets. No view can leak what is not in it."""

from dataclasses import replace
from functools import lru_cache

from replicability_app.teaching.lectures.deck import Deck


@lru_cache(maxsize=16)
def for_audience(deck: Deck, revealed: frozenset[str] | None) -> Deck:
    """Leave out the notes, and during a class each answer that is not yet `revealed`."""
    clicks = tuple(
        replace(click, notes="")
        for click in deck.clicks
        if not click.answer or revealed is None or click.step in revealed
    )
    macros = replace(deck, clicks=clicks).macros
    used = {name: text for name, text in deck.definitions.items() if text in macros}
    return replace(deck, clicks=clicks, definitions=used, is_the_speakers=False)
