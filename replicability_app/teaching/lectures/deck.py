"""A deck: a flat tuple of clicks, each with all that it shows. Its words are HTML, in which
`{{name}}` still stands for a number."""

import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from replicability_app.engine.page import Page
from replicability_app.markup.macros import needed
from replicability_app.teaching.lectures.format.lecture import PLACEHOLDER, Settings
from replicability_app.teaching.lectures.format.migration import digest
from replicability_app.teaching.lectures.staging import details_in, staged, written_numbers
from replicability_app.teaching.lectures.views.parts import Paragraph


@dataclass(frozen=True)
class Picture:
    scene: str = ""
    moves: tuple[Settings, ...] = ((),)  # the scene's settings, and those of each click so far
    show: tuple[str, ...] = ()
    hide: tuple[str, ...] = ()
    omit: tuple[str, ...] = ()
    controls: tuple[str, ...] | None = None  # by default, the scene's own
    light: tuple[str, ...] = ()

    @property
    def written(self) -> Page:
        return staged(self.scene, self.moves)

    @property
    def numbers(self) -> Mapping[str, str]:
        return written_numbers(self.scene, self.moves)


@dataclass(frozen=True)
class Answer:
    """All that a question keeps back. Its tuples have an item for each choice."""

    html: str
    ticked: tuple[bool, ...]
    values: tuple[str, ...]
    reasons: tuple[str, ...]
    judge: tuple[str, ...]
    number: str
    goal: Settings
    play: str


@dataclass(frozen=True)
class Click:
    step: str  # its id
    number: int  # of the step in its file, from 1. A slide that is added comes before or after.
    title: str
    picture: Picture = field(default_factory=Picture)
    line: int = 0  # of its prose
    paragraphs: tuple[Paragraph, ...] = ()
    question: str = ""
    choices: tuple[str, ...] = ()
    asks: Literal["", "prediction", "number", "goal"] = ""  # the next click answers it
    conceals: bool = False  # its step has an answer still to come
    beside: bool = False  # its words stand in a column of their own
    is_title: bool = False
    answer: Answer | None = None
    notes: str = ""
    file_line: int = 0

    @property
    def texts(self) -> Iterator[str]:
        yield from (self.title, self.question, *self.choices, self.notes)
        yield from (each.heading + each.html for each in self.paragraphs)
        yield from (self.answer.html, *self.answer.reasons) if self.answer else ()

    @property
    def needs_details(self) -> bool:
        """Whether it shows or judges a readout that a drag would not wait for."""
        named = {name for text in self.texts for name in PLACEHOLDER.findall(text)}
        if answer := self.answer:
            named |= {*answer.judge, answer.number, *dict(answer.goal)}
        picture = self.picture
        return not details_in(picture.scene, picture.moves).isdisjoint({*named, *picture.show})


@dataclass(frozen=True, eq=False)
class Deck:
    """Around the file's steps stand a title slide and the references, if it has them. Its last
    click is the end."""

    title: str
    clicks: tuple[Click, ...]
    count: int  # of the file's steps
    definitions: Mapping[str, str]  # of macros
    former_ids: Mapping[str, str]
    is_the_speakers: bool = True

    @cached_property
    def steps(self) -> dict[str, list[int]]:
        """The places of each step's clicks, by its id."""
        steps: dict[str, list[int]] = {}
        for index, click in enumerate(self.clicks):
            steps.setdefault(click.step, []).append(index)
        return steps

    def with_notes(self, notes: Mapping[str, str]) -> "Deck":
        """`notes` are by step."""
        clicks = (replace(click, notes=notes.get(click.step, "")) for click in self.clicks)
        return replace(self, clicks=tuple(clicks))

    def counts(self, click: Click) -> bool:
        return 0 < click.number <= self.count

    def step_named(self, name: str) -> str | None:
        """Return the id of the step that a link names, by its id or else by its number."""
        numbered = {str(click.number): click.step for click in self.clicks if self.counts(click)}
        return name if name in self.steps else numbered.get(name, self.former_ids.get(digest(name)))

    def find(self, step: str, line: int = 0, revealed: bool = False) -> int:
        """Return the place of the nearest click that the deck has."""
        places = self.steps[step]
        last = len(places) - 1 - bool(self.clicks[places[-1]].answer)
        return places[-1] if revealed else places[max(0, min(line, last))]

    def place_of(self, anchor: str) -> int | None:
        """Return the first click that shows a statement, an equation or a step."""
        for index, click in enumerate(self.clicks):
            marked = any(f'data-anchor="{anchor}"' in text for text in click.texts)
            if marked or any(each.anchor == anchor for each in click.paragraphs):
                return index
        return self.find(anchor) if anchor in self.steps else None

    def question_of(self, step: str) -> Click:
        return self.clicks[self.find(step, len(self.clicks))]

    def last_of(self, step: str) -> Click:
        """It has the step's answer, if the deck does."""
        return self.clicks[self.steps[step][-1]]

    def scene_hash(self, step: str) -> int:
        """Changes when the step's picture is edited, and not when a class is shown its answer."""
        picture = (self.last_of(step) if self.is_the_speakers else self.question_of(step)).picture
        return zlib.crc32(repr((picture.scene, picture.moves)).encode(errors="replace"))

    @cached_property
    def words(self) -> str:
        texts = (text for step in self.steps for text in self.last_of(step).texts)
        return "\n".join([self.title, *texts])

    @cached_property
    def macros(self) -> str:
        return needed(self.words, self.definitions)

    @property
    def used_definitions(self) -> dict[str, str]:
        return {name: text for name, text in self.definitions.items() if text in self.macros}

    @cached_property
    def images(self) -> set[str]:
        return set(re.findall(r'<img data-file="([^"]*)"', self.words))

    @cached_property
    def edition(self) -> str:
        """Changes whenever the deck does."""
        whole = (self.title, self.macros, [*map(self.last_of, self.steps)])
        return f"{zlib.crc32(repr(whole).encode(errors='replace')):x}"
