"""Many labs learn one threshold from rounded query answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from replicability_app.drawing.marks import Floats
from replicability_core import CertificateRounding, ListRounding, Rounding, coins, costs, thresholds

RUNS = 200


def good_certificate(bad: Sequence[int], bits: int) -> int:
    """Return a certificate that is not bad, well away from the first that is."""
    total: int = 2**bits
    return next(r % total for r in range(bad[0] + total // 4, 2 * total) if r % total not in bad)


@dataclass(frozen=True)
class Model:
    show: str
    method: str
    d: int
    nu: float | None
    epsilon: float
    delta: float
    target: tuple[float, ...] | str
    certificate: int | None
    samples: int | None
    seed: int

    @property
    def guaranteed_nu(self) -> float:
        epsilon = 1 / (8 * self.d) if self.show == "bound" else self.epsilon
        return thresholds.query_tolerance(self.d, epsilon=epsilon)

    @cached_property
    def listed(self) -> ListRounding:
        return ListRounding(self.d, epsilon=self.nu or self.guaranteed_nu)

    def certified(self, r: int) -> CertificateRounding:
        return CertificateRounding(
            self.d, epsilon=self.listed.epsilon, delta=self.delta, certificate=r
        )

    @cached_property
    def set_up(self) -> tuple[Rounding, Floats, list[int]]:
        """The rounding, the target, and the target's bad certificates."""
        rounding = self.certified(0) if self.method == "certificate" else self.listed
        hardest = isinstance(self.target, str)
        target = thresholds.hardest_target(rounding) if hardest else np.array(self.target)
        if not isinstance(rounding, CertificateRounding):
            return rounding, target, []
        bad = rounding.bad_certificates(thresholds.query_means(target)).tolist()
        r = good_certificate(bad, rounding.bits) if self.certificate is None else self.certificate
        return self.certified(r), target, bad

    @cached_property
    def needed(self) -> int:
        rounding = self.set_up[0]
        if self.method == "none":  # an unrounded answer need only be within ν itself
            return costs.compare(self.d, epsilon=rounding.epsilon, delta=self.delta)["plain"].tosses
        return coins.sample_size(rounding, delta=self.delta)

    @property
    def n(self) -> int:
        return self.samples or self.needed

    @cached_property
    def simulation(self) -> thresholds.Simulation:
        rounding, target, _ = self.set_up
        return thresholds.simulate(rounding, target, samples=self.n, runs=RUNS, rng=self.seed)

    @cached_property
    def learned(self) -> Floats:
        runs = self.simulation
        return (
            thresholds.decode(runs.queries.estimates) if self.method == "none" else runs.hypotheses
        )

    @cached_property
    def errors(self) -> Floats:
        return np.asarray(thresholds.error(self.learned, self.set_up[1]))
