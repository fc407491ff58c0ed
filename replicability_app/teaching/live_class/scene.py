"""A round of the class's experiment. On its own, simulated labs rehearse it."""

from typing import Self, cast

from replicability_app.engine.scene import Menu, Scene
from replicability_app.engine.settings import (
    Camera,
    Choice,
    Clock,
    Point,
    Switch,
)
from replicability_app.engine.view import View
from replicability_app.scenes.shared.collapse import CLOCK
from replicability_app.scenes.shared.settings import (
    coins_setting,
    delta_setting,
    epsilon_setting,
    resized,
    seed_setting,
)
from replicability_app.teaching.live_class import (
    experiment,
    panels,
    tables,
    words,
)
from replicability_app.teaching.live_class.experiment import WAYS
from replicability_app.teaching.live_class.model import Cloud
from replicability_app.teaching.rooms.snapshot import Setup, Way

REHEARSING_LABS = 30


class ClassScene(Scene[Cloud]):
    name, menu = "class", Menu("Teach", "Class", 41)

    d = coins_setting(10)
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
        private=True,
    )
    # The rehearsal's own. A room keeps these for itself.
    way = Choice("Answers", cast("dict[str, str]", WAYS))
    shown = Switch("Show the truth", False)
    seed = seed_setting()

    @property
    def plan(self) -> Setup:
        return Setup(self.d, self.epsilon, self.delta)

    @property
    def bias(self) -> tuple[float, ...] | None:
        """The truth, if the teacher has set it."""
        return None if isinstance(self.truth, str) else self.truth

    def normalized(self) -> Self:
        return self.replace(truth=resized(self.truth, self.d, 0.5))

    def model(self) -> Cloud:
        way = cast("Way", self.way)
        return Cloud(
            *experiment.rehearsal(self.plan, way, self.shown, REHEARSING_LABS, self.seed, self.bias)
        )

    def view(self, model: Cloud) -> View:
        return View(
            panels=panels.pictures(model),
            readouts=words.readouts(model),
            verdict=words.verdict(model),
            key=words.key(model),
            controls=[],
            more=[CLOCK] if model.moving else [],
            worked=words.worked(model),
            code=words.code(model),
            results=lambda: tables.results([(model.round, model.labs)]),
        )
