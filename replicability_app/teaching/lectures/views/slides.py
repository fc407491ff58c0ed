"""One click as a slide."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from replicability_app.engine.page import Page
from replicability_app.engine.settings import Clock, Number
from replicability_app.engine.view import Button, Play, View
from replicability_app.markup.html import rendered
from replicability_app.teaching.lectures import judging
from replicability_app.teaching.lectures.deck import Click, Deck
from replicability_app.teaching.lectures.format.lecture import END
from replicability_app.teaching.lectures.position import Position
from replicability_app.teaching.lectures.staging import filled
from replicability_app.teaching.lectures.views.parts import (
    Lesson,
    Option,
    Paragraph,
    Projected,
    Stop,
)
from replicability_app.teaching.lectures.views.picture import (
    as_asked,
    pictured,
    shows_the_sentence,
    warns_of_a_change,
)
from replicability_app.teaching.lectures.views.speaker import for_the_speaker
from replicability_app.teaching.lectures.views.statements import statement_and_rest
from replicability_app.teaching.lectures.visit import Visit
from replicability_app.teaching.live_class.parts import Moves

BACK = Button("back", "← Back", {"act": "back"})
NEXT = Button("next", "Next →", {"act": "next"}, primary=True)
PLAY_SECONDS = 2.6
KEPT_BACK = "Your teacher has yet to reveal this answer."
_TASKS = {"number": "Type your number.", "goal": "Move the controls until you are there."}


def slide(
    position: Position, visit: Visit, prompt: str, *, urgent: bool = False
) -> tuple[View, Lesson, Mapping[str, str]]:
    """`prompt` asks for a prediction. Also return what each `{{name}}` stands for."""
    deck, click = position.deck, position.click
    attempt = visit.attempt if visit.attempt and visit.attempt.step == click.step else None
    pick, shown, last = attempt.choice if attempt else 0, click, deck.last_of(click.step)
    if not click.asks:
        said = ""
    elif not last.answer:
        said = rendered(KEPT_BACK)
    elif attempt:
        said = f"<p><strong>Not quite.</strong> {_reason(position, pick)}</p>"
    else:
        said = rendered(_TASKS.get(click.asks, prompt))
    if last.answer and judging.has_reached_goal(position):
        ticked = last.answer.html.replace(">", ">✓ ", 1) or "<p>✓</p>"
        shown = replace(last, answer=replace(last.answer, html=ticked))
    view, known = pictured(deck, shown, position.scene, said, urgent=urgent or bool(attempt))
    right = judging.right_choices(position) if click.answer else []
    wrong = pick if click.asks and last.answer else 0
    statement, paragraphs = (with_numbers(each, known) for each in statement_and_rest(click, last))
    assert view.heading
    lesson = Lesson(
        deck.title,
        view.heading.question,
        bool(click.answer),
        back=BACK,
        next=None if click.step == END else NEXT,
        options=[
            Option(
                as_asked(deck, click.step, words),
                {"act": "pick", "with": number},
                "right" if number in right else "wrong" if number == wrong else "",
            )
            for number, words in enumerate(click.choices, 1)
        ],
        stops=_stops(deck, click.step, visit.done),
        play=_motion(position),
        has_notes=deck.is_the_speakers,
        macros=deck.macros,
        count=f"{click.number} / {deck.count}" * (deck.counts(click) and not click.is_title),
        is_title=click.is_title or (click.step == END and bool(deck.count)),
        statement=statement,
        paragraphs=paragraphs,
        projected=_projected(shown, position.scene, view, urgent or bool(attempt)),
        line=click.line,
        beside=click.beside,
        asks_number=click.asks == "number",
        speaker=for_the_speaker(position) if visit.notes_open and deck.is_the_speakers else None,
    )
    return view, lesson, known


def with_numbers(paragraphs: Iterable[Paragraph], known: Mapping[str, str]) -> list[Paragraph]:
    return [
        replace(each, heading=filled(each.heading, known), html=filled(each.html, known))
        for each in paragraphs
    ]


def _projected(click: Click, scene: Page, view: View, urgent: bool) -> Projected:
    """A question's prompt is for those who work alone, and so is the scene's own sentence."""
    named = shows_the_sentence(click.picture, view)
    experiment = bool(view.part(Moves))  # which has its own story and buttons
    return Projected(
        sentence=bool(urgent or click.answer or named or experiment)
        or warns_of_a_change(click, scene, view),
        keeps_room=click.conceals,
        controls=bool(click.picture.controls) or experiment,
        readouts=click.picture.show,
    )


def _reason(position: Position, pick: int) -> str:
    answer = position.deck.last_of(position.click.step).answer
    if not (answer and 0 < pick <= len(answer.reasons)):
        return "Try another number, or go on to see the answer."
    if all(answer.ticked[number - 1] for number in judging.right_choices(position)):
        return answer.reasons[pick - 1] or "Try another."
    return "The picture has changed."


def _stops(deck: Deck, current: str, done: tuple[str, ...]) -> list[Stop]:
    return [
        Stop(
            f"{click.number}. " * deck.counts(click) + _as_a_label(deck, click),
            {"act": "go", "with": click.step},
            click.step == current,
            click.step in done,
        )
        for click in map(deck.last_of, deck.steps)
    ]


def _as_a_label(deck: Deck, click: Click) -> str:
    """It stands on a button, where a link would lead elsewhere."""
    return re.sub(r"</?a\b[^>]*>", "", as_asked(deck, click.step, click.title))


def _motion(position: Position) -> Play | None:
    """Return what glides as a click comes: a line's one setting, or an answer's `play` or clock."""
    click, after = position.click, position.click.picture.written
    names = [name for name, _ in click.picture.moves[-1]]
    if click.answer:
        clocks = [name for name in names if isinstance(after.settings.get(name), Clock)]
        names = [click.answer.play] if click.answer.play else clocks
    elif not click.line or len(names) != 1:
        return None
    before = position.deck.clicks[position.index - 1].picture.written
    for name in names:
        setting, start, end = (
            after.settings.get(name),
            before.values.get(name),
            after.values.get(name),
        )
        if isinstance(setting, Number) and start is not None and end is not None and start != end:
            pace = 1 if isinstance(end, int) else min(setting.step, abs(end - start) / 200)
            return Play(name, start, end, PLAY_SECONDS, pace, setting.log, afresh=True)
    return None
