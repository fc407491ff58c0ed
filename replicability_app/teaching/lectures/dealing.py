"""From a lecture to its deck, and to the list of its problems."""

import itertools
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from html import escape
from typing import Literal

from replicability_app.engine.page_info import glossary
from replicability_app.markup.document import Document, Target
from replicability_app.markup.html import plain, rendered
from replicability_app.markup.lines import Problem, joined, numbered
from replicability_app.teaching.lectures.added_slides import with_references, with_title_slide
from replicability_app.teaching.lectures.deck import Answer, Click, Deck, Picture
from replicability_app.teaching.lectures.format import checking
from replicability_app.teaching.lectures.format.lecture import END, Lecture, Passage, Step
from replicability_app.teaching.lectures.format.prose import STATEMENT
from replicability_app.teaching.lectures.views.parts import Paragraph

ENDING = "That was the last step. Back returns to it, and Steps jumps to any other."
MAX_LINES = 100  # in a step. Further ones come with the last.
_IMAGES = "It must lie beside a file given with --lecture, and have at most 2 MB"


def deck_of(lecture: Lecture, ending: str = ENDING) -> Deck:
    return _dealt(lecture, ending)[0]


def formulas_of(lecture: Lecture) -> list[tuple[int, str, bool]]:
    return _dealt(lecture, ENDING)[1].formulas


def problems_of(lecture: Lecture, images: Collection[str] = ()) -> list[Problem]:
    """`images` are the files that can be shown."""
    document = _dealt(lecture, ENDING)[1]
    found = [*lecture.problems, *document.problems]
    for step in lecture.steps:
        found += list(checking.in_settings(step)) or checking.in_names(step)
    missing = ((line, name) for line, name in document.images if name not in images)
    found += [Problem(n, f"the image “{name:.60}” is not shown. {_IMAGES}") for n, name in missing]
    return sorted(set(found))


def require_playable(lecture: Lecture) -> Lecture:
    mistakes = (problem for step in lecture.steps for problem in checking.in_settings(step))
    if fatal := sorted(each for each in (*lecture.problems, *mistakes) if each.fatal):
        raise ValueError(". Also ".join(map(str, fatal[:20])))
    return lecture


@lru_cache(maxsize=16)
def _dealt(lecture: Lecture, ending: str) -> tuple[Deck, Document]:
    first = _Dealer(lecture, {})
    first.deck(ending)
    dealer = _Dealer(lecture, first.document.found)
    deck = dealer.deck(ending)
    # Only now, so that nothing in the notes can change a number or a macro on a slide.
    notes = {step.id: dealer.html(step.notes) for step in lecture.steps}
    return deck.with_notes(notes), dealer.document


