"""The page that gives a deck. It holds the scene of the click that it is at."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Self

from replicability_app.engine.actions import action
from replicability_app.engine.page import Page
from replicability_app.engine.page_info import PageInfo, page_info
from replicability_app.engine.settings import Choice, Integer, Switch, Text
from replicability_app.engine.state import declared, work_of
from replicability_app.engine.view import Button, View
from replicability_app.engine.visit import VisitSetting
from replicability_app.teaching.explorables import explorables
from replicability_app.teaching.lectures import judging, shelf
from replicability_app.teaching.lectures.dealing import ENDING, MAX_LINES, deck_of
from replicability_app.teaching.lectures.deck import Deck
from replicability_app.teaching.lectures.position import Position
from replicability_app.teaching.lectures.staging import NO_SCENE
from replicability_app.teaching.lectures.views import pages, polls
from replicability_app.teaching.lectures.views.article import article
from replicability_app.teaching.lectures.views.pages import WHOLE_STEP
from replicability_app.teaching.lectures.views.slides import KEPT_BACK, slide
from replicability_app.teaching.lectures.visit import FORMER_SETTINGS, Attempt, Visit, migrated
from replicability_app.teaching.live_class.page import LiveClass
from replicability_app.teaching.room_page import RoomPage
from replicability_app.teaching.rooms.snapshot import Invitation, PhoneScreen, Poll

READ = Button("read", "Read", {"set": {"view": "read"}})
GIVE = Button("give", "As slides", {"set": {"view": "steps"}})
ANOTHER_LECTURE = "This link was made for another version of the lecture."
VIEWS = {"steps": "Steps", "read": "An article", "pages": "Pages to print"}
_PLACE = ("step", "line", "reveal")


class DeckPage(RoomPage):
    inner: Page
    uses_room = False
    prompt: ClassVar[str] = "Predict first. Then Next, or Page Down, reveals the answer."
    ending: ClassVar[str] = ENDING

    step = Text("Step", 200)
    line = Integer("The lines of prose that are shown", 0, MAX_LINES, 0)
    reveal = Switch("Reveal the answer", False)
    view_ = Choice("Show it as", VIEWS)
    per = Choice("A page for each", {"click": "Click", "step": "Step"})
    answers = Switch("Print the answers", False)
    visit = VisitSetting(Visit())

    # These last for one request.
    arriving = False  # the tab has only just opened the page
    sends_all = False  # the article's chapters, and the file's problems
    sends_answers = True  # with those chapters
    printing: View | None = None  # a page, in the place of the slide
    misfit = False  # the scene's settings in the request were not made for this step
    remark = ""

    def __init__(self) -> None:
        super().__init__(NO_SCENE)

    @cached_property
    def deck(self) -> Deck:
        return deck_of(shelf.built_in(self.name), self.ending)

    @property
    def position(self) -> Position:
        deck = self.deck
        index = deck.find(self.step, self.line, self.reveal) if self.step in deck.steps else 0
        return Position(deck, index, self.inner, self.visit.left)

    def info(self) -> PageInfo:
        """Only its own settings make an address a link, whichever page it holds."""
        works = (work_of(type(page.scene)) for page in explorables().values())
        info = page_info(self.name, type(self), declared(type(self)), self.persistent, works)
        held = (n for page in explorables().values() for n, s in page.settings.items() if s.private)
        return replace(info, private=[*info.private, *held, *FORMER_SETTINGS])

    def opened(self, texts: Mapping[str, str]) -> Self:
        arriving = "visit" not in texts
        own = {name: setting.default for name, setting in declared(type(self)).items()}
        own |= {"visit": migrated(texts)} if arriving else {}
        page = self.holding(NO_SCENE, **own | self._own_in(texts))
        deck, visit = page.deck, page.visit
        step = page._step_meant(texts)
        index = deck.find(step, page.line, page.reveal) if step else 0
        # The file may have been edited since the viewer moved a step's controls.
        hashes = visit.scene_hashes.items()
        edited = {s for s, then in hashes if s not in deck.steps or deck.scene_hash(s) != then}
        left = {name: each for name, each in visit.left.items() if name not in edited}
        return page._moved(Position.entering(deck, index, left))._copy(
            arriving=arriving,
            sends_all=arriving,
            misfit=not step or page.step in edited,
            remark=ANOTHER_LECTURE if not step and "v" in texts else "",
        )

    def _step_meant(self, texts: Mapping[str, str]) -> str | None:
        """Return the step that a request is at, or None if it was made for another lecture."""
        deck = self.deck
        step = deck.step_named(self.step) if self.step else deck.clicks[0].step
        if "v" in texts:  # a whole link, whose settings tell which scene its step had
            own = deck.question_of(step).picture.written.settings if step else {}
            others = {name for each in explorables().values() for name in each.settings}
            return None if (others & {*texts}) - {*own} else step
        if not step and self.step in self.visit.scene_hashes:  # its title has just been edited
            later = (click for click in deck.clicks if click.number >= self.visit.number)
            return next(later, deck.clicks[-1]).step
        return step

    def _own_in(self, texts: Mapping[str, str]) -> dict[str, Any]:
        """Return those of its own settings that can be read."""
        values = {}
        for name, setting in declared(type(self)).items():
            with suppress(KeyError, ValueError):
                values[name] = setting.parse(texts[name])
        return values

    @property
    def decided(self) -> Collection[str]:
        last = self.deck.last_of(self.step)
        return dict(last.picture.moves[-1]).keys() if last.answer else ()

    def requested(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """`opened` has taken its own settings. A bad one is left, to get its notice."""
        taken = self._own_in(texts)
        if self.misfit:
            typed = "v" not in texts and self.arriving and texts.get("step", self.step) != self.step
            return {"step": texts["step"]} if typed else {}
        return self.inner.requested({n: text for n, text in texts.items() if n not in taken})

    def replace(self, **values: Any) -> Self:
        """To set the step, the line or the reveal is to move there."""
        place = {name: values.pop(name) for name in _PLACE if name in values}
        page, deck = self, self.deck
        if values.get("view") == "pages" != self.view_:
            page = self._noting(view_before_pages=self.view_)
        if place and (step := deck.step_named(place.get("step", self.step))):
            now = {"line": self.line, "reveal": self.reveal} if step == self.step else {}
            place = now | place
            page = page._at(deck.find(step, place.get("line", 0), place.get("reveal", False)))
        known = {name: value for name, value in values.items() if name in page.settings}
        return super(DeckPage, page).replace(**known)

    def normalized(self) -> Self:
        """An article has its title over its first step, and no slide for it."""
        skips = self.view_ == "read" and not self.position.click.number
        return super(DeckPage, self._at(1) if skips else self).normalized()

    def in_brief(self) -> Self:
        clicks = (self.deck.clicks[index] for index in self.deck.steps[self.position.click.step])
        if any(click.needs_details for click in clicks):
            return self
        return self.holding(self.inner.in_brief())

    def _noting(self, **parts: Any) -> Self:
        return self.holding(self.inner, visit=replace(self.visit, **parts))

    def _moved(self, position: Position) -> Self:
        click, deck = position.click, position.deck
        hashes = {s: deck.scene_hash(s) for s in (*position.left, click.step) if s in deck.steps}
        visit = replace(self.visit, left=position.left, scene_hashes=hashes, number=click.number)
        place = {"step": click.step, "line": click.line, "reveal": bool(click.answer)}
        return self.holding(position.scene, visit=visit, **place)

    def _at(self, index: int) -> Self:
        if index == (position := self.position).index:
            return self
        page = self._moved(position.at(index))._noting(attempt=None)
        done = tuple(sorted({*page.visit.done, page.step}))
        return page._noting(done=done) if page.reveal else page

    @property
    def poll(self) -> Poll | None:
        click, room = self.position.click, self.room
        if not (room and room.invitation and click.choices):
            return None
        return polls.poll_of(self.deck, click, room.run, self.visit.tallied == self.step)

    def phone_screen(self) -> PhoneScreen:
        return replace(super().phone_screen(), poll=self.poll)

    def _experiment_step(self, forward: bool) -> Self | None:
        """The steps of the class's experiment come before the step's answer."""
        scene = self.inner
        stepped = not self.reveal and isinstance(scene, LiveClass) and scene.stepped(forward)
        return self.holding(stepped) if stepped else None

    @action("next")
    def forward(self) -> Self:
        position = self.position
        if self.line == self.deck.question_of(self.step).line:
            if self.poll and not self.poll.closed:
                return self._noting(tallied=self.step)
            if stepped := self._experiment_step(True):
                return stepped
        page = self._at(position.index + 1)
        return page._at(position.index + 2) if judging.has_reached_goal(position) else page

    @action("back")
    def back(self) -> Self:
        if not self.reveal and self.poll and self.poll.closed:
            return self._noting(tallied="")
        return self._experiment_step(False) or self._at(self.position.index - 1)

    @action("reveal")
    def show_answer(self) -> Self:
        return self._at(self.deck.find(self.step, revealed=True))

    @action("go")
    def go(self, step: str, line: int = 0, reveal: bool = False) -> Self:
        if step not in self.deck.steps:
            raise ValueError(f"this lecture has no step “{step:.40}”")
        return self._at(self.deck.find(step, line, reveal))._noting(tallied="")

    @action("follow")
    def follow_reference(self, anchor: str) -> Self:
        if (index := self.deck.place_of(anchor)) is None:
            raise ValueError(KEPT_BACK.lower().rstrip("."))
        return self._at(index)

    @action("pick")
    def choose(self, number: int) -> Self:
        if not 0 < number <= len(self._outcome().click.choices):
            raise ValueError(f"this step has no choice {number}")
        right = judging.right_choices(self.position)
        wrong = right and number not in right
        return self._noting(attempt=Attempt(self.step, number)) if wrong else self.show_answer()

    @action("guess")
    def guess(self, typed: str) -> Self:
        right = judging.is_the_number(self._outcome(), typed[:40])
        return self.show_answer() if right else self._noting(attempt=Attempt(self.step))

    def _outcome(self) -> Position:
        if not (outcome := self.position.outcome):
            raise ValueError("this step has no answer, or your teacher has yet to reveal it")
        return outcome

    @action("notes")
    def show_notes(self, is_open: bool) -> Self:
        return self._noting(notes_open=is_open)

    @action("send-all")
    def send_all(self, answers: bool = True) -> Self:
        return self._copy(sends_all=True, sends_answers=answers)

    @action("print")
    def print_step(self, step: str, answers: bool, nth: int = WHOLE_STEP) -> Self:
        page, position = self.go(step), pages.on_paper(self.deck, step, answers, nth)
        view = pages.printed(position, whole_step=nth == WHOLE_STEP)
        return page._moved(position)._copy(printing=view)

    def view(self) -> View:
        position, poll, room, reading = self.position, self.poll, self.room, self.view_ == "read"
        if self.printing:
            return self.printing
        prompt = polls.prompt(poll, room) if poll and room else self.prompt
        prompt = "Predict first. Then open the answer, in the text." if reading else prompt
        view, lesson, known = slide(
            position, self.visit, prompt, urgent=bool(poll and not poll.closed)
        )
        lesson = replace(lesson, tools=[GIVE if reading else READ], remark=self.remark)
        if reading:
            lesson = replace(lesson, back=None, next=None, count="", is_title=False)
            lesson = replace(lesson, statement=[], paragraphs=[], beside=False)
        if self.view_ == "pages":
            back = self.visit.view_before_pages or self.settings["view"].default
            each_click = self.per == "click"
            listed = pages.pages(self.deck, each_click=each_click, answers=self.answers, back=back)
            return view.with_parts(replace(lesson, back=None, next=None), listed)
        sends_chapters = reading and self.sends_all
        whole = pages.for_paper(self.deck, self.sends_answers) if sends_chapters else None
        return view.with_parts(
            polls.tallied(lesson, poll, room) if poll and room else lesson,
            view.part(Invitation) or (room.invitation if room else None),
            article(position, view, known, whole) if reading else None,
        )
