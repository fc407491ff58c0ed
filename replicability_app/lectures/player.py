"""Giving a lecture: which one, at which step, and what the class has done in each."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Self

from replicability_app.engine.markup import rendered
from replicability_app.engine.room import Cue, Open, Poll
from replicability_app.engine.settings import Integer, Setting, Switch
from replicability_app.engine.view import Button, Lesson, Speaker, Stop, View
from replicability_app.lectures import polling, shelf, showing
from replicability_app.lectures.checking import check, mistake
from replicability_app.lectures.host_scene import FILE_TYPES, HostScene, Kept, file_text
from replicability_app.lectures.lecture import END, MAX_BYTES, MAX_CHOICES, Lecture, Step
from replicability_app.lectures.reading import read
from replicability_app.lectures.staging import changed, differences, numbers, staged
from replicability_app.lectures.writing import MAX_PACKED, packed, unpacked

BACK = Button("back", "← Back", {"act": "back"})
NEXT = Button("next", "Next →", {"act": "next"}, primary=True)
INVITE = Button("invite", "Invite phones", {"act": "invite"})
IN_THE_TAB = "tab"  # stands in a link for a lecture that is too long for one


class Word(Setting[str]):
    def parse(self, text: str) -> str:
        if len(text) > MAX_PACKED:
            raise ValueError(f"at most {MAX_PACKED:,} characters")
        return text.strip()


class Work(Kept):
    """For each step that has been left, by its id: the settings that the class changed there."""

    def parse(self, text: str) -> str:
        work = json.loads(super().parse(text))
        texts = work.values() if isinstance(work, dict) else [None]
        if not all(
            isinstance(t, dict) and all(isinstance(v, str) for v in t.values()) for t in texts
        ):
            raise ValueError("settings by step")
        return text


class Progress(Kept):
    made = True


class Player(HostScene):
    prompt: ClassVar[str]
    ending: ClassVar[str]

    step = Word("Step", "")
    reveal = Switch("Reveal the answer", False)
    pick = Integer("The choice picked", 0, MAX_CHOICES, 0)
    work = Work("What was done in each step", "{}")
    done = Progress("The steps that have been revealed", "")
    edition = Kept("The step's scene, as its file had it", "")
    speaker = Kept("Whether the notes are wanted", "")
    tally = Kept("The step whose poll is closed", "")

    @cached_property
    def source(self) -> tuple[Lecture, str]:
        """The lecture, and any reason why it is not the one asked for."""
        return shelf.built_in(self.name), ""

    @property
    def index(self) -> int:
        return self.source[0].find(self.step) or 0

    def _step_at(self, index: int) -> Step:
        """A step with a mistake, which only a link can bring, becomes a slide that says so."""
        lecture = self.source[0]
        if index == len(lecture.steps):
            return Step("The end", ask=self.ending)
        step = lecture.steps[index]
        error = mistake(step)
        return Step(step.title, ask=f"This step has a mistake: {error.problem}") if error else step

    @cached_property
    def current(self) -> Step:
        return self._step_at(self.index)

    @property
    def poll(self) -> Poll | None:
        if not (self.room and self.room.invitation and self.current.choices):
            return None
        name = f"{self.source[0].title}/{self.step}"
        return polling.poll_of(self.current, name, self.tally == self.step, self.reveal)

    def cue(self) -> Cue:
        return replace(self.guest.cue(), poll=self.poll)

    @classmethod
    def opened(cls, texts: Mapping[str, str]) -> Self:
        scene = cls.stated(texts)
        return scene._at(scene.index, scene.reveal)

    def outdated(self, texts: Mapping[str, str]) -> bool:
        """The file was edited since the browser got this step's settings."""
        return shelf.is_watched() and texts.get("edition", "") not in ("", self.edition)

    def _at(self, index: int, reveal: bool, **own: Any) -> Self:
        step, name = self._step_at(index), self.source[0].ids[index]
        kept = json.loads(own.get("work", self.work)).get(name, {})
        guest = changed(staged(step, False), kept)
        reveal = reveal and step.asks
        edition = f"{zlib.crc32(repr((name, step.scene, step.asked, step.reveal)).encode()):x}"
        return self.holding(
            changed(guest, dict(step.reveal)) if reveal else guest,
            **{"step": name, "reveal": reveal, "pick": 0, "edition": edition, **own},
        )

    def _going(self, index: int, reveal: bool) -> Self:
        """Leave this step, and keep what the class did in it."""
        did = differences(self._asked().guest, staged(self.current, False))
        work = {**json.loads(self.work), self.source[0].ids[self.index]: did}
        return self._at(
            index, reveal, work=json.dumps({name: each for name, each in work.items() if each})
        )

    def replace(self, **values: Any) -> Self:
        """A link may give a step by its number, and holds it by its id from then on."""
        index = self.source[0].find(values.pop("step", self.step))
        if index not in (None, self.index):
            return self._going(index or 0, False)
        return super().replace(**{name: v for name, v in values.items() if name != "edition"})

    def stands_for(self, name: str, value: Any) -> bool:
        by_number = name == "step" and self.source[0].find(value) == self.index
        return by_number or name == "edition" or super().stands_for(name, value)

    def _revealed(self) -> Self:
        done = " ".join(sorted({*self.done.split(), self.step}))
        return self.holding(changed(self.guest, dict(self.current.reveal)), reveal=True, done=done)

    def _asked(self) -> Self:
        """Take back only what the reveal changed."""
        if not self.reveal:
            return self
        before, after = staged(self.current, False), staged(self.current, True)
        undone = differences(before, after) | {
            name: before.texts()[name] for name, _ in self.current.reveal if name != "v"
        }
        return self.holding(changed(self.guest, undone), reveal=False, pick=0)

    def act(self, action: str, argument: Any) -> Self:
        step, index, last = self.current, self.index, len(self.source[0].steps)
        match action:
            case "next" if self.poll and not self.poll.closed:
                return self.replace(tally=self.step)
            case "next" | "back" if not self.reveal and (
                own := self.guest.stepped(action == "next")
            ):
                return self.holding(own)
            case "next" | "reveal" if step.asks and not self.reveal:
                return self._revealed()
            case "reveal":
                return self
            case "next":
                return self._going(index + 1, False) if index < last else self
            case "back" if self.reveal:
                return self._asked()
            case "back" if self.poll and self.poll.closed:
                return self.replace(tally="")
            case "back":
                return self._going(index - 1, True) if index else self
            case "go" if argument in self.source[0].ids:
                return self._going(self.source[0].ids.index(argument), False)
            case "pick" if argument in range(1, len(step.choices) + 1):
                picked = self.replace(pick=argument)
                settles = step.choices[picked.pick - 1].right or not any(
                    c.right for c in step.choices
                )
                return picked._revealed() if settles and not self.reveal else picked
        return super().act(action, argument)

    def view(self) -> View:
        (lecture, problem), step, index = self.source, self.current, self.index
        count = len(lecture.steps)
        title = f"{index + 1} of {count}: {step.title}" if index < count else step.title
        picked = step.choices[self.pick - 1] if 0 < self.pick <= len(step.choices) else None
        poll, room = self.poll, self.room
        urgent = bool(picked or (poll and not poll.closed))
        prompt = polling.prompt(poll) if poll else self.prompt
        prompt = f"**Not quite.** {picked.why or 'Try another.'}" if picked else prompt
        view = showing.shown(step, self.guest, title, self.reveal, prompt, urgent=urgent)
        titles = [*(f"{n}. {each.title}" for n, each in enumerate(lecture.steps, 1)), "The end"]
        lesson = Lesson(
            title=lecture.title,
            step="-".join(filter(None, [f"step-{self.step}", self.guest.name])),
            revealed=self.reveal,
            back=BACK,
            next=None if self.step == END else NEXT,
            options=showing.options(step, self.reveal, self.pick),
            stops=[
                Stop(
                    words, {"act": "go", "with": name}, name == self.step, name in self.done.split()
                )
                for name, words in zip(lecture.ids, titles, strict=True)
            ],
            play=showing.motion(step) if self.reveal else None,
            speaker=self._for_the_speaker() if self.speaker else None,
        )
        return replace(
            view,
            lesson=polling.tallied(lesson, poll, room) if poll and room else lesson,
            invitation=view.invitation or (room.invitation if room else None),
            notices=[problem] if problem else [],
        )

    def _for_the_speaker(self) -> Speaker:
        step, lecture = self.current, self.source[0]
        scene = self.guest if self.reveal else changed(self.guest, dict(step.reveal))
        known = numbers(scene, scene.view())
        right = [f"**{choice.text}**" for choice in step.choices if choice.right]
        coming = ""
        if self.index < len(lecture.steps):
            following = self._step_at(self.index + 1)
            coming = f"**{following.title}**\n\n{showing.filled(following.ask, {})}"
        answer = "\n\n".join([*right, step.answer])
        return Speaker(*(rendered(showing.filled(t, known)) for t in (step.notes, answer, coming)))


