"""Every student is one lab. Until a round runs, simulated labs rehearse it."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any, Self, cast

import numpy as np

from replicability_app.engine import room as orders
from replicability_app.engine.room import Cue, Labs, Plan, Round, Way
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import (
    Camera,
    Choice,
    Clock,
    Integer,
    Point,
    Switch,
    format_number,
)
from replicability_app.engine.view import Moves, Panel, Play, View
from replicability_app.scenes.classroom import controls, experiment, picture, tables, words
from replicability_app.scenes.classroom.cloud import Cloud
from replicability_app.scenes.classroom.experiment import WAYS
from replicability_app.scenes.shared.coin_scene import sample_size_formula
from replicability_app.scenes.shared.collapse import CLOCK
from replicability_app.scenes.shared.settings import (
    coins_setting,
    delta_setting,
    epsilon_setting,
    resized,
    seed_setting,
)

REHEARSING_LABS = 30
NAMED_STRAYS = 3
_TOOLS = {"": "None", "roll": "Labs", "ending": "End"}


class ClassScene(Scene):
    name = "class"
    attends = True
    pinned = None  # type: ignore[assignment]  # a class has one state

    d = coins_setting(10, marks=(1, 2, 3))
    epsilon = epsilon_setting()
    delta = delta_setting()
    round = Clock("Rounding", 1, help="From the raw estimates, at 0, to the outputs, at 1.")
    camera = Camera()
    truth = Point(
        "True bias",
        0,
        1,
        {"hardest": "Hardest"},
        help="Each coin's chance of heads. It goes in no link, and is hidden once a round runs.",
    )
    planned = Integer("The round that is being set up", 0, 10**6, 0)
    tool = Choice("What the teacher has open", _TOOLS)
    truth.private = planned.private = tool.private = True
    followed = Integer("The last round that this page saw running", 0, 10**6, 0)
    # The rehearsal's own. A room keeps these for itself.
    way = Choice("Answers", cast("dict[str, str]", WAYS))
    shown = Switch("Show the truth", False)
    seed = seed_setting()

    @property
    def plan(self) -> Plan:
        return Plan(self.d, self.epsilon, self.delta)

    @property
    def bias(self) -> tuple[float, ...] | None:
        """The truth, if the teacher has set it."""
        return None if isinstance(self.truth, str) else self.truth

    @property
    def latest(self) -> Round | None:
        return self.room.rounds[-1][0] if self.room and self.room.rounds else None

    @property
    def coming(self) -> int:
        return self.latest.number + 1 if self.latest else 1

    @property
    def live(self) -> bool:
        """Whether the room's round is shown, and not the next one being set up. One that was over
        before this page saw it is another lesson's."""
        latest = self.latest
        if latest is None or latest.plan != self.plan or self.planned == self.coming:
            return False
        return not latest.revealed or self.followed == latest.number

    @cached_property
    def played(self) -> tuple[Round, Labs]:
        if self.room and self.live:
            return self.room.rounds[-1]
        way = cast("Way", self.way)
        return experiment.rehearsal(
            self.plan, way, self.shown, REHEARSING_LABS, self.seed, self.bias
        )

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """A new tab opens on the round that is running."""
        plan = asdict(self.latest.plan) if self.latest else {}
        return {name: format_number(value) for name, value in plan.items()}

    def settled(self) -> Self:
        followed = self.coming - 1 if self.live else self.followed
        return self.replace(truth=resized(self.truth, self.d, 0.5), followed=followed)

    def stands_for(self, name: str, value: Any) -> bool:
        return name == "followed" or super().stands_for(name, value)

    def cue(self) -> Cue:
        return Cue(experiment=self.live)

    def stepped(self, forward: bool) -> Self | None:
        if self.room and self.room.invitation and not self.live:
            return self.act("begin", self.coming) if forward else None
        round_ = self.played[0]
        ways = [way for way in WAYS if forward or way != "bits" or way == round_.way]
        if 0 <= (place := ways.index(round_.way) + (1 if forward else -1)) < len(ways):
            return self.act("show", [round_.number, ways[place]])
        return self.act("reveal-truth", round_.number) if forward and not round_.revealed else None

    def act(self, action: str, argument: Any) -> Self:
        """An action names its round, so that one which comes late cannot touch the next."""
        match action, argument:
            case "next" | "back", _:
                return self.stepped(action == "next") or self
            case "drawn", _:
                return self.act("next", None) if self.played[0].way == "bits" else self
            case "show", [int(number), str(way)] if way in WAYS:
                order = orders.Show(number, way)
                return self.ordering(order) if self.live else self.replace(way=way)
            case "reveal-truth", int(number):
                return self.ordering(orders.Reveal(number)) if self.live else self.replace(shown=1)
            case "begin", int(number) if self.room:
                begun = self.replace(planned=0, tool="", truth="hardest")  # out of sight
                return begun.ordering(orders.Open(), orders.Begin(number, self.plan, self.bias))
            case "again", int(number) if latest := self.latest:
                truth = tuple(latest.secret.truth) if latest.secret.slide is None else None
                return self.ordering(orders.Begin(number, latest.plan, truth))
            case "return", _ if self.latest:
                return self.replace(planned=0, followed=self.coming - 1, **asdict(self.latest.plan))
            case "draw", [int(number), int(draws)]:
                return self.ordering(orders.Draw(number, draws))
            case "simulate", [int(number), int(labs)]:
                return self.ordering(orders.Simulate(number, labs))
            case "remove" | "restore", [int(number), *names]:
                labs_named = tuple(map(str, names))
                return self.ordering(orders.Remove(number, labs_named, action == "remove"))
            case "end", _:
                return self.replace(planned=0, followed=0, tool="").ordering(orders.End())
            case "begin" | "again" | "return", _:
                raise ValueError("no class is running here")
        return super().act(action, argument)

    def view(self) -> View:
        round_, labs = self.played
        invitation, rolling = self.room and self.room.invitation, self.live and self.tool == "roll"
        large = self.live and round_.way == "raw" and not (self.tool or round_.revealed)
        cloud = Cloud(round_, labs)
        moving = cloud.drawing or cloud.cells
        view = View(
            panels=self._panels(cloud, rolling, 1.2 if large or rolling else 1.5),
            readouts=words.readouts(cloud),
            verdict=words.verdict(cloud),
            key=words.key(cloud),
            controls=[],
            more=[CLOCK] if moving else [],
            invitation=replace(invitation, large=large) if invitation else None,
            moves=Moves(
                back={"act": "back"},
                next={"act": "next"},
                moment=f"{self.live} {round_.number} {round_.way} {round_.draws}",
                play=Play(CLOCK, 0, 1, 3.2, afresh=True) if moving else None,
                then={"act": "drawn"} if cloud.drawing else None,
            ),
            worked=[
                "On the grid and on bricks: "
                + sample_size_formula(experiment.bricks(self.plan), self.delta),
                "With a certificate: "
                + sample_size_formula(experiment.certified(self.plan), self.delta),
            ],
            code=self._code(round_.way),
            results=lambda: tables.results(
                self.room.rounds if self.room and self.room.rounds else [self.played]
            ),
        )
        return controls.added(self, view)

    def _panels(self, cloud: Cloud, rolling: bool, aspect: float) -> list[Panel]:
        round_, labs = self.played
        named = np.zeros(len(cloud.first), bool)
        if rolling:
            strays = np.argsort(-tables.strayness(labs)[~labs.removed], kind="stable")
            named[strays[:NAMED_STRAYS]] = True
        figure = picture.figure(cloud, named, aspect)
        counts = zip(cloud.answers.letters[:12], cloud.answers.counts, strict=False)
        piles = ", ".join(f"{letter} {count}" for letter, count in counts if cloud.cells)
        story = (
            f"A dot for each of {len(cloud.first)} labs. Labs per answer: {piles or 'unrounded'}."
        )
        start = f"Round {round_.number}" if self.live else "A rehearsal"
        panels = [Panel("class", f"{start}: {words.title(cloud)}", story, figure)]
        if rolling:
            panels.append(tables.roll(round_, labs))
        elif round_.way in experiment.CERTIFYING:
            told = f"The shared random bits, which make r = {round_.certificate}."
            panels.append(Panel("bits", "Shared bits", told, picture.bits(round_), weight=0.34))
        return panels

    def _code(self, way: Way) -> str:
        kind, rest = "ListRounding", ""
        if way in experiment.CERTIFYING:
            kind, rest = "CertificateRounding", f", delta={self.delta}, certificate=0"
        return f"""\
from replicability_core import {kind}, coins

rounding = {kind}({self.d}, epsilon={self.epsilon}{rest})
print("tosses", coins.sample_size(rounding, delta={self.delta}))"""
