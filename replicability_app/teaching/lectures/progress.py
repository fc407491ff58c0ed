"""Giving a lecture: at which step it is, and what the class has done in each."""

import json
import zlib
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Self

from replicability_app.engine.actions import action
from replicability_app.engine.page import Page
from replicability_app.engine.settings import Choice, Integer, Switch, Text
from replicability_app.engine.view import Play
from replicability_app.teaching.lectures import article, judging, polling, shelf, showing
from replicability_app.teaching.lectures.lecture import END, MAX_CHOICES, Lecture, Step
from replicability_app.teaching.lectures.prose import (
    MAX_LINES,
    last_line,
    passages_in,
    settings_at,
)
from replicability_app.teaching.lectures.staging import changed, differences, staged
from replicability_app.teaching.lectures.step_page import (
    StepPage,
    StoredText,
)
from replicability_app.teaching.lectures.writing import MAX_PACKED
from replicability_app.teaching.live_class.page import LiveClass
from replicability_app.teaching.rooms.snapshot import PhoneScreen, Poll


class Work(StoredText):
    """For each step that has been left, by its id: the settings that the class changed there."""

    def parse(self, text: str) -> str:
        work = json.loads(super().parse(text))
        texts = work.values() if isinstance(work, dict) else [None]
        if not all(
            isinstance(t, dict) and all(isinstance(v, str) for v in t.values()) for t in texts
        ):
            raise ValueError("settings by step")
        return text


