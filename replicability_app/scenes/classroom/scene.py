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
from replicability_app.engine.view import Button, Control, Moves, Panel, Play, View
from replicability_app.scenes.classroom import experiment, picture, tables, words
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
SIMULATED_AT_ONCE = 10
NAMED_STRAYS = 5
_TOOLS = {"": "None", "roll": "Labs", "ending": "End"}
_CLOSE = {"set": {"tool": ""}}
_END = Button("ending", "End the class…", {"set": {"tool": "ending"}}, more=True)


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
    # The rehearsal's own. A room keeps these for itself.
    way = Choice("Answers", cast("dict[str, str]", WAYS))
    shown = Switch("Show the truth", False)
    seed = seed_setting()

    @property
    def plan(self) -> Plan:
        return Plan(self.d, self.epsilon, self.delta)

    @property
    def latest(self) -> Round | None:
        return self.room.rounds[-1][0] if self.room and self.room.rounds else None

    @property
    def coming(self) -> int:
        return self.latest.number + 1 if self.latest else 1

    @property
    def live(self) -> bool:
        """Whether the room's round is shown. With other settings, the next one is being set up."""
        return bool(self.latest and self.latest.plan == self.plan and self.planned != self.coming)

    @cached_property
    def played(self) -> tuple[Round, Labs]:
        if self.room and self.live:
            return self.room.rounds[-1]
        way = cast("Way", self.way)
        return experiment.rehearsal(self.plan, way, self.shown, REHEARSING_LABS, self.seed)

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """A new tab opens on the round that is running."""
        plan = asdict(self.latest.plan) if self.latest else {}
        return {name: format_number(value) for name, value in plan.items()}

    def settled(self) -> Self:
        return self.replace(truth=resized(self.truth, self.d, 0.5))

    def cue(self) -> Cue:
        return Cue(experiment=True)

    def onward(self) -> Self | None:
        round_, labs = self.played
        if round_.revealed or labs.removed.all() or (self.room and not self.live):
            return None
        following = list(WAYS).index(round_.way) + 1
        if following == len(WAYS):
            return self.act("reveal-truth", round_.number)
        return self.act("show", [round_.number, list(WAYS)[following]])

    def act(self, action: str, argument: Any) -> Self:
        """An action names its round, so that one which comes late cannot touch the next."""
        match action, argument:
            case "next", _:
                return self.onward() or self
            case "back", _:
                round_ = self.played[0]
                before = list(WAYS)[max(list(WAYS).index(round_.way) - 1, 0)]
                return self.act("show", [round_.number, before])
            case "show", [int(number), str(way)] if way in WAYS:
                order = orders.Show(number, way)
                return self.ordering(order) if self.live else self.replace(way=way)
            case "reveal-truth", int(number):
                return self.ordering(orders.Reveal(number)) if self.live else self.replace(shown=1)
            case "begin", int(number) if self.room:
                truth = None if isinstance(self.truth, str) else self.truth
                begun = self.replace(planned=0, tool="")
                return begun.ordering(orders.Open(), orders.Begin(number, self.plan, truth))
            case "return", _ if self.latest:
                return self.replace(planned=0, **asdict(self.latest.plan))
            case "draw", [int(number), int(draws)]:
                return self.ordering(orders.Draw(number, draws))
            case "simulate", [int(number), int(labs)]:
                return self.ordering(orders.Simulate(number, labs))
            case "remove" | "restore", [int(number), *names]:
                labs_named = tuple(map(str, names))
                return self.ordering(orders.Remove(number, labs_named, action == "remove"))
            case "end", _:
                return self.replace(planned=0, tool="", truth="hardest").ordering(orders.End())
        return super().act(action, argument)

    def view(self) -> View:
        round_, labs = self.played
        invitation, rolling = self.room and self.room.invitation, self.live and self.tool == "roll"
        large = self.live and round_.way == "raw" and not (rolling or round_.revealed)
        cloud = Cloud(round_, labs)
        seconds = 6 if round_.way == "certificate" else 3.2
        view = View(
            panels=self._panels(cloud, rolling, 1.2 if large or rolling else 1.5),
            readouts=words.readouts(cloud),
            verdict=words.verdict(cloud),
            key=words.key(cloud),
            controls=[],
            more=[CLOCK] if cloud.cells else [],
            invitation=replace(invitation, large=large) if invitation else None,
            moves=Moves(
                back={"act": "back"},
                next={"act": "next"},
                moment=f"{self.live} {round_.number} {round_.way} {round_.draws}",
                play=Play(CLOCK, 0, 1, seconds, afresh=True) if cloud.cells else None,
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
        if invitation and self.tool == "ending":
            return _ending(view)
        return self._running(view) if self.live else self._rehearsing(view)

    def _panels(self, cloud: Cloud, rolling: bool, aspect: float) -> list[Panel]:
        round_, labs = self.played
        ranks = np.argsort(np.argsort(-tables.strayness(labs)[~labs.removed], kind="stable"))
        figure = picture.figure(cloud, ranks < NAMED_STRAYS * rolling, aspect)
        counts = zip(cloud.answers.letters[:12], cloud.answers.counts, strict=False)
        piles = ", ".join(f"{letter} {count}" for letter, count in counts if cloud.cells)
        story = (
            f"A dot for each of {len(cloud.first)} labs. Labs per answer: {piles or 'unrounded'}."
        )
        start = f"Round {round_.number}" if self.live else "A rehearsal"
        panels = [Panel("class", f"{start}: {words.title(cloud)}", story, figure)]
        if rolling:
            panels.append(tables.roll(round_, labs))
        elif round_.way == "certificate":
            told = f"The shared random bits, which make r = {round_.certificate}."
            panels.append(Panel("bits", "Shared bits", told, picture.bits(round_), weight=0.34))
        return panels

    def _steps(self) -> list[Button]:
        round_ = self.played[0]
        steps = [
            Button(way, label, {"act": "show", "with": [round_.number, way]}, on=way == round_.way)
            for way, label in WAYS.items()
        ]
        reveal = {"act": "reveal-truth", "with": round_.number}
        return [*steps, Button("reveal-truth", "Truth", reveal, on=round_.revealed)]

    def _rehearsing(self, view: View) -> View:
        again = Button("new-data", "New data", {"add": {"seed": 1}}, more=True)
        view = replace(view, controls=["d", "epsilon", "delta"], more=[*view.more, "shown"])
        if not self.room:
            verdict = f"{view.verdict} {words.NO_CLASSROOM}"
            return replace(view, verdict=verdict, buttons=[*self._steps(), again])
        label = f"Start round {self.coming}" if self.room.invitation else "Start the class"
        buttons = [Button("start-class", label, self._beginning, primary=True)]
        if self.latest:
            buttons.append(Button("return", f"Back to round {self.coming - 1}", {"act": "return"}))
        if self.room.invitation:
            buttons.append(_END)
        bias = "a hardest one" if self.truth == "hardest" else "the one that you set"
        waiting = f"Set d, ε and δ, and start. The true bias will be {bias}, and stays hidden."
        return replace(
            view,
            verdict=waiting if self.way == "raw" else view.verdict,
            more=[Control("truth", () if isinstance(self.truth, str) else self.truth), *view.more],
            buttons=[*buttons, *(replace(step, more=True) for step in self._steps()), again],
        )

    @property
    def _beginning(self) -> dict[str, Any]:
        return {"act": "begin", "with": self.coming}

    def _running(self, view: View) -> View:
        round_, labs = self.played
        number = round_.number
        simulated = [n for n, s in zip(labs.names, labs.sources, strict=True) if s == "simulated"]
        if self.tool == "roll":
            buttons = [Button("close-roll", "Close the list", _CLOSE, primary=True)]
            if simulated:
                every = {"act": "remove", "with": [number, *simulated]}
                buttons.append(Button("remove-simulated", "Remove the simulated labs", every))
            return replace(view, buttons=buttons)
        buttons, raw = self._steps(), round_.way == "raw" and not round_.revealed
        if round_.way == "certificate":
            draw = {"act": "draw", "with": [number, round_.draws + 1]}
            buttons.append(Button("draw", "Draw again", draw))
        add = {"act": "simulate", "with": [number, len(simulated) + SIMULATED_AT_ONCE]}
        buttons += [
            Button("new-round", "New round", self._beginning, more=not round_.revealed),
            Button("simulate", f"Add {SIMULATED_AT_ONCE} simulated labs", add, more=not raw),
            Button("roll", "Remove a lab…", {"set": {"tool": "roll"}}, more=True),
            Button("plan", "Other settings…", {"set": {"planned": str(self.coming)}}, more=True),
            _END,
        ]
        return replace(view, buttons=buttons)

    def _code(self, way: Way) -> str:
        kind, rest = "ListRounding", ""
        if way == "certificate":
            kind, rest = "CertificateRounding", f", delta={self.delta}, certificate=0"
        return f"""\
from replicability_core import {kind}, coins

rounding = {kind}({self.d}, epsilon={self.epsilon}{rest})
print("tosses", coins.sample_size(rounding, delta={self.delta}))"""


def _ending(view: View) -> View:
    warning = "Ending the class deletes all its rounds and votes. CSV saves the rounds first."
    keep = Button("keep-class", "Keep the class", _CLOSE, primary=True)
    buttons = [keep, Button("end-class", "End it", {"act": "end"})]
    return replace(view, verdict=warning, warning=True, buttons=buttons)
