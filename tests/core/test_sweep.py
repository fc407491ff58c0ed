import itertools
import math

import numpy as np
import pytest

from replicability_core import (
    CertificateRounding,
    ListRounding,
    RandomShiftRounding,
    _methods,
    coins,
    costs,
)

METHODS = list(costs.compare(1, epsilon=0.1, delta=0.1))
EVERY_WAY = pytest.mark.parametrize(
    ("method", "bound"), list(itertools.product(METHODS, ["hoeffding", "sharp"]))
)


def needed(method, bound, d, epsilon, delta):
    rounding = {
        "plain": lambda: ListRounding(d, epsilon=2 * epsilon, block_size=1),
        "grid": lambda: ListRounding(d, epsilon=epsilon, block_size=1),
        "blocks": lambda: ListRounding(d, epsilon=epsilon, block_size=math.isqrt(d)),
        "secluded": lambda: ListRounding(d, epsilon=epsilon),
        "tight": lambda: ListRounding(d, epsilon=epsilon, tight=True),
        "certificate": lambda: CertificateRounding(d, epsilon=epsilon, delta=delta, certificate=0),
        "random shift": lambda: RandomShiftRounding(d, epsilon=epsilon, delta=delta, shift=[0] * d),
    }[method]()
    return coins.sample_size(rounding, delta=delta, bound=bound)


def just_below(value):
    digits, power = f"{value:.2e}".replace(".", "").split("e")
    if digits == "100":
        return float(f"999e{int(power) - 3}")
    return float(f"{int(digits) - 1}e{int(power) - 2}")


@EVERY_WAY
@pytest.mark.parametrize("tosses", [30, 10_000, 10**7])
def test_each_answer_fits_and_the_next_value_does_not(method, bound, tosses):
    given = {"d": 5, "epsilon": 0.1, "delta": 0.05}
    assert costs.solve(**given, method=method, bound=bound) == needed(method, bound, **given)
    beyond = {"d": lambda d: d + 1, "epsilon": just_below, "delta": just_below}
    for name, easiest in {"d": 1, "epsilon": 1e99, "delta": 0.999}.items():
        best = costs.solve(**given | {name: None}, tosses=tosses, method=method, bound=bound)
        if best is None:
            assert needed(method, bound, **given | {name: easiest}) > tosses
            continue
        assert needed(method, bound, **given | {name: best}) <= tosses
        if best not in (100_000, 1e-100):
            assert needed(method, bound, **given | {name: beyond[name](best)}) > tosses


@EVERY_WAY
def test_a_sweep_has_the_exact_costs(method, bound):
    settings = {"d": [1, 3, 8, 17], "epsilon": [0.01, 0.3], "delta": [1e-3, 0.25, 0.375, 1 / 3]}
    pd = pytest.importorskip("pandas")
    table = pd.DataFrame(costs.sweep(**settings, method=method, bound=bound))
    assert table[list(settings)].to_numpy().tolist() == [
        list(row) for row in itertools.product(*settings.values())
    ]
    for row in table.itertuples():
        cost = costs.compare(row.d, epsilon=row.epsilon, delta=row.delta)[method]
        exact = needed(method, bound, row.d, row.epsilon, row.delta)
        assert row.tosses == (exact if exact < 1e12 else pytest.approx(exact, rel=1e-13))
        assert row.tolerance == pytest.approx(cost.tolerance)
        np.testing.assert_equal(
            [row.list_size, row.bits], np.array([cost.list_size, cost.bits], float)
        )


def test_fractions_decide_what_floats_cannot():
    edges = np.sqrt(math.log(40) / (2 * np.arange(100, 400)))
    found = costs.sweep(d=1, epsilon=edges, delta=0.05, method="plain")["tosses"]
    assert found.tolist() == [
        costs.solve(d=1, epsilon=e, delta=0.05, method="plain") for e in edges
    ]


def test_several_methods_and_the_ends_of_every_range():
    found = costs.sweep(d=[1, 100_000], epsilon=[1e-100, 1e100], delta=1e-100, method=METHODS)
    assert found["method"].tolist() == np.repeat(METHODS, 4).tolist()
    assert (found["tosses"] >= 1).all()


def test_too_large_a_sweep_is_refused_before_it_is_built():
    with pytest.raises(ValueError, match="at most 1,000,000 rows, got 2,000,000,000"):
        costs.sweep(d=range(1, 10**9 + 1), epsilon=[0.1, 0.2], delta=0.05)


@pytest.mark.parametrize(
    "wrong",
    [{"d": 2.5}, {"d": []}, {"epsilon": 0}, {"delta": math.nan}, {"method": "x"}, {"bound": "x"}],
)
@pytest.mark.parametrize("function", [costs.sweep, costs.solve])
def test_a_bad_argument_is_named(function, wrong):
    with pytest.raises((TypeError, ValueError), match=f"^{next(iter(wrong))} must"):
        function(**{"d": 2, "epsilon": 0.1, "delta": 0.05} | wrong)


def test_solving_stops_at_the_ends_of_the_ranges():
    assert costs.solve(d=1, delta=0.5, tosses=10**400) == 1e-100
    assert costs.solve(d=10, delta=1e-100, tosses=1, method="certificate") is None


def test_solving_takes_exactly_three():
    with pytest.raises(TypeError, match="exactly three"):
        costs.solve(d=2, epsilon=0.1)


def test_a_method_added_to_the_table_has_its_own_cost_everywhere(monkeypatch):
    pairs = costs.Method("list", lambda f, **_: 2 * f, lambda d: min(d, 2))
    for module in (costs, _methods):
        monkeypatch.setattr(module, "METHODS", {**costs.METHODS, "pairs": pairs})
    given = {"epsilon": 0.1, "delta": 0.05}
    swept = costs.sweep(d=10, method="pairs", **given)
    assert costs.solve(d=10, method="pairs", **given) == swept["tosses"][0] == 4794
    assert costs.compare(10, **given)["pairs"] == costs.Cost(3**5, 0, 0.025, 4794)


@pytest.mark.parametrize("d", [1, 2, 7, 30])
def test_the_table_agrees_with_the_roundings(d):
    given = {"epsilon": 0.3, "delta": 0.07}
    roundings = {
        name: method.rounding(d, epsilon=0.3)
        for name, method in costs.METHODS.items()
        if method.promise == "list"
    }
    roundings["certificate"] = CertificateRounding(d, certificate=0, **given)
    roundings["random shift"] = RandomShiftRounding(d, shift=[0] * d, **given)
    for name, rounding in roundings.items():
        cost = costs.compare(d, **given)[name]
        assert (cost.tolerance, cost.list_size) == (
            rounding.tolerance,
            getattr(rounding, "list_size", 1),
        )


@pytest.mark.parametrize("d", [1, 2, 3, 4, 100, 100_000])
def test_the_largest_tolerance_is_the_stronger_of_two_limits(d):
    radius, older = costs.largest_tolerance(d), 0.5 / np.sqrt(d)
    if d < 4:
        assert radius == pytest.approx(older)
    else:
        assert radius < older
        assert costs.log_volume_bound(d, radius=radius) == pytest.approx(np.log10(d + 1))
