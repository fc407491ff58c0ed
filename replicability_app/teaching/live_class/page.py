"""Every student is one lab: the page that shows a room's round in place of the rehearsal."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cached_property
from typing import Self

from replicability_app.engine.actions import action
from replicability_app.engine.settings import Choice, Integer, format_number
from replicability_app.engine.view import Play, View
from replicability_app.scenes.shared.collapse import CLOCK
from replicability_app.teaching.live_class import controls, tables
from replicability_app.teaching.live_class.experiment import WAYS
from replicability_app.teaching.live_class.model import Cloud
from replicability_app.teaching.live_class.parts import Moves
from replicability_app.teaching.live_class.scene import ClassScene
from replicability_app.teaching.room_page import RoomPage
from replicability_app.teaching.rooms import snapshot as commands
from replicability_app.teaching.rooms.snapshot import PhoneScreen, Roster, Round

_NO_CLASS = "no class is running here"
_TOOLS = {"": "None", "roll": "Labs", "ending": "End"}


class LiveClass(RoomPage):
    """An action names its round, so that one which comes late cannot touch the next."""

    inner: ClassScene

    planned = Integer("The round that is being set up", 0, 10**6, 0, private=True)
    tool = Choice("What the teacher has open", _TOOLS, private=True)
    followed = Integer("The last round that this page saw running", 0, 10**6, 0, automatic=True)

    is_a_step = False  # of a lecture, and so it stays with its own round
    begun = 0  # the round that this request begins

    def as_a_step(self) -> Self:
        return self._copy(is_a_step=True)

    @property
    def latest(self) -> Round | None:
        return self.room.rounds[-1][0] if self.room and self.room.rounds else None

    @property
    def coming(self) -> int:
        return self.latest.number + 1 if self.latest else 1

    @property
    def past(self) -> tuple[Round, Roster] | None:
        """A step's own round, once another step has begun a later one."""
        if not (self.is_a_step and self.room and self.room.stale < self.followed < self.coming - 1):
            return None
        return next((each for each in self.room.rounds if each[0].number == self.followed), None)

    @property
    def live(self) -> bool:
        """Whether the room's round is shown, and not the next one being set up. One that was over
        before this page saw it is another lesson's."""
        latest = self.latest
        if latest is None or latest.plan != self.inner.plan or self.planned == self.coming:
            return False
        if self.past:
            return False
        stale = self.room is not None and latest.number <= self.room.stale
        return not (latest.revealed or stale) or self.followed == latest.number

    @cached_property
    def cloud(self) -> Cloud:
        if self.past:
            return Cloud(*self.past, True, False, False)
        if not (self.room and self.live):
            return self.inner.model()
        round_, labs = self.room.rounds[-1]
        inviting = round_.way == "raw" and not (self.tool or round_.revealed)
        return Cloud(round_, labs, True, self.tool == "roll", inviting)

    def requested(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """A new tab opens on the round that is running."""
        plan = asdict(self.latest.plan) if self.latest and not self.is_a_step else {}
        return {**{n: format_number(v) for n, v in plan.items()}, **super().requested(texts)}

    def normalized(self) -> Self:
        followed = self.begun or (self.coming - 1 if self.live else self.followed)
        return super().normalized().replace(followed=followed)

    def phone_screen(self) -> PhoneScreen:
        return PhoneScreen(experiment=self.live)

    def stepped(self, forward: bool) -> Self | None:
        """Return the round's next step, or the one before, if it has one."""
        if self.past:
            return None
        if self.room and self.room.invitation and not self.live:
            return self.begin(self.coming) if forward else None
        round_ = self.cloud.round
        ways = [way for way in WAYS if forward or way != "bits" or way == round_.way]
        if 0 <= (place := ways.index(round_.way) + (1 if forward else -1)) < len(ways):
            return self.show(round_.number, ways[place])
        return self.reveal_truth(round_.number) if forward and not round_.revealed else None

    @action("next")
    def forward(self) -> Self:
        return self.stepped(True) or self

    @action("back")
    def back(self) -> Self:
        return self.stepped(False) or self

    @action("drawn")
    def finish_drawing(self) -> Self:
        return self.forward() if self.cloud.drawing else self

    @action("show")
    def show(self, number: int, way: str) -> Self:
        if way not in WAYS:
            raise ValueError(f"a round has no step “{way:.20}”")
        return self.commanding(commands.Show(number, way)) if self.live else self.replace(way=way)

    @action("reveal-truth")
    def reveal_truth(self, number: int) -> Self:
        return self.commanding(commands.Reveal(number)) if self.live else self.replace(shown=1)

    @action("begin")
    def begin(self, number: int) -> Self:
        if not self.room:
            raise ValueError(_NO_CLASS)
        begun = self.replace(planned=0, tool="", truth="hardest")._copy(
            begun=number
        )  # out of sight
        return begun.commanding(
            commands.Open(), commands.Begin(number, self.inner.plan, self.inner.bias)
        )

    @action("again")
    def again(self, number: int) -> Self:
        if not (latest := self.latest):
            raise ValueError(_NO_CLASS)
        truth = tuple(latest.secret.truth) if latest.secret.slide is None else None
        return self._copy(begun=number).commanding(commands.Begin(number, latest.plan, truth))

    @action("return")
    def return_to_round(self) -> Self:
        if not self.latest:
            raise ValueError(_NO_CLASS)
        return self.replace(planned=0, followed=self.coming - 1, **asdict(self.latest.plan))

    @action("draw")
    def draw(self, number: int, draws: int) -> Self:
        return self.commanding(commands.Draw(number, draws))

    @action("simulate")
    def simulate(self, number: int, labs: int) -> Self:
        return self.commanding(commands.Simulate(number, labs))

    @action("remove")
    def remove(self, number: int, *labs: str) -> Self:
        return self.commanding(commands.Remove(number, labs, True))

    @action("restore")
    def restore(self, number: int, *labs: str) -> Self:
        return self.commanding(commands.Remove(number, labs, False))

    @action("end")
    def end(self) -> Self:
        return self.replace(planned=0, followed=0, tool="").commanding(commands.End())

    def view(self) -> View:
        cloud, round_, room = self.cloud, self.cloud.round, self.room
        invitation = room.invitation if room else None
        view = self.inner.view(cloud).with_parts(
            invitation and replace(invitation, large=cloud.inviting),
            Moves(
                back={"act": "back"},
                next={"act": "next"},
                moment=f"{self.live} {round_.number} {round_.way} {round_.draws}",
                play=Play(CLOCK, 0, 1, 3.2, afresh=True) if cloud.moving else None,
                then={"act": "drawn"} if cloud.drawing else None,
            ),
        )
        if room and (room.rounds or room.tallies):
            view = replace(view, results=lambda: tables.with_votes(room))
        if invitation and self.tool == "ending":
            return controls.ending(view)
        if self.past:
            return controls.over(view, self.coming)
        if self.live:
            return controls.running(view, cloud)
        return controls.rehearsing(view, cloud, room, self.inner.bias)
