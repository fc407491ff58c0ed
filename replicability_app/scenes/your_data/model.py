"""The labs that are shown, in groups that are each compared."""

from dataclasses import dataclass
from functools import cached_property

from replicability_app.data import labs as sources
from replicability_app.data.report import Agreement, Report, make_report
from replicability_app.scenes.your_data.group import LabGroup


@dataclass(frozen=True)
class Model:
    source: str
    method: str
    epsilon: float
    delta: float
    certificate: int
    seed: int
    labs: tuple[sources.Lab, ...]

    @property
    def agreement(self) -> Agreement:
        certificate = self.certificate if self.method == "certificate" else None
        return Agreement(self.epsilon, self.delta, certificate, tight=self.method == "tight")

    @cached_property
    def year(self) -> Report:
        return make_report(sources.whole_year(), self.agreement)

    @property
    def own(self) -> bool:
        return self.source == "yours" and bool(self.labs)

    @cached_property
    def groups(self) -> dict[str, LabGroup]:
        if self.own:
            return {"yours": LabGroup(self.labs, self.agreement)}
        splits = {"random": sources.at_random(self.seed), "months": sources.by_month()}
        chosen = [self.source] if self.source in splits else splits
        return {name: LabGroup(splits[name], self.agreement) for name in chosen}