class _Dealer:
    def __init__(self, lecture: Lecture, targets: dict[str, Target]) -> None:
        source, self._lecture, self._steps = lecture.source, lecture, lecture.steps
        terms = [term.name for term in glossary()]
        self.document = Document(
            source.definitions,
            source.foreign_markup_is_text,
            terms,
            targets,
            {},
            dict(source.macros),
            source.references,
        )
        passages = (each for step in self._steps for each in (*step.text, *step.ask, *step.answer))
        stated = (STATEMENT.match(joined(each.heading)) for each in passages)
        taken = {found[2] for found in stated if found}
        self._free_numbers = (n for n in itertools.count(1) if str(n) not in taken)

    def deck(self, ending: str) -> Deck:
        """It has no notes yet."""
        lecture, document, count = self._lecture, self.document, len(self._steps)
        title = document.html(numbered(lecture.source.title, 1), inline=True)
        clicks = [each for n, step in enumerate(self._steps, 1) for each in self._playable(step, n)]
        if clicks:
            clicks = with_title_slide(clicks, title, lecture.source.byline, document)
            clicks = with_references(clicks, document)
        words = ending if clicks else f"This lecture cannot be played: {lecture.problems[-1]}."
        clicks.append(Click(END, count + 1, "The end", question=rendered(words)))
        return Deck(title, tuple(clicks), count, dict(document.macros), lecture.former_ids)

    def _playable(self, step: Step, number: int) -> list[Click]:
        """A step that cannot be set up, as while it is typed, becomes a slide that says so."""
        clicks = list(self._clicks(step, number))
        if not (mistake := next(checking.in_settings(step), None)):
            return clicks
        words = f"<p>This step has a mistake, on {escape(str(mistake))}</p>"
        return [
            Click(step.id, number, clicks[0].title, question=words, file_line=clicks[0].file_line)
        ]

    def _clicks(self, step: Step, number: int) -> Iterator[Click]:
        document = self.document
        title = document.html(step.title, inline=True)
        for label in (step.id, step.label):
            document.found.setdefault(label.lower(), Target(step.id, escape(plain(title))))
        click = Click(step.id, number, title, file_line=step.lines["title"])
        long = len(step.ask) > 1 or sum(len(joined(each.words)) for each in step.ask) > 300
        click = replace(
            click,
            picture=Picture(
                step.scene, (step.asked,), step.show, step.hide, step.omit, step.controls
            ),
            conceals=step.asks,
            beside=bool(step.scene and (step.text or long)),
        )
        for passage in step.text:
            picture, moves = click.picture, click.picture.moves
            if passage.waits and click.line < MAX_LINES:
                yield click
                picture = replace(picture, moves=(*moves, passage.settings), light=passage.light)
                click = replace(click, line=click.line + 1, file_line=passage.line)
            else:  # past the limit, it may still move the picture
                picture = replace(picture, moves=(*moves[:-1], moves[-1] + passage.settings))
            paragraph = self._paragraph(passage, click.line)
            shown = (paragraph,) if paragraph.html or paragraph.heading else ()
            click = replace(click, picture=picture, paragraphs=click.paragraphs + shown)
        choices = tuple(document.html(each.words, inline=True) for each in step.choices)
        asks: Literal["number", "goal", "prediction"] = (
            "number" if step.number else "goal" if step.goal else "prediction"
        )
        click = replace(click, question=self.html(step.ask), choices=choices)
        yield replace(click, asks=asks if step.asks else "")
        if step.asks:
            yield replace(
                click,
                picture=replace(click.picture, moves=(*click.picture.moves, step.reveal)),
                conceals=False,
                answer=self._answer(step),
                file_line=step.lines.get("answer", 0),
            )

    def _answer(self, step: Step) -> Answer:
        return Answer(
            self.html(step.answer),
            tuple(each.right for each in step.choices),
            tuple(each.value for each in step.choices),
            tuple(self.document.html(each.why, inline=True) for each in step.choices),
            *(step.judge, step.number, step.goal, step.play),
        )

    def _paragraph(self, passage: Passage, line: int) -> Paragraph:
        """A statement without a number gets the next one."""
        heading, anchor = passage.heading, ""
        if passage.kind == "statement" and (found := STATEMENT.match(joined(heading))):
            name = f"{found[1]} {found[2] or next(self._free_numbers)}"
            anchor = re.sub(r"\W", "-", name.lower())
            rest = re.sub(r"^(?![.:])", " ", found[3].strip())
            heading = (replace(heading[0], text=f"{name}{rest}".strip()),)
            self.document.found |= dict.fromkeys(
                {anchor, passage.label.lower()}, Target(anchor, name)
            )
        title = self.document.html(heading, inline=True)
        if not anchor and (anchor := passage.label):
            self.document.found[anchor.lower()] = Target(anchor, escape(plain(title) or anchor))
        return Paragraph(passage.kind, title, anchor, self.document.html(passage.words), line)

    def html(self, passages: Iterable[Passage]) -> str:
        """Return a question, an answer or the notes, which come at one click."""

        def written(each: Paragraph) -> str:
            heading = f'<h3 data-anchor="{escape(each.anchor)}">{each.heading}</h3>'
            words = heading * bool(each.heading) + each.html
            boxed = each.kind in ("statement", "callout")
            return f'<div data-box="{each.kind}">{words}</div>' if boxed else words

        return "\n".join(written(self._paragraph(each, 0)) for each in passages).strip()
