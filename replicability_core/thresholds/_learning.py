"""The learner of Theorem 5.11, and its exact error."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from replicability_core import _checks, _labeled
from replicability_core._arrays import Floats
from replicability_core._rounding import Rounding, require_rounding
from replicability_core.queries import NonAdaptiveLearner
from replicability_core.queries._learners import Batch, column


def _in_cube(name: str, values: ArrayLike) -> Floats:
    array = np.atleast_1d(_checks.numeric(name, values))
    if array.shape[-1] == 0:
        raise ValueError(f"{name} must have shape (..., d), got {array.shape}")
    return _checks.in_unit_interval(name, array)


def error(s: ArrayLike, t: ArrayLike) -> Floats:
    """Return the exact share of [0, 1]^d that two thresholds label differently.

    Parameters
    ----------
    s, t : (..., d) array
        Thresholds in [0, 1]^d. Their leading axes broadcast.

    Returns
    -------
    (...) array
        Πs_i + Πt_i − 2Π min(s_i, t_i), for each pair.

    Examples
    --------
    >>> float(error([0.5, 1], [1, 0.5])), float(error([1, 0], [0, 0]))
    (0.5, 0.0)
    """
    first = _in_cube("s", s)
    second = _in_cube("t", _checks.points("t", _labeled.aligned("t", t, "s", s), first.shape[-1]))
    try:
        both = np.minimum(first, second).prod(axis=-1)
    except ValueError:
        raise ValueError(f"s and t have shapes {first.shape} and {second.shape}") from None
    return np.asarray((first.prod(axis=-1) - both) + (second.prod(axis=-1) - both))[()]


def query_tolerance(d: int, *, epsilon: float) -> float:
    """Return the accuracy ν that the query answers need.

    Parameters
    ----------
    d : int
        The dimension.
    epsilon : float
        The error ε that the hypothesis may have, from 1e-40 to 1.

    Returns
    -------
    float
        ν = ε² / (28 + 12(d−1)ε). Give it to a rounding as its `epsilon`; the rounding's own
        `tolerance` is the smaller ε₀.

    Notes
    -----
    *Guarantee.* Answers within ν of `query_means` decode to a threshold with error at most ε
    (Theorem 5.11). This ν suffices; a larger one may too.

    Examples
    --------
    >>> round(query_tolerance(1, epsilon=0.28), 6)
    0.0028
    """
    epsilon = _checks.real("epsilon", _checks.positive("epsilon", epsilon), 1e-40, 1)
    return epsilon**2 / (28 + 12 * (_checks.dimension(d) - 1) * epsilon)


def query_means(target: ArrayLike) -> Floats:
    """Return the exact means of the d queries y·x_i.

    Parameters
    ----------
    target : (..., d) array
        The thresholds, in [0, 1]^d, that label the examples.

    Returns
    -------
    (..., d) array
        V·t_i/2, where V is the product of the target's coordinates.
    """
    t = _in_cube("target", target)
    return np.asarray(t.prod(axis=-1, keepdims=True) * t / 2)


def decode(answers: ArrayLike) -> Floats:
    """Turn query answers into thresholds.

    Parameters
    ----------
    answers : (..., d) array
        Finite estimates of the `query_means`. They are clipped to [0, 1/2].

    Returns
    -------
    (..., d) array
        Thresholds in [0, 1]^d. One is all zeros if any of its answers is 0 or less.

    Notes
    -----
    *Guarantee.* On the exact means of a target with positive volume, this undoes `query_means`.
    Answers within ``query_tolerance(d, epsilon=ε)`` of any target's means give error at most ε.
    """
    means = _checks.finite("answers", _checks.numeric("answers", answers))
    doubled = _in_cube("answers", np.clip(2 * means, 0, 1))
    empty = (doubled == 0).any(axis=-1, keepdims=True)
    logs = np.log(np.where(empty, 1, doubled))  # the product itself would underflow
    log_volume = logs.sum(axis=-1, keepdims=True) / (doubled.shape[-1] + 1)
    return np.where(empty, 0, np.exp(np.minimum(logs - log_volume, 0)))


def learn(x: ArrayLike, y: ArrayLike, rounding: Rounding) -> Floats:
    """Learn a threshold from labeled examples, by rounding the answers to its queries.

    Parameters
    ----------
    x : (n, d) array
        Examples in [0, 1]^d.
    y : (n,) array
        Their labels, each 0 or 1.
    rounding : Rounding
        Rounds the d query answers. Its `epsilon` is the query accuracy ν, not the error ε.

    Returns
    -------
    (d,) array
        The hypothesis.

    Notes
    -----
    *Guarantee.* Let the examples be independent and uniform, and labeled by a threshold. With ν
    from `query_tolerance` and n from `coins.sample_size`, the result has error at most ε with
    probability at least 1 − δ, and replicates as the rounding does (Theorem 5.11).

    Examples
    --------
    >>> from replicability_core import ListRounding
    >>> x = np.random.default_rng(0).random((100_000, 2))
    >>> learn(x, (x <= 0.8).all(axis=1), ListRounding(2, epsilon=0.02)).round(1).tolist()
    [0.8, 0.8]
    """
    examples = _checks.points("x", x, require_rounding(rounding).d)
    labels = _checks.numeric("y", y)
    _labeled.require_same_rows("x and y", x, y)
    if examples.ndim != 2 or not len(examples) or labels.shape != examples.shape[:1]:
        raise ValueError(
            f"x must have shape (n, {rounding.d}) and y shape (n,), with n at least 1, "
            f"got {examples.shape} and {labels.shape}"
        )
    if (wrong := (labels != 0) & (labels != 1)).any():
        raise ValueError(f"y must hold only 0 and 1, got {labels[wrong][0]}")
    sums = labels @ _checks.in_unit_interval("x", examples)
    return decode(rounding.round(sums / len(labels)))


def learner(d: int, *, epsilon: float) -> NonAdaptiveLearner[Floats]:
    """Return the same learner for `queries.learn`, which can read a sampler in chunks.

    Parameters
    ----------
    d : int
        The dimension, and the number of queries.
    epsilon : float
        The error ε that the hypothesis may have.

    Returns
    -------
    NonAdaptiveLearner
        Its `tolerance` is the query accuracy ν from `query_tolerance`.

    Notes
    -----
    *Guarantee.* On uniform examples labeled by a threshold, answers within ν give error at most ε.
    """
    nu = query_tolerance(d, epsilon=epsilon)

    def query(axis: int, x: Batch, y: Batch) -> Floats:
        return np.asarray(y * column(x, d, axis))

    return NonAdaptiveLearner([partial(query, axis) for axis in range(d)], decode, tolerance=nu)
