"""Writing a lecture. The browser keeps the text. This page draws the slide under the cursor, and
returns a new text where that takes the knowledge of a scene."""

import base64
import re
from dataclasses import replace
from functools import cached_property
from importlib import resources
from typing import Any, Self
from urllib.parse import urlencode

from replicability_app.engine.actions import action
from replicability_app.engine.links import resolve
from replicability_app.engine.scene import Menu
from replicability_app.engine.view import View
from replicability_app.markup.dialects.translation import normalized
from replicability_app.markup.html import plain
from replicability_app.teaching.explorables import explorables
from replicability_app.teaching.lectures import shelf
from replicability_app.teaching.lectures.dealing import deck_of
from replicability_app.teaching.lectures.deck import Deck
from replicability_app.teaching.lectures.deck_page import DeckPage
from replicability_app.teaching.lectures.editor import rewriting
from replicability_app.teaching.lectures.format.lecture import Step
from replicability_app.teaching.lectures.format.packing import MAX_PACKED, packed
from replicability_app.teaching.lectures.format.reading import read, text_of_file
from replicability_app.teaching.lectures.page import OPEN
from replicability_app.teaching.lectures.staging import differences, link_to, names_in
from replicability_app.teaching.lectures.views.parts import Editor, Lesson
from replicability_app.teaching.lectures.views.review import review

EXAMPLE = resources.files(__package__).joinpath("example.md").read_text("utf-8")


class EditorPage(DeckPage):
    name, menu = "editor", Menu("Teach", "Write a lecture", 42)

    rewritten: tuple[str, int] | None = None

    @property
    def text(self) -> str:
        return self.work.get("draft", EXAMPLE)

    @cached_property
    def deck(self) -> Deck:
        return deck_of(read(self.text))

    @property
    def _written_step(self) -> Step | None:
        return next((step for step in read(self.text).steps if step.id == self.step), None)

    @action("cursor")
    def follow_cursor(self, line: int) -> Self:
        """Show the click that a line of the text belongs to, as it is written."""
        steps = [step for step in read(self.text).steps if step.lines["title"] <= line]
        places, index = self.deck.steps[steps[-1].id] if steps else [], 0
        if steps and line in (steps[-1].lines.get("reveal"), steps[-1].lines.get("play")):
            index = places[-1]
        elif steps:
            index = max(n for n in places if 0 < self.deck.clicks[n].file_line <= line)
        return self._at(index)._noting(left={}, done=()).send_all()

    @action("reopen")
    def reopen(self, step: str, line: int, reveal: bool) -> Self:
        """Go to a place that was in the link, or on the screen, before this draft came."""
        return (self.go(step, line, reveal) if step in self.deck.steps else self._at(0)).send_all()

    @property
    def _key(self) -> str:
        click = self.position.click
        return "reveal" if click.answer else "set" if click.line else "scene"

    @action("keep-picture")
    def keep_picture(self) -> Self:
        """Write the picture's settings where those of this click stand."""
        position, step = self.position, self._written_step
        if not (step and position.click.picture.scene):
            raise ValueError("this step has no picture")
        if self._key == "scene":
            value = link_to(step.scene, self.inner)
        else:
            before = self.deck.clicks[position.index - 1].picture.written
            value = urlencode(differences(self.inner, before), safe=",/")
        return self._copy(
            rewritten=rewriting.with_key(self.text, step, position.click, self._key, value)
        )

    @action("add-scene")
    def add_scene(self, sent: dict[str, Any]) -> Self:
        match sent:
            case {"scene": str(name), "values": dict(values)} if name in explorables():
                scene, _ = resolve(explorables()[name], {str(n): str(t) for n, t in values.items()})
                text = self.rewritten[0] if self.rewritten else self.text
                text = EXAMPLE.partition("## ")[0] if text == EXAMPLE else text  # it gives way
                title, link = scene.info().title, link_to(name, scene)
                return self._copy(rewritten=rewriting.with_step(text, title, link))
        raise ValueError("there is no such scene")

    @action("open")
    def open_file(self, encoded: str) -> Self:
        return self._copy(rewritten=(normalized(text_of_file(base64.b64decode(encoded))), 1))

    @action("copy-paper")
    def copy_paper(self) -> Self:
        return self._copy(rewritten=(shelf.built_in_text("paper"), 1))

    def view(self) -> View:
        view, lecture, picture = super().view(), read(self.text), self.position.click.picture
        if self.printing or not (lesson := view.part(Lesson)):
            return view
        starts = [1, *(step.lines["title"] for step in lecture.steps)]  # the title slide is first
        starts += [self.text.count("\n") + 2] * 2
        number, link = self.position.click.number, packed(lecture)
        names = names_in(picture.scene, picture.moves) if picture.scene else {}
        editor = Editor(
            example=EXAMPLE * ("draft" not in self.work),
            lines=(starts[number], starts[number + 1]),
            keeps=self._key * bool(picture.scene),
            names=[(sort, listed) for sort, listed in names.items() if listed],
            review=review(lecture, whole=self.sends_all),
            opener=OPEN,
            file_name=("-".join(re.findall(r"\w+", plain(self.deck.title).lower())) or "lecture")
            + ".md",
            link=f"lecture?lecture={link}" * bool(lecture.steps and len(link) <= MAX_PACKED),
            rewritten=self.rewritten,
        )
        return view.with_parts(replace(lesson, tools=[], remark=""), editor)