class LectureScene(Player):
    name = "lecture"
    attends = True
    prompt = "Predict first. Then Next, or Page Down, reveals the answer."
    ending = "That was the last step. Back returns to it, and Steps jumps to any other."

    lecture = Word("The lecture that a link carries", "")
    script = Kept("The file that was opened, with its notes", "")

    @cached_property
    def source(self) -> tuple[Lecture, str]:
        if not self.lecture:
            return shelf.served()
        try:
            own = read(self.script)
            if own.steps and self.lecture in (IN_THE_TAB, packed(own)):
                return own, ""
            if self.lecture == IN_THE_TAB:
                raise ValueError("it was too long for a link. Ask for its file, and open that here")
            return unpacked(self.lecture), ""
        except ValueError as error:
            return shelf.served()[0], f"This link's lecture could not be opened: {error}."

    def act(self, action: str, argument: Any) -> Self:
        if action == "open":
            script = file_text(argument)
            link = packed(check(read(script)))
            fits = len(link) <= MAX_PACKED
            return self._giving(script=script, lecture=link if fits else IN_THE_TAB)
        if action == "invite" and self.room:
            return self.ordering(Open())
        if action == "close":
            return self._giving(script="", lecture="")
        return super().act(action, argument)

    def _giving(self, **which: str) -> Self:
        fresh = type(self)(speaker=self.speaker, **which)
        return fresh.handed(self.room, self.orders)._at(0, False)

    def view(self) -> View:
        view = super().view()
        tools = [Button("open-file", "Open a file", {"act": "open"}, opens=(FILE_TYPES, MAX_BYTES))]
        if self.lecture:
            tools.append(Button("close-file", "Close it", {"act": "close"}))
        if self.room and not self.room.invitation:
            tools.append(INVITE)  # Present mode has no tools, so it is under More as well
            view = replace(view, buttons=[*view.buttons, replace(INVITE, name="phones", more=True)])
        watched = shelf.is_watched() and not self.lecture
        lesson = view.lesson and replace(
            view.lesson, tools=tools, watched=watched, lectern="speaker"
        )
        return replace(view, lesson=lesson)
