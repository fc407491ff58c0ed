"""Algorithm 1 on one lab's counts: the estimate, its fingerprint, and whether it is guaranteed."""

import base64
import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from replicability_app.data.tables.counts import Counts, quoted
from replicability_app.data.tables.reader import REPORT_VERSION
from replicability_core import CertificateRounding, ListRounding, Rounding, coins

# Crockford's alphabet has no I, L, O or U, so that nothing is misheard or misread.
_SPOKEN = bytes.maketrans(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", b"0123456789ABCDEFGHJKMNPQRSTVWXYZ")


@dataclass(frozen=True)
class Agreement:
    """What labs must fix before they look at any data."""

    epsilon: float
    delta: float
    certificate: int | None = None
    tight: bool = False

    def rounding(self, d: int) -> Rounding:
        if self.certificate is None:
            return ListRounding(d, epsilon=self.epsilon, tight=self.tight)
        return CertificateRounding(
            d, epsilon=self.epsilon, delta=self.delta, certificate=self.certificate
        )

    @property
    def method(self) -> str:
        return "certificate" if self.certificate is not None else "tight" if self.tight else "list"


@dataclass(frozen=True)
class Report:
    agreement: Agreement
    counts: Counts
    frequency: list[float]
    estimate: list[float]
    tosses_needed: int

    @cached_property
    def fingerprint(self) -> str:
        return _fingerprint(self.counts.keys, self.estimate)

    @cached_property
    def supported_epsilon(self) -> float:
        rounding, delta = self.agreement.rounding(len(self.estimate)), self.agreement.delta
        return coins.supported_epsilon(rounding, tosses=self.fewest_tosses, delta=delta)

    @property
    def fewest_tosses(self) -> int:
        return min(coin.tosses for coin in self.counts.coins)

    @property
    def enough_tosses(self) -> bool:
        return self.fewest_tosses >= self.tosses_needed

    @property
    def guaranteed(self) -> bool:
        return self.enough_tosses and not self.counts.doubts

    @property
    def shortfall(self) -> str:
        """Why the estimate is not guaranteed."""
        doubts = self.counts.doubt_clauses
        too_few = (
            f"the guarantee needs {self.tosses_needed:,} tosses of every coin, and the fewest "
            f"here is {self.fewest_tosses:,}, which would support epsilon = "
            f"{self.supported_epsilon:g}"
        )
        return "; also, ".join(doubts if self.enough_tosses else [*doubts, too_few])

    @cached_property
    def reordered(self) -> list[int]:
        """Two coins, of which the first has the higher frequency and the lower answer; or none."""
        order = np.lexsort((self.estimate, self.frequency))
        answers = np.array(self.estimate)[order]
        last = int((np.maximum.accumulate(answers) - answers).argmax())
        return [int(order[last]), int(order[answers[:last].argmax()])] if last else []

    @property
    def reordering(self) -> str:
        if not self.reordered:
            return ""
        first, second = (
            f"{quoted(self.counts.coins[i].name)} goes from {self.frequency[i]:.4g} to "
            f"{self.estimate[i]:.4g}"
            for i in self.reordered
        )
        return f"{first}, and {second}"

    def to_json(self) -> dict[str, Any]:
        return {
            "format_version": REPORT_VERSION,
            "settings": asdict(self.agreement) | {"method": self.agreement.method},
            **self.counts.to_json(),
            "frequency": self.frequency,
            "estimate": self.estimate,
            "reordered": [self.counts.coins[coin].name for coin in self.reordered],
            "fingerprint": self.fingerprint,
            "guaranteed": self.guaranteed,
            "tosses_needed": self.tosses_needed,
            "supported_epsilon": self.supported_epsilon,
        }


def make_reports(labs: Sequence[Counts], agreement: Agreement) -> list[Report]:
    """Report on labs that have equally many coins. Rounding them together is much faster."""
    rounding, delta = agreement.rounding(len(labs[0].coins)), agreement.delta
    heads, tosses = np.array([[coin[1:3] for coin in lab.coins] for lab in labs]).transpose(2, 0, 1)
    estimates = coins.estimate(rounding, heads, tosses=tosses).tolist()
    needed = coins.sample_size(rounding, delta=delta)
    return [
        Report(agreement, lab, frequency, estimate, needed)
        for lab, frequency, estimate in zip(labs, (heads / tosses).tolist(), estimates, strict=True)
    ]


def make_report(counts: Counts, agreement: Agreement) -> Report:
    return make_reports([counts], agreement)[0]


def _fingerprint(keys: tuple[str, ...], estimate: list[float]) -> str:
    """Hash the answer to 40 bits. Labs compare these across releases: never change it."""
    answer = json.dumps([[key, f"{value:.15g}"] for key, value in zip(keys, estimate, strict=True)])
    code = (
        base64.b32encode(hashlib.sha256(answer.encode()).digest()[:5]).translate(_SPOKEN).decode()
    )
    return f"{code[:4]}-{code[4:]}"
