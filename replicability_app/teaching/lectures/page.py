"""The page that gives the server's lecture, or one from a file or a link, to a class."""

import base64
from dataclasses import replace
from functools import cached_property
from typing import Self

from replicability_app.engine.actions import action
from replicability_app.engine.links import resolve
from replicability_app.engine.request import Request
from replicability_app.engine.scene import Menu
from replicability_app.engine.settings import Text
from replicability_app.engine.view import Button, View
from replicability_app.teaching.lectures import shelf
from replicability_app.teaching.lectures.dealing import deck_of, require_playable
from replicability_app.teaching.lectures.deck import Deck
from replicability_app.teaching.lectures.deck_page import DeckPage
from replicability_app.teaching.lectures.format.lecture import END, Lecture
from replicability_app.teaching.lectures.format.packing import MAX_PACKED, packed, unpacked
from replicability_app.teaching.lectures.format.reading import MAX_BYTES, read, text_of_file
from replicability_app.teaching.lectures.views.parts import Lesson
from replicability_app.teaching.lectures.views.review import review
from replicability_app.teaching.lectures.visit import Heard, Restarted
from replicability_app.teaching.live_class.tables import with_votes
from replicability_app.teaching.rooms.snapshot import Invitation, Open, Restart, Resume

OPEN = Button(
    "open-file", "Open a file", {"act": "open"}, opens=(".md,.qmd,.markdown,.txt", MAX_BYTES)
)
CLOSE = Button("close-file", "Close it", {"act": "close"})
INVITE = Button("invite", "Invite phones", {"act": "invite"})
RESTART = Button("restart", "Start afresh", {"act": "restart"})
RESUME = Button("resume", "Undo Start afresh", {"act": "resume"})
VOTES = Button("save-votes", "Save the votes", download=True)
LEFT_OPEN = (
    "Your class is still open, with its votes and rounds. If they are from a rehearsal, "
    "press Start afresh."
)
IN_THE_TAB = "tab"  # stands in a link for a lecture that is too long for one


def carried_texts(request: Request) -> list[str]:
    """Return each lecture that a request brings with it, in whatever form."""
    assigned = (each.get("set") or each.get("reset") or {} for each in request.changes)
    texts = [each.get(n, "") for each in (request.values, *assigned) for n in ("lecture", "script")]
    files = [str(each.get("with")) for each in request.changes if each.get("act") == "open"]
    return [text for text in (*texts, *files, request.work) if text]


class LecturePage(DeckPage):
    name, menu = "lecture", Menu("Teach", "Lecture", 40)
    uses_room = True

    lecture = Text("The lecture that a link carries", MAX_PACKED)
    script = Text("The file that was opened, with its notes", MAX_BYTES, exact=True, private=True)

    @cached_property
    def _carried(self) -> tuple[Lecture | None, str]:
        """The visitor's own lecture, if they have one, or else why it could not be opened."""
        if not self.lecture:
            return None, ""
        try:
            own = read(self.script)
            if self.lecture != IN_THE_TAB:
                same = own.steps and packed(own) == self.lecture
                return own if same else read(unpacked(self.lecture)), ""
            if not own.steps:
                raise ValueError("it was too long for a link. Ask for its file, and open that here")
            return own, ""
        except ValueError as error:
            return None, f"This link's lecture could not be opened: {error}."

    @cached_property
    def deck(self) -> Deck:
        own = self._carried[0]
        return deck_of(own) if own else shelf.served_deck(self.student)

    @action("open")
    def open_file(self, encoded: str) -> Self:
        script = text_of_file(base64.b64decode(encoded))
        link = packed(require_playable(read(script)))
        page = self._beginning(script, link if len(link) <= MAX_PACKED else IN_THE_TAB)
        return page._copy(sends_all=True)

    @action("close")
    def close_file(self) -> Self:
        return self._beginning("", "")

    def _beginning(self, script: str, lecture: str) -> Self:
        page = self.opened({"view": self.view_, "script": script, "lecture": lecture})
        return page._noting(notes_open=self.visit.notes_open)._copy(arriving=False)

    @property
    def _invitation(self) -> Invitation | None:
        return self.room.invitation if self.room else None

    @property
    def _heard(self) -> Heard:
        """Only what this class has been shown counts, and nothing from a rehearsal."""
        now = (
            Heard(self._invitation.code, self.room.run) if self.room and self._invitation else None
        )
        heard = self.visit.heard
        return heard if now == replace(heard, steps=()) else now or Heard()

    def revealed_steps(self) -> frozenset[str]:
        return frozenset(() if self.lecture else self._heard.steps)

    def _having_revealed(self) -> Self:
        page, heard = super()._having_revealed(), self._heard
        steps = tuple(sorted({*heard.steps, self.step}))
        return page._noting(heard=replace(heard, steps=steps)) if heard.code else page

    @action("invite")
    def invite(self) -> Self:
        if not self.room:
            raise ValueError("this server runs no classes")
        return self.commanding(Open())

    def _require_the_phones(self) -> None:
        if self._invitation and self._invitation.elsewhere:
            raise ValueError("another of your tabs is giving the lecture. Take the phones first")

    @action("restart")
    def restart(self) -> Self:
        """Begin at the first step, with nothing left of a rehearsal."""
        self._require_the_phones()
        room, before = self.room if self._invitation else None, self.visit.before_restart
        used = self.position.index or self.visit.done or (room and any(room.votes))
        if used or not before:  # or a second click would put away the fresh start itself
            texts = self._noting(before_restart=None).texts()
            texts.pop("script")
            before = Restarted(texts, room.run if room else 0, room.stale if room else 0)
        fresh = self._beginning(self.script, self.lecture)._noting(before_restart=before)
        return fresh.commanding(Restart(room.last_run + 1)) if room else fresh

    @action("resume")
    def resume(self) -> Self:
        """Go back to the step, the votes and the rounds from before Start afresh."""
        self._require_the_phones()
        if not (before := self.visit.before_restart):
            return self
        texts = {**before.texts, "script": self.script, "lecture": self.lecture}
        page = resolve(self, texts)[0]._noting(notes_open=self.visit.notes_open)
        return page.commanding(Resume(before.run, before.stale)) if self._invitation else page

    def view(self) -> View:
        view, room, invitation = super().view(), self.room, self._invitation
        if not (lesson := view.part(Lesson)):  # it is being printed
            return view
        own, problem = self._carried
        notices, buttons = [problem] * bool(problem), list(view.buttons)
        tools = [*lesson.tools, RESTART, *[RESUME] * bool(self.visit.before_restart), OPEN]
        tools += [CLOSE] * bool(self.lecture)
        if room and not invitation:
            tools.append(INVITE)
            buttons.append(replace(INVITE, name="phones", more=True))  # Present has no tools
        if room and invitation:
            used = invitation.joined or any(each.number > room.stale for each, _ in room.rounds)
            notices += [LEFT_OPEN] * bool(self.arriving and used and not invitation.elsewhere)
            if self.step == END:
                view, buttons = replace(view, results=lambda: with_votes(room)), [VOTES]
        path = None if own else shelf.watched()
        if path and self.deck.is_the_speakers:
            own, problem = shelf.served()
            notices += [problem] * bool(problem)
        images = shelf.images(path, self.deck) if path and self.sends_all else ()
        return replace(view, notices=notices, buttons=buttons).with_parts(
            replace(lesson, tools=tools, watched=bool(path)),
            review(own, images, whole=self.sends_all) if own else None,
        )
