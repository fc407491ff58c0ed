"""The page that gives the server's lecture, or one from a file or a link."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Self

from replicability_app.engine.actions import action
from replicability_app.engine.scene import Menu
from replicability_app.engine.settings import Text
from replicability_app.engine.view import Button, View
from replicability_app.teaching.lectures import article, shelf
from replicability_app.teaching.lectures.checking import check
from replicability_app.teaching.lectures.lecture import END, MAX_BYTES, Lecture
from replicability_app.teaching.lectures.parts import Lesson
from replicability_app.teaching.lectures.player import Player
from replicability_app.teaching.lectures.reading import parse, read
from replicability_app.teaching.lectures.step_page import (
    FILE_TYPES,
    StoredText,
    file_text,
)
from replicability_app.teaching.lectures.writing import MAX_PACKED, packed, unpacked
from replicability_app.teaching.live_class.tables import with_votes
from replicability_app.teaching.rooms.snapshot import Invitation, Open, Restart

INVITE = Button("invite", "Invite phones", {"act": "invite"})
RESTART = Button("restart", "Start afresh", {"act": "restart"})
VOTES = Button("save-votes", "Save the votes", download=True)
LEFT_OPEN = (
    "Your class is still open, with its votes and rounds. If they are from a rehearsal, "
    "press Start afresh."
)
IN_THE_TAB = "tab"  # stands in a link for a lecture that is too long for one


class LecturePage(Player):
    name, menu = "lecture", Menu("Teach", "Lecture", 40)
    uses_room = True
    prompt = "Predict first. Then Next, or Page Down, reveals the answer."
    ending = "That was the last step. Back returns to it, and Steps jumps to any other."

    lecture = Text("The lecture that a link carries", MAX_PACKED)
    script = StoredText("The file that was opened, with its notes")
    heard = StoredText("The steps that have been revealed, each with the class and its run")
    arriving = False  # the tab has only just opened the lecture

    def opened(self, texts: Mapping[str, str]) -> Self:
        return super().opened(texts)._copy(arriving="edition" not in texts)

    @property
    def _invitation(self) -> Invitation | None:
        return self.room.invitation if self.room else None

    @property
    def _audience(self) -> str:
        return f"{self._invitation.code}/{self.room.run}/" if self.room and self._invitation else ""

    @cached_property
    def source(self) -> tuple[Lecture, str]:
        if not self.lecture:
            return shelf.served()
        try:
            own = read(self.script)
            if self.lecture != IN_THE_TAB:
                carried = unpacked(self.lecture)
                return own if own.steps and packed(own) == packed(carried) else carried, ""
            if not own.steps:
                raise ValueError("it was too long for a link. Ask for its file, and open that here")
            return own, ""
        except ValueError as error:
            return shelf.served()[0], f"This link's lecture could not be opened: {error}."

    @action("open")
    def open_file(self, encoded: str) -> Self:
        script = file_text(encoded)
        link = packed(check(parse(script)))
        return self._giving(script=script, lecture=link if len(link) <= MAX_PACKED else IN_THE_TAB)

    def _withholds(self, step: str) -> bool:
        revealed = self.student and not self.lecture and self.student.revealed
        return isinstance(revealed, frozenset) and step not in revealed

    @property
    def has_notes(self) -> bool:
        """A file that the visitor opened is their own. The server's is the teacher's."""
        if self.lecture or not self.student:
            return True
        return not shelf.is_watched() and self.student.revealed is None

    def revealed_steps(self) -> frozenset[str]:
        """Only what this class has been shown counts, and nothing from a rehearsal."""
        parts = (each.rpartition("/") for each in self.heard.split() if not self.lecture)
        return frozenset(step for audience, _, step in parts if f"{audience}/" == self._audience)

    def _revealed(self) -> Self:
        steps = sorted({*self.revealed_steps(), self.step}) if self._audience else []
        return super()._revealed().replace(heard=" ".join(self._audience + step for step in steps))

    @action("restart")
    def restart(self) -> Self:
        """Begin at the first step, with nothing left of a rehearsal."""
        if self._invitation and self._invitation.elsewhere:
            raise ValueError("another of your tabs is giving the lecture. Take the phones first")
        fresh = self._giving(script=self.script, lecture=self.lecture)
        return (
            fresh.commanding(Restart(self.room.run + 1))
            if self.room and self.room.invitation
            else fresh
        )

    @action("close")
    def close_file(self) -> Self:
        return self._giving()

    @action("invite")
    def invite(self) -> Self:
        if not self.room:
            raise ValueError("this server runs no classes")
        return self.commanding(Open())

    def _giving(self, **which: str) -> Self:
        texts = {"speaker": self.speaker, "view": self.view_, **which}
        return self.opened(texts)._copy(arriving=False)

    def tools(self) -> list[Button]:
        opening = Button("open-file", "Open a file", {"act": "open"}, opens=(FILE_TYPES, MAX_BYTES))
        closing = [Button("close-file", "Close it", {"act": "close"})] * bool(self.lecture)
        inviting = [INVITE] * bool(self.room and not self._invitation)
        return [*super().tools(), RESTART, opening, *closing, *inviting]

    def view(self) -> View:
        view = super().view()
        if self.room and not self.room.invitation:
            # Present mode has no tools, so it is under More as well
            view = replace(view, buttons=[*view.buttons, replace(INVITE, name="phones", more=True)])
        if (room := self.room) and (invitation := room.invitation):
            used = invitation.joined or any(each.number > room.stale for each, _ in room.rounds)
            if self.arriving and used and not invitation.elsewhere:
                view = replace(view, notices=[*view.notices, LEFT_OPEN])
            if self.step == END:
                view = replace(view, buttons=[VOTES], results=lambda: with_votes(room))
        watched = shelf.is_watched() and not self.lecture
        lesson = view.part(Lesson)
        review = None
        if (watched or self.lecture) and self.has_notes and self.has != self.whole_edition:
            images = shelf.served_images() if watched else ()
            review = article.review(self.source[0], self.whole_edition, images)
        notes = "speaker" * self.has_notes
        return view.with_parts(
            lesson and replace(lesson, watched=watched, notes_setting=notes), review
        )
