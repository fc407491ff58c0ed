"""A round as the projector shows it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from replicability_app.drawing.marks import Floats
from replicability_app.figures.answers import Answers
from replicability_app.figures.piles import Mask
from replicability_app.teaching.live_class import experiment
from replicability_app.teaching.rooms.snapshot import Roster, Round, Source


@dataclass(frozen=True)
class Cloud:
    """Its arrays leave out the labs that were removed."""

    round: Round
    labs: Roster
    live: bool = False  # or a rehearsal
    listed: bool = False  # the list of labs is open
    inviting: bool = False  # the card with the code stands beside the picture

    @cached_property
    def cells(self) -> experiment.Cells | None:
        return experiment.cells_of(self.round, self.round.way)

    @cached_property
    def _outcome(self) -> experiment.Outcome:
        return experiment.outcome_of(self.round, self.labs, self.round.way)

    @cached_property
    def answers(self) -> Answers:
        return self._outcome.among(self.labs)

    @cached_property
    def first(self) -> Floats:
        """The estimates before any lab tossed on."""
        return experiment.frequencies(self.labs.first)[~self.labs.removed]

    @property
    def estimates(self) -> Floats:
        """Those that are rounded."""
        return self._outcome.estimates[~self.labs.removed]

    @cached_property
    def _sources(self) -> np.ndarray:
        return np.array(self.labs.sources, str)[~self.labs.removed]

    def of(self, source: Source) -> Mask:
        return np.asarray(self._sources == source)

    @property
    def drawing(self) -> bool:
        return self.round.way == "bits"

    @property
    def moving(self) -> bool:
        return bool(self.drawing or self.cells)

    @property
    def has_truth(self) -> bool:
        """Real coins know nothing of a bias that the app chose."""
        return self.round.secret.slide is None or not (len(self.first) and self.of("typed").all())

    @property
    def to_scale(self) -> bool:
        """Past three coins, answers have no place in a picture."""
        return self.round.plan.d <= 3 or not self.cells

    @property
    def marks_truth(self) -> bool:
        return self.round.revealed and self.has_truth and self.to_scale
