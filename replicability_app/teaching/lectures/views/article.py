"""The whole deck, to read. The handout has the same chapters."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from html import escape

from replicability_app.engine.view import View
from replicability_app.teaching.lectures import judging
from replicability_app.teaching.lectures.deck import Deck
from replicability_app.teaching.lectures.position import Position
from replicability_app.teaching.lectures.staging import filled
from replicability_app.teaching.lectures.views.parts import Article, Chapter, Option
from replicability_app.teaching.lectures.views.picture import as_asked, pictured
from replicability_app.teaching.lectures.views.slides import with_numbers


def article(
    position: Position, view: View, known: Mapping[str, str], whole: Deck | None
) -> Article:
    """The chapter that is being read has the numbers of the picture as it is. The others are
    sent only with a `whole` deck to take them from."""
    deck, click = position.deck, position.click
    live = None
    if click.picture.scene:
        said = view.verdict_html or f"<p>{escape(view.verdict)}</p>"  # the answer, or a warning
        answer = said if click.answer and click.answer.html else ""
        live = _chapter(deck, click.step, view, known, judging.right_choices(position), answer)
    every = chapters(whole) if whole else []
    first = deck.clicks[0]
    byline = "" if first.number else first.paragraphs[0].html
    return Article(
        deck.title, byline, deck.edition, every, live, click.step, click.line, bool(click.answer)
    )


@lru_cache(maxsize=8)
def chapters(deck: Deck) -> list[Chapter]:
    """Return each step as it is written."""

    def written(step: str) -> Chapter:
        first, answer = deck.clicks[deck.find(step)], deck.last_of(step).answer
        right = [n for n, ticked in enumerate(answer.ticked if answer else (), 1) if ticked]
        return _chapter(deck, step, *pictured(deck, first, first.picture.written), right)

    return [written(step) for step in list(deck.steps)[:-1] if deck.last_of(step).number]


def _chapter(
    deck: Deck,
    step: str,
    view: View,
    known: Mapping[str, str],
    right: Collection[int],
    answer: str = "",
) -> Chapter:
    last = deck.last_of(step)
    if last.answer and not answer:
        answer = filled(last.answer.html, last.picture.numbers if "{{" in last.answer.html else {})
    return Chapter(
        step,
        "" if last.is_title else filled(last.title, known),
        " ".join(panel.description for panel in view.panels),
        with_numbers(last.paragraphs, known),
        as_asked(deck, step, last.question),
        [
            Option(as_asked(deck, step, words), None, "right" if number in right else "")
            for number, words in enumerate(last.choices, 1)
        ],
        answer,
    )
