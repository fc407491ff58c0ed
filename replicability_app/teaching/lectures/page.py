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
from replicability_app.teaching.lectures.judging import has_reached_goal
from replicability_app.teaching.lectures.views.parts import Lesson
from replicability_app.teaching.lectures.views.review import review
from replicability_app.teaching.lectures.visit import Restarted
from replicability_app.teaching.live_class.tables import with_votes
from replicability_app.teaching.rooms.snapshot import (
    Invitation,
    Open,
    PhoneScreen,
    Restart,
    Resume,
    Room,
)

OPEN = Button(
    "open-file", "Open a file", {"act": "open"}, opens=(".md,.qmd,.markdown,.txt", MAX_BYTES)
)
CLOSE = Button("close-file", "Close it", {"act": "close"})
INVITE = Button("invite", "Invite phones", {"act": "invite"})
RESTART = Button("restart", "Start afresh", {"act": "restart"})
UNDO = Button("resume", "Undo Start afresh", {"act": "resume", "with": False})
REDO = Button("resume", "Redo Start afresh", {"act": "resume", "with": True})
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
    return [text for text in (*texts, *files, request.work.get("draft")) if text]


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

    def phone_screen(self) -> PhoneScreen:
        """Students may have the answers of the server's lecture that the projector has shown."""
        shown = not self.lecture and (self.reveal or has_reached_goal(self.position))
        return replace(super().phone_screen(), revealed=self.step if shown else "")

    @action("invite")
    def invite(self) -> Self:
        if not self.room:
            raise ValueError("this server runs no classes")
        return self.commanding(Open())

    def _require_the_phones(self) -> None:
        if self._invitation and self._invitation.elsewhere:
            raise ValueError("another of your tabs is giving the lecture. Take the phones first")

    def _put_away(self, undone: bool) -> Restarted:
        texts = self._noting(other_run=None).texts()
        del texts["script"]
        room = self.room or Room()
        return Restarted(texts, room.run, room.stale, undone)

    def _in_run(self, run: int, stale: int) -> Self:
        """Return the page in its room as that will be, or a step would take up the wrong round."""
        return self.in_room(self.room and replace(self.room, run=run, stale=stale))

    @action("restart")
    def restart(self) -> Self:
        """Begin at the first step, with nothing left of a rehearsal."""
        self._require_the_phones()
        room, before = self.room or Room(), self.visit.other_run
        last_round = room.rounds[-1][0].number if room.rounds else 0
        used = self.position.index or self.visit.done or any(room.votes) or last_round > room.stale
        if used or not before or before.undone:  # or a second click would put away the fresh start
            before = self._put_away(undone=False)
        page = self._in_run(room.last_run + 1, last_round)
        page = page._beginning(self.script, self.lecture)._noting(other_run=before)
        return page.commanding(Restart(room.last_run + 1)) if room.invitation else page

    @action("resume")
    def resume(self, redo: bool) -> Self:
        """Undo Start afresh, or redo it: swap the step, the votes and the rounds for the others."""
        self._require_the_phones()
        if not (other := self.visit.other_run) or other.undone != redo:
            return self
        texts = {**other.texts, "script": self.script, "lecture": self.lecture}
        page = resolve(self._in_run(other.run, other.stale), texts)[0]
        page = page._noting(notes_open=self.visit.notes_open, other_run=self._put_away(not redo))
        return page.commanding(Resume(other.run, other.stale)) if self._invitation else page

    def view(self) -> View:
        view, room, invitation = super().view(), self.room, self._invitation
        if self.printing or not (lesson := view.part(Lesson)):
            return view
        own, problem = self._carried
        notices, buttons = [problem] * bool(problem), list(view.buttons)
        tools = [*lesson.tools, RESTART]
        if other := self.visit.other_run:
            tools.insert(0, REDO if other.undone else UNDO)
        tools += [OPEN, CLOSE] if self.lecture else [OPEN]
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