class Progress(StepPage):
    """Where a lecture stands, and every move from there."""

    ending: ClassVar[str]

    step = Text("Step", MAX_PACKED)
    reveal = Switch("Reveal the answer", False)
    pick = Integer("The choice picked", 0, MAX_CHOICES, 0)
    work = Work("What was done in each step", "{}")
    done = StoredText("The steps that have been revealed", kept=True)
    edition = StoredText("The step's scene, as its file had it", automatic=True)
    speaker = StoredText("Whether the notes are wanted")
    line = Integer("The lines of prose that are shown", 0, MAX_LINES, 0)
    view_ = Choice("Show it as", {"steps": "Steps", "read": "An article"})
    missed = StoredText("The number that was typed, if it was wrong")
    has = StoredText("The edition of the whole that the browser has")
    tally = StoredText("The step whose poll is closed")

    @cached_property
    def source(self) -> tuple[Lecture, str]:
        """The lecture, and any reason why it is not the one asked for."""
        return shelf.built_in(self.name), ""

    @property
    def index(self) -> int:
        return self.source[0].find(self.step) or 0

    def _step_at(self, index: int) -> Step:
        lecture = self.source[0]
        if index == len(lecture.steps):
            return Step("The end", ask=self.ending)
        return article.playable(lecture.steps[index])

    @cached_property
    def current(self) -> Step:
        return self._step_at(self.index)

    @property
    def poll(self) -> Poll | None:
        if not (self.room and self.room.invitation and self.current.choices):
            return None
        name = f"{self.source[0].title}/{self.step}" + "/" * self.room.run
        return polling.poll_of(self.current, name, self.tally == self.step, self.reveal)

    def phone_screen(self) -> PhoneScreen:
        return replace(super().phone_screen(), poll=self.poll)

    def opened(self, texts: Mapping[str, str]) -> Self:
        page = self.with_own(texts)
        return page._at(page.index, page.reveal, line=page.line)

    @property
    def decided(self) -> Collection[str]:
        return dict(self.current.reveal).keys()

    def requested(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        edition = texts.get("edition", "")
        if edition != self.edition and edition.rpartition(" ")[0] == self.step:
            return {}  # the file was edited since the browser got this step's settings
        found = {"step"} if self.source[0].find(texts.get("step", "")) is not None else set()
        found |= {"reveal", "pick"} if self.withheld else set()
        return {n: t for n, t in super().requested(texts).items() if n not in found}

    def _at(self, index: int, reveal: bool, **own: Any) -> Self:
        step, name = self._step_at(index), self.source[0].ids[index]
        kept = json.loads(own.get("work", self.work)).get(name, {})
        edition = f"{name} {zlib.crc32(repr((step.scene, step.asked, step.reveal)).encode()):x}"
        inner = changed(
            staged(step, False), kept if kept.get("edition", edition) == edition else {}
        )
        line = last_line(step.text) if reveal else min(own.pop("line", 0), last_line(step.text))
        inner = changed(inner, settings_at(step.text, line)) if line else inner
        reveal = reveal and step.asks and not self._withholds(name)
        return self.holding(
            changed(inner, dict(step.reveal)) if reveal else inner,
            **{
                "step": name,
                "reveal": reveal,
                "pick": 0,
                "edition": edition,
                "missed": "",
                **own,
                "line": line,
            },
        )

    def _going(self, index: int, reveal: bool) -> Self:
        """Leave this step, and keep what the class did in it."""
        did = differences(self._asked()._to_line(0).inner, staged(self.current, False))
        work = {
            **json.loads(self.work),
            self.source[0].ids[self.index]: did and {**did, "edition": self.edition},
        }
        return self._at(
            index, reveal, work=json.dumps({name: each for name, each in work.items() if each})
        )

    def replace(self, **values: Any) -> Self:
        """A link may give a step by its number, and holds it by its id from then on."""
        index = self.source[0].find(values.pop("step", self.step))
        if index not in (None, self.index):
            return self._going(index or 0, False)
        if "line" in values:
            values["line"] = min(values["line"], last_line(self.current.text))
        return super().replace(**{name: v for name, v in values.items() if name != "edition"})

    def _lined(self, line: int) -> Page:
        return changed(staged(self.current, False), settings_at(self.current.text, line))

    def _to_line(self, line: int) -> Self:
        """Change only what the lines between set, and leave whatever else was dragged."""
        if line == self.line:
            return self
        moved = differences(self._lined(line), self._lined(self.line))
        between = range(min(line, self.line) + 1, max(line, self.line) + 1)
        passed = (each for each in passages_in(self.current.text) if each.line in between)
        named = {name for each in passed for name, _ in each.settings}
        texts = {n: t for n, t in self._lined(line).texts().items() if n in named or n in moved}
        return self.holding(changed(self.inner, texts), line=line)

    def _withholds(self, step: str) -> bool:
        return False

    @property
    def withheld(self) -> bool:
        return self._withholds(self.step)

    def _revealed(self) -> Self:
        done = " ".join(sorted({*self.done.split(), self.step}))
        page = self._to_line(last_line(self.current.text))
        return page.holding(page._outcome, reveal=True, done=done, missed="")

    @property
    def _outcome(self) -> Page:
        """The picture as it is, with the answer revealed."""
        return self.inner if self.reveal else changed(self.inner, dict(self.current.reveal))

    def _asked(self) -> Self:
        """Take back only what the reveal changed."""
        if not self.reveal:
            return self
        before = self._lined(self.line)
        after = changed(before, dict(self.current.reveal))
        undone = differences(before, after) | {
            name: before.texts()[name] for name, _ in self.current.reveal if name != "v"
        }
        return self.holding(changed(self.inner, undone), reveal=False, pick=0)

    def _own_step(self, forward: bool) -> Self | None:
        """Take a step of the class's experiment, which come before the lecture's own."""
        stepping = (
            not self.reveal and isinstance(self.inner, LiveClass) and self.inner.stepped(forward)
        )
        return self.holding(stepping) if stepping else None

    @action("next")
    def forward(self) -> Self:
        if self.line < last_line(self.current.text):
            return self._to_line(self.line + 1)
        if self.poll and not self.poll.closed:
            return self.replace(tally=self.step)
        if stepped := self._own_step(True):
            return stepped
        if self.current.asks and not (self.reveal or self.withheld):
            reached = judging.has_reached(self.current, self.inner)  # then it is shown already
            return self._revealed()._going(self.index + 1, False) if reached else self._revealed()
        return self._going(self.index + 1, False) if self.step != END else self

    @action("back")
    def back(self) -> Self:
        if stepped := self._own_step(False):
            return stepped
        if self.reveal:
            return self._asked()
        if self.poll and self.poll.closed:
            return self.replace(tally="")
        if self.line:
            return self._to_line(self.line - 1)
        return self._going(self.index - 1, True) if self.index else self

    @action("reveal")
    def show_answer(self) -> Self:
        ready = self.current.asks and not (self.reveal or self.withheld)
        return self._revealed() if ready else self

    @action("go")
    def go(self, step: str) -> Self:
        if step not in self.source[0].ids:
            raise ValueError(f"this lecture has no step “{step:.40}”")
        return self._going(self.source[0].ids.index(step), False).replace(tally="")

    @action("pick")
    def choose(self, number: int) -> Self:
        choices = self.current.choices
        if self.withheld:
            raise ValueError("this answer is kept back until your teacher reveals it")
        if not 0 < number <= len(choices):
            raise ValueError(f"this step has no choice {number}")
        right = self.right_choices
        settles = number in right or not right
        return self.replace(pick=number).show_answer() if settles else self.replace(pick=number)

    @action("guess")
    def guess(self, typed: str) -> Self:
        if self.withheld or not self.current.number:
            raise ValueError("no number is asked for here")
        right = judging.is_the_number(self.current, self._outcome, typed[:40])
        return self.show_answer() if right else self.replace(missed=typed[:40])

    @action("visit")
    def visit(self, step: str, line: int, reveal: bool) -> Self:
        """Follow a reader to a place in the article."""
        page = (self if step == self.step else self.go(step))._asked()
        page = page._to_line(max(0, min(line, last_line(page.current.text))))
        return page.show_answer() if reveal else page

    @property
    def has_notes(self) -> bool:
        return True

    @property
    def right_choices(self) -> list[int]:
        return judging.right_choices(self.current, self._outcome)

    @property
    def line_motion(self) -> Play | None:
        own = [each for each in passages_in(self.current.text) if each.line == self.line]
        names = [name for each in own for name, _ in each.settings]
        if not self.line or len(names) != 1:
            return None
        return showing.motion(self._lined(self.line - 1), self._lined(self.line), names)
