"""Labeled arguments are matched by label or refused, and a line takes plain numbers."""

import itertools

import numpy as np
import pytest

from replicability_core import ListRounding, coins, conjunctions, queries, thresholds

pd = pytest.importorskip("pandas")
R = ListRounding(2, epsilon=0.1)


def test_two_value_counts_in_different_orders_are_matched():
    log = pd.DataFrame(
        {"coin": ["a"] * 100 + ["b"] * 200, "heads": np.repeat([1, 0, 1, 0], [72, 28, 44, 156])}
    )
    heads, tosses = log[log.heads == 1].coin.value_counts(), log.coin.value_counts()
    assert (list(heads.index), list(tosses.index)) == (["a", "b"], ["b", "a"])
    assert coins.estimate(R, heads, tosses=tosses).tolist() == R.round([0.72, 0.22]).tolist()


def test_tables_are_matched_by_lab_and_by_coin():
    heads = pd.DataFrame([[72, 44], [30, 90]], index=["ann", "bob"], columns=["a", "b"])
    tosses = pd.DataFrame([[100, 200], [300, 400]], index=heads.index, columns=heads.columns)
    for given, plain in [
        (tosses.iloc[::-1, ::-1], tosses.to_numpy()),
        (tosses.loc["ann", ["b", "a"]], [100, 200]),
        (pd.Series([100, 200]), [100, 200]),
    ]:
        wanted = coins.estimate(R, heads.to_numpy(), tosses=plain)
        assert coins.estimate(R, heads, tosses=given).tolist() == wanted.tolist()


@pytest.mark.parametrize(
    ("labels", "message"),
    [("ac", r"only tosses has \['c'\] and only heads has \['b'\]"), ("bab", "repeat a label")],
)
def test_labels_that_do_not_match_are_refused(labels, message):
    with pytest.raises(ValueError, match=message):
        coins.estimate(R, pd.Series({"a": 1, "b": 2}), tosses=pd.Series(9, index=list(labels)))


@pytest.mark.parametrize(
    "call",
    [
        R.window,
        thresholds.error,
        lambda a, b: coins.total_variation_bound(a, b, tosses=1),
        lambda a, b: coins.path_probabilities(R, a, b, tosses=5).biases,
    ],
)
def test_two_points_are_matched_by_label(call):
    labeled = call(pd.Series({"a": 0.1, "b": 0.6}), pd.Series({"b": 0.7, "a": 0.3}))
    assert np.array_equal(labeled, call([0.1, 0.6], [0.3, 0.7]))


def examples(count):
    rng = np.random.default_rng(0)
    x = pd.DataFrame({"a": rng.random(count), "kind": rng.choice(["u", "v"], count)})
    x["old"] = rng.random(count) < 0.3
    return x, x.a > 0.6


BY_NAME = queries.NonAdaptiveLearner(
    [
        lambda x, y: x["a"] * y,
        lambda x, y: ~x["old"] & (x["kind"] == "u"),
        lambda x, y: x[["a", "old"]].mean(axis=1),
        lambda x, y: x[:, 0],
    ],
    tuple,
    tolerance=0.01,
)


def test_queries_take_columns_by_name_or_by_position_in_every_chunk():
    x, y = examples(70_000)
    means = [(x.a * y).mean(), (~x.old & (x.kind == "u")).mean(), (x.a + x.old).mean() / 2]
    wanted = ListRounding(4, epsilon=0.01).round([*means, x.a.mean()])
    assert queries.learn(BY_NAME, (x, y), delta=0.05).answers.tolist() == wanted.tolist()
    sampled = queries.learn(BY_NAME, examples, delta=0.05, samples=1000)
    assert sampled.hypothesis == queries.learn(BY_NAME, examples(1000), delta=0.05).hypothesis


def test_a_distribution_and_its_samples_keep_the_names():
    x, y = examples(10)
    known = queries.FiniteDistribution(x, y, [0.1] * 10)
    assert known.mean(lambda x, y: x["a"]) == pytest.approx(x.a.mean())
    assert not known.x.flags.writeable and not known.x["a"].flags.writeable
    drawn = queries.learn(BY_NAME, lambda n: known.sample(n, rng=0), delta=0.05, samples=50_000)
    assert drawn.answers[3] == pytest.approx(x.a.mean(), abs=0.02)
    with pytest.raises(KeyError, match=r"no column 'b', only \['a', 'kind', 'old'\]"):
        known.mean(lambda x, y: x["b"])


def test_a_table_still_works_as_the_array_that_it_holds():
    bits = np.random.default_rng(0).integers(2, size=(500, 3))
    x, y = pd.DataFrame(bits, columns=list("abc")), bits[:, 1]
    whole = [lambda x, y: x.sum(axis=1) / 3, lambda x, y: (x / x.max()) @ [0.5, 0.5, 0]]
    for learner in (
        conjunctions.learner(3, epsilon=0.1),
        queries.NonAdaptiveLearner(whole, tuple, tolerance=0.1),
    ):
        table, array = (queries.learn(learner, (each, y), delta=0.1) for each in (x, bits))
        assert table.answers.tolist() == array.answers.tolist()


