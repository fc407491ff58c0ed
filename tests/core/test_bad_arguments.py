import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from replicability_core import (
    CertificateRounding,
    ListRounding,
    RandomShiftRounding,
    RowShiftPartition,
    SecludedPartition,
    coins,
)

R = ListRounding(2, epsilon=0.1)
P = SecludedPartition(2)
NAN, INF = float("nan"), float("inf")


def certified(certificate, delta=0.25):
    return CertificateRounding(2, epsilon=0.1, delta=delta, certificate=certificate)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: SecludedPartition(0), "d must be from 1 to 100,000, got 0"),
        (lambda: SecludedPartition(2.5), "d must be an integer, got 2.5"),
        (lambda: SecludedPartition(10**5000), "d must be from 1"),
        (lambda: SecludedPartition(3, block_size=4), "block_size must be from 1 to 3, got 4"),
        (lambda: RowShiftPartition(1.5), "shift must be finite and from 0 to 1"),
        (lambda: P.neighbors([0, 0], -1), "radius"),
        (lambda: P.neighbors([0, 0], NAN), "radius"),
        (lambda: P.neighbors([0, 0], 1e50), "radius"),
        (lambda: P.neighbors([[0, 0]], 0.1), r"shape \(2,\)"),
        (lambda: P.window([1, 1], [0, 0]), "low must not exceed high"),
        (lambda: ListRounding(2, epsilon=0), "epsilon must be positive, got 0"),
        (lambda: ListRounding(2, epsilon=NAN), "epsilon must be finite"),
        (lambda: ListRounding(2, epsilon=INF), "epsilon must be finite"),
        (lambda: certified(8), "certificate must be from 0 to 7, got 8"),
        (lambda: certified(-1), "certificate must be from 0 to 7, got -1"),
        (lambda: certified(0, delta=0), "delta must lie strictly between"),
        (lambda: certified(0, delta=1e-30).round([0, 0]), "too fine to round exactly"),
        (lambda: RandomShiftRounding(1, epsilon=1, delta=0.5, shift=[2]), "shift must lie in"),
        (
            lambda: coins.agreement_probability(
                ListRounding(1, epsilon=1e-12), [0.5], tosses=10**11
            ),
            "too many likely cells",
        ),
        (lambda: R.round(np.ma.array([0, 1], mask=[0, 1])), "masked"),
        (lambda: coins.hardest_bias(ListRounding(10**5, epsilon=0.1)), "d times the block size"),
        (lambda: coins.hardest_bias(ListRounding(2, epsilon=1e-30)), "epsilon is too small"),
        (lambda: R.round([0, NAN]), "points must be finite, got NaN"),
        (lambda: R.round([0, -INF]), "points must be finite, got -inf"),
        (lambda: R.round([0, 1e300]), "too large for its cell to be exact"),
        (lambda: R.round([0, 0, 0]), r"shape \(\.\.\., 2\)"),
        (lambda: R.round(0.5), "shape"),
        (lambda: R.round([[0, 1], [0]]), "rectangular"),
        (lambda: coins.sample_size(R, delta=1), "delta must lie strictly between 0 and 1, got 1"),
        (lambda: coins.sample_size(R, delta=NAN), "delta"),
        (lambda: coins.estimate(R, [5, 11], tosses=10), "heads must not exceed tosses, got 11"),
        (lambda: coins.estimate(R, [5, -1], tosses=10), "heads must be whole and at least 0"),
        (lambda: coins.estimate(R, [5, 0.5], tosses=10), "heads must be whole"),
        (lambda: coins.estimate(R, [0, 0], tosses=0), "tosses must be whole and at least 1"),
        (lambda: coins.estimate(R, [0, 0], tosses=[1, 2, 3]), "tosses must be one number or fit"),
        (lambda: coins.simulate(R, [0, 1.2], tosses=5, runs=1), r"bias must lie in \[0, 1\]"),
        (lambda: coins.simulate(R, [0, 1], tosses=5, runs=0), "runs"),
        (lambda: coins.simulate(R, [0, 1], tosses=5, runs=10**12), "runs"),
        (lambda: coins.simulate(R, [0, 1], tosses=5, runs=1, rng=-1), "rng"),
        (lambda: coins.simulate(R, [0, 1], tosses=10**400, runs=1), "too large to simulate"),
    ],
)
def test_value_errors_name_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: SecludedPartition(True), "d must be an integer"),
        (lambda: ListRounding(2, epsilon="0.1"), "epsilon must be a real number"),
        (lambda: ListRounding(2, epsilon=0.1, tight="no"), "tight must be True or False"),
        (lambda: R.round(["0.1", "0.2"]), "points must hold real numbers"),
        (lambda: R.round(np.array([1j, 0])), "points must hold real numbers"),
        (lambda: coins.hardest_bias(P), "rounding must be a Rounding"),
    ],
)
def test_type_errors_name_the_cause(call, message):
    with pytest.raises(TypeError, match=message):
        call()


@pytest.mark.skipif(sys.platform == "emscripten", reason="Pyodide starts no processes")
def test_the_core_loads_no_app_library():
    code = "import sys, replicability_core; print(*sys.modules)"
    root = Path(__file__).parents[2]
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=root).split()
    assert "replicability_core" in loaded
    assert not {"plotly", "streamlit", "pandas"} & set(loaded)
