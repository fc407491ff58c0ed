"""What a lecture shows: a step at a time, or the whole as an article."""

from dataclasses import replace
from typing import ClassVar

from replicability_app.engine.markup import rendered
from replicability_app.engine.view import Button, View
from replicability_app.teaching.lectures import article, judging, polling, showing, wording
from replicability_app.teaching.lectures.lecture import END, PLACEHOLDER
from replicability_app.teaching.lectures.parts import Article, Lesson, Speaker, Stop
from replicability_app.teaching.lectures.progress import Progress
from replicability_app.teaching.lectures.prose import last_line, passages
from replicability_app.teaching.lectures.staging import numbers
from replicability_app.teaching.rooms.snapshot import Invitation

BACK = Button("back", "← Back", {"act": "back"})
NEXT = Button("next", "Next →", {"act": "next"}, primary=True)
READ = Button("read", "Read", {"set": {"view": "read"}})
GIVE = Button("give", "As slides", {"set": {"view": "steps"}})


class Player(Progress):
    prompt: ClassVar[str]

    def view(self) -> View:
        (lecture, problem), step, index = self.source, self.current, self.index
        count, reading, poll, room = len(lecture.steps), self.view_ == "read", self.poll, self.room
        title = f"{index + 1} of {count}: {step.heading}" if index < count else step.heading
        name = "-".join(filter(None, [f"step-{self.step}", self.inner.name]))
        reached = not self.withheld and judging.has_reached(step, self.inner)
        unasked = self.line < last_line(step.text)  # the question comes after the last line
        told = replace(step, ask="", choices=()) if unasked else step
        told = replace(told, answer=f"✓ {step.answer}") if reached and not self.reveal else told
        urgent = bool(self.pick or (poll and not poll.closed))
        prompt = "" if unasked else self._prompt()
        view = showing.shown(
            told, self.inner, name, title, self.reveal or reached, prompt, urgent=urgent
        )
        own = [each for each in passages(lecture)[index] if each.line <= self.line]
        view = showing.lit(view, [n for each in own if each.line == self.line for n in each.light])
        known = numbers(self.inner, view) if own else {}
        lesson = Lesson(
            title=lecture.heading,
            step=name,
            revealed=self.reveal,
            back=None if reading else BACK,
            next=None if reading or self.step == END else NEXT,
            options=showing.options(told, self.right_choices if self.reveal else (), self.pick),
            stops=self._stops(),
            play=showing.revealing(step) if self.reveal else self.line_motion,
            tools=self.tools(),
            speaker=self._for_the_speaker() if self.speaker and self.has_notes else None,
            paragraphs=[] if reading else [wording.paragraph(step, each, known) for each in own],
            line=self.line,
            beside=showing.stands_beside(step) and not reading,
            asks_number=bool(step.number) and not (self.reveal or unasked),
        )
        return replace(view, notices=[problem] if problem else []).with_parts(
            polling.tallied(lesson, poll, room) if poll and room else lesson,
            view.part(Invitation) or (room.invitation if room else None),
            self._article(view) if reading else None,
        )

    def tools(self) -> list[Button]:
        return [GIVE if self.view_ == "read" else READ]

    @property
    def whole_edition(self) -> str:
        """Changes whenever the article, or the review of the file, would."""
        kept_back = sum(map(self._withholds, self.source[0].ids))
        return f"{article.checksum(self.source[0])} {self.view_} {kept_back}"

    def _article(self, view: View) -> Article:
        lecture, edition = self.source[0], self.whole_edition
        withheld = list(filter(self._withholds, lecture.ids))
        chapters = [] if self.has == edition else article.chapters(lecture, withheld)
        step, live = self.current, None
        if step.judge or any(PLACEHOLDER.search(text) for text in (step.text, step.answer)):
            known, own = numbers(self.inner, view), passages(lecture)[self.index]
            after = known if self.reveal else wording.opening_numbers(step, True)
            if self.reveal and view.warning:  # a hypothesis is broken, as the scene says
                step = replace(step, answer=view.verdict)
            right = None if self.withheld else self.right_choices
            live = article.chapter(self.step, step, own, known, after, right)
        return Article(lecture.heading, edition, chapters, live, self.step, self.line, self.reveal)

    def _prompt(self) -> str:
        step, poll = self.current, self.poll
        if 0 < self.pick <= len(step.choices):
            as_written = all(step.choices[number - 1].right for number in self.right_choices)
            why = step.choices[self.pick - 1].why if as_written else "The picture has changed."
            return f"**Not quite.** {why or 'Try another.'}"
        if self.missed:
            return "**Not quite.** Try another number, or go on to see the answer."
        if self.withheld:
            return "Your teacher has yet to reveal this answer."
        if self.view_ == "read":
            return "Predict first. Then open the answer, in the text."
        if step.number or step.goal:
            return "Type your number." if step.number else "Move the controls until you are there."
        return polling.prompt(poll, self.room) if poll and self.room else self.prompt

    def _stops(self) -> list[Stop]:
        lecture, done = self.source[0], self.done.split()
        titles = [f"{n}. {s.heading.replace('$', '')}" for n, s in enumerate(lecture.steps, 1)]
        return [
            Stop(words, {"act": "go", "with": name}, name == self.step, name in done)
            for name, words in zip(lecture.ids, [*titles, "The end"], strict=True)
        ]

    def _for_the_speaker(self) -> Speaker:
        step, known = self.current, numbers(self._outcome, self._outcome.view())
        right = [f"**{step.choices[number - 1].words}**" for number in self.right_choices]
        coming = ""
        if self.index < len(self.source[0].steps):
            following = self._step_at(self.index + 1)
            coming = f"**{following.heading}**\n\n{wording.as_asked(following)}"
        texts = (step.notes, "\n\n".join([*right, step.answer]), coming)
        return Speaker(*(rendered(wording.filled(step, text, known)) for text in texts))