def test_rows_in_different_orders_are_refused():
    x, y = examples(10)
    with pytest.raises(ValueError, match="same row labels in different orders"):
        queries.learn(BY_NAME, (x, y[::-1]), delta=0.05)
    with pytest.raises(ValueError, match="same row labels in different orders"):
        thresholds.learn(x[["a", "old"]], y[::-1], R)


def test_on_a_line_a_plain_number_is_a_point():
    line = ListRounding(1, epsilon=0.1)
    assert coins.estimate(line, 72, tosses=100).tolist() == line.round(0.72).tolist() == [0.75]
    assert coins.possible_outputs(line, 0.7).tolist() == [[0.65], [0.75]]
    assert coins.simulate(line, 0.75, tosses=10**6, runs=2, rng=0).outputs.tolist() == [[0.75]] * 2
    assert thresholds.error(0.25, 0.75) == 0.5


def test_the_order_of_coins_can_change_the_answer():
    assert coins.estimate(R, [72, 32], tosses=100).tolist() == [0.7, 0.35]
    assert coins.estimate(R, [32, 72], tosses=100).tolist() == [0.3, 0.75]


COUNTS = {"Penny": 3200, "coin 2": 7210, "coin 10": 7040}  # by name, the last comes first
R3 = ListRounding(3, epsilon=0.1)


def labelled(kind, values):
    if kind == "polars":
        return pytest.importorskip("polars").DataFrame({n: [v] for n, v in values.items()})
    series = pd.Series(values)
    return pytest.importorskip("xarray").DataArray(series) if kind == "xarray" else series


@pytest.mark.parametrize("kind", ["pandas", "polars", "xarray"])
@pytest.mark.parametrize("order", list(itertools.permutations(COUNTS)))
def test_labelled_coins_get_the_commands_answer_in_the_callers_order(kind, order):
    tosses = {"coin 2": 10_000, "coin 10": 10_000, "Penny": 20_000}
    by_name = coins.estimate(R3, [7040, 7210, 3200], tosses=[10_000, 10_000, 20_000])
    right = dict(zip(["coin 10", "coin 2", "Penny"], by_name.tolist(), strict=True))
    heads = labelled(kind, {name: COUNTS[name] for name in order})
    found = coins.estimate(R3, heads, tosses=labelled(kind, tosses))
    assert found.ravel().tolist() == [right[name] for name in order]


def test_all_that_takes_labelled_coins_agrees_with_the_estimate_or_refuses():
    bias = pd.Series({"b": 0.72, "a": 0.32})
    answer = coins.estimate(R, (bias * 100).round(), tosses=100).tolist()
    assert answer == R.round(bias).tolist() == [0.75, 0.3]
    assert R.hardest_point(bias).tolist() == R.hardest_point([0.32, 0.72])[::-1].tolist()
    for outputs in (coins.possible_outputs(R, bias), R.candidates(bias), R.window(bias, bias)):
        assert answer in outputs.tolist()
    labs = pd.DataFrame([answer, [0.25, 0.35]], columns=bias.index)
    assert coins.conflicting_coins(R, labs).tolist() == [0]
    agree = coins.agreement_probability
    assert agree(R, bias, tosses=500) == agree(R, [0.32, 0.72], tosses=500)
    for call in (
        lambda: coins.simulate(R, bias, tosses=9, runs=1),
        lambda: coins.output_distribution(R, bias, tosses=9),
        lambda: coins.output_probabilities(R, [answer], bias, tosses=9),
        lambda: coins.path_probabilities(R, bias, bias, tosses=9),
        lambda: coins.failure_probabilities(R, bias, tosses=9),
        lambda: coins.shorter_list(R, bias, delta=0.5),
    ):
        with pytest.raises(ValueError, match="order of their names"):
            call()


def test_labels_that_cannot_be_ordered_or_paired_are_refused():
    with pytest.raises(ValueError, match="two coins of one name"):
        coins.estimate(R, pd.Series({"a": 1, "A": 2}), tosses=9)
    heads = pytest.importorskip("xarray").DataArray([[1, 2], [3, 4]], dims=("lab", "coin"))
    with pytest.raises(ValueError, match="last dimensions"):
        coins.estimate(R, heads, tosses=heads.T + 5)


def test_a_table_of_mixed_columns_is_split_alike_in_any_order():
    x, y = examples(3000)
    order = np.lexsort((x.a, x.kind))
    answers = [
        queries.learn(BY_NAME, (x.iloc[rows], y.iloc[rows]), delta=0.05, samples=500).answers
        for rows in (order, slice(None))
    ]
    assert answers[0].tolist() == answers[1].tolist()


def test_a_coordinate_that_is_no_index_names_the_coins_too():
    heads = pytest.importorskip("xarray").DataArray([72, 32], {"coin": ("i", ["b", "a"])}, "i")
    assert coins.estimate(R, heads, tosses=100).tolist() == [0.75, 0.3]
