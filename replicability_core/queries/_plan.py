"""What a reduction rounds with, promises and needs."""

from dataclasses import dataclass
from typing import Any

from replicability_core import _checks, coins
from replicability_core._certificate_rounding import CertificateRounding
from replicability_core._list_rounding import ListRounding
from replicability_core._rounding import Rounding
from replicability_core.queries._learners import AdaptiveLearner, Learner, NonAdaptiveLearner


@dataclass(frozen=True)
class Plan:
    """What a reduction rounds with, needs and promises, from `plan`.

    Attributes
    ----------
    roundings : tuple of Rounding
        One in all, or one for each query of an adaptive learner. Their `epsilon` is the learner's
        ν, and their `tolerance` is the finer ε₀ that a sample's means need.
    samples : int
        How many the guarantee needs in all. Each rounding gets an equal, fresh share.
    list_size : int
        The most hypotheses on the list. With a good certificate it is 1.
    bits : int
        The certificate's length, or 0 without one.
    """

    roundings: tuple[Rounding, ...]
    samples: int
    list_size: int
    bits: int


def plan(
    learner: Learner[Any],
    *,
    delta: float,
    certificate: int | None = None,
    block_size: int | None = None,
    tight: bool = False,
) -> Plan:
    """Describe a reduction without running it.

    Parameters
    ----------
    learner : NonAdaptiveLearner or AdaptiveLearner
        Its `tolerance` is the accuracy ν that it needs of each answer.
    delta : float
        The chance that a run may fail. It also bounds the share of bad certificates.
    certificate : int, optional
        Shared random bits; pass 0 to learn how many to draw. An adaptive learner's are one integer,
        whose lowest ℓ bits serve the first query.
    block_size : int, optional
        As for `ListRounding`: smaller blocks need fewer samples, and give a longer list. Only for a
        non-adaptive learner without a certificate.
    tight : bool, optional
        As for `ListRounding`: the same list size from fewer samples. Only without a certificate. It
        changes nothing for an adaptive learner, whose answers are rounded one at a time.

    Returns
    -------
    Plan
        The roundings, samples, list size and bits.

    Notes
    -----
    *Guarantee.* With that many samples, `learn` has a list of d+1 for a non-adaptive learner
    (Theorem 5.6), and of 2^d for an adaptive one (the remark after it). With a certificate it has
    one hypothesis, for all but at most a δ share of them (Theorems 5.7 and 5.8). With
    blocks, the list is that of the `ListRounding`.

    Examples
    --------
    >>> from replicability_core import binary_search
    >>> learner = binary_search.learner(4, epsilon=0.2)
    >>> plan(learner, delta=0.25).list_size, plan(learner, delta=0.25, certificate=0).bits
    (16, 16)
    """
    if not isinstance(learner, NonAdaptiveLearner | AdaptiveLearner):
        raise TypeError(
            f"learner must be a NonAdaptiveLearner or an AdaptiveLearner, got {learner!r:.60}"
        )
    rounds = learner.d if isinstance(learner, AdaptiveLearner) else 1
    d, nu, risk = learner.d // rounds, learner.tolerance, _checks.delta(delta) / rounds
    roundings: tuple[Rounding, ...]
    if certificate is None:
        if block_size is not None and isinstance(learner, AdaptiveLearner):
            raise ValueError(
                "block_size needs a non-adaptive learner: an adaptive one's answers are rounded "
                "one at a time"
            )
        rounding = ListRounding(d, epsilon=nu, block_size=block_size, tight=tight)
        roundings, list_size, bits = (rounding,) * rounds, rounding.list_size**rounds, 0
    elif block_size is not None or _checks.flag("tight", tight):
        raise ValueError("block_size and tight choose a list rounding, so they take no certificate")
    else:
        each = CertificateRounding(d, epsilon=nu, delta=risk, certificate=0).bits
        list_size, bits = 1, each * rounds
        whole = _checks.integer("certificate", certificate, 0)
        if whole.bit_length() > bits:
            raise ValueError(
                f"certificate must be below 2^{bits}, got one of {whole.bit_length()} bits"
            )
        roundings = tuple(
            CertificateRounding(
                d, epsilon=nu, delta=risk, certificate=(whole >> i * each) % 2**each
            )
            for i in range(rounds)
        )
    return Plan(roundings, rounds * coins.sample_size(roundings[0], delta=risk), list_size, bits)


def share_of(chosen: Plan, samples: int) -> int:
    """Return the samples that each rounding gets."""
    if samples < len(chosen.roundings):
        raise ValueError(
            f"too few samples to split: {samples} for {len(chosen.roundings)} round(s) of "
            "queries, each of which needs fresh ones"
        )
    return samples // len(chosen.roundings)
