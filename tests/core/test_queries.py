import itertools
import tracemalloc
from collections import Counter
from functools import partial

import numpy as np
import pytest

from replicability_core import binary_search, conjunctions, queries
from replicability_core.queries import AdaptiveLearner, FiniteDistribution, NonAdaptiveLearner


def branching(kind, d, epsilon):
    """A learner, with a distribution whose query means lie on walls."""
    if kind == "adaptive":
        rare = epsilon / 2
        source = FiniteDistribution([2**d - 1, 0], [1, 1], [rare, 1 - rare])
        return binary_search.learner(d, epsilon=epsilon), source
    learner = conjunctions.learner(d, epsilon=epsilon)
    rare = queries.plan(learner, delta=0.1).roundings[0].hardest_point([learner.tolerance] * d)
    return learner, FiniteDistribution(1 - np.eye(d + 1, d), [1] * (d + 1), [*rare, 1 - rare.sum()])


def lopsided(size, rng):
    """Probabilities of very different sizes, some of them zero."""
    weights = rng.random(size) ** 8 * (rng.random(size) < 0.7) + np.eye(size)[0] * 1e-3
    return weights / weights.sum()


@pytest.mark.parametrize("seed", range(20))
def test_conjunctions_against_every_extreme_oracle(seed):
    rng, x = np.random.default_rng(seed), np.array([*itertools.product([0, 1], repeat=4)])
    source = FiniteDistribution(x, x[:, rng.random(4) < 0.4].all(axis=1), lopsided(16, rng))
    learner = conjunctions.learner(4, epsilon=0.2)
    means = np.array([source.mean(query) for query in learner.queries])
    for signs in itertools.product([-1, 0, 1], repeat=4):
        kept = learner.decode(means + learner.tolerance * np.array(signs))
        assert conjunctions.error(kept, source) <= 0.2


@pytest.mark.parametrize("seed", range(20))
def test_binary_search_against_every_extreme_oracle(seed):
    rng = np.random.default_rng(seed)
    source = FiniteDistribution(range(16), np.arange(16) <= seed % 16, lopsided(16, rng))
    learner = binary_search.learner(4, epsilon=0.2)
    for signs in map(iter, itertools.product([-1, 0, 1], repeat=4)):
        found = learner.run(lambda q, signs=signs: source.mean(q) + learner.tolerance * next(signs))
        assert binary_search.error(found, source) <= 0.2


@pytest.mark.parametrize(("kind", "size"), [("non-adaptive", 4), ("adaptive", 8)])
def test_list_sizes_on_real_samples(kind, size):
    learner, source = branching(kind, 3, 0.6)
    sampler = partial(source.sample, rng=np.random.default_rng(0))
    results = [queries.learn(learner, sampler, delta=0.01) for _ in range(80)]
    assert len({tuple(result.answers) for result in results}) == results[0].plan.list_size == size
    assert all(r.guaranteed and r.samples == r.plan.samples for r in results)


@pytest.mark.parametrize(("kind", "bits"), [("non-adaptive", 3), ("adaptive", 6)])
def test_most_certificates_give_one_answer_on_real_samples(kind, bits):
    learner, source = branching(kind, 2, 0.9)
    sampler = partial(source.sample, rng=np.random.default_rng(0))
    assert queries.plan(learner, delta=0.25, certificate=0).bits == bits

    def agrees(r):
        runs = (queries.learn(learner, sampler, delta=0.25, certificate=r) for _ in range(8))
        return max(Counter(tuple(run.answers) for run in runs).values()) >= 6

    assert np.mean([agrees(r) for r in range(2**bits)]) >= 0.75


@pytest.mark.parametrize("certificate", [None, 3])
@pytest.mark.parametrize("kind", ["non-adaptive", "adaptive"])
def test_the_fast_simulation_has_the_law_of_real_sampling(kind, certificate, stats):
    """A chi-squared test, with one false alarm in 10,000 seeds."""
    learner, source = branching(kind, 2, 0.6)
    options = {"delta": 0.25, "samples": 24, "certificate": certificate}
    sampler = partial(source.sample, rng=np.random.default_rng(1))
    results = [queries.learn(learner, sampler, **options) for _ in range(600)]
    runs = queries.simulate(learner, source, runs=6000, rng=2, **options)
    real = Counter((*result.answers, result.hypothesis) for result in results)
    fast = Counter(
        (*answers, h) for answers, h in zip(runs.transcripts, runs.hypotheses, strict=True)
    )
    common = [key for key, count in fast.items() if count > 60]
    table = [[counts[key] for key in common] for counts in (real, fast)]
    assert len(common) > 1 and sum(table[0]) > 500
    assert stats.chi2_contingency(table).pvalue > 1e-4
    assert not results[0].guaranteed


def test_adaptive_queries_get_fresh_samples_and_progress_is_told():
    seen, told = [], []

    def query(x, y):
        seen.append(x.tolist())
        return y

    learner = AdaptiveLearner(lambda ask: [ask(query), ask(query)], d=3, tolerance=0.5)
    result = queries.learn(
        learner, (range(10), [1] * 10), delta=0.1, progress=lambda *a: told.append(a)
    )
    assert (list(map(len, seen)), told) == ([3, 3], [(3, 9), (6, 9)])
    assert len({*seen[0], *seen[1]}) == 6
    assert (result.hypothesis, result.samples, result.guaranteed) == ([1, 1], 6, False)


def test_memory_does_not_grow_with_the_samples():
    learner = NonAdaptiveLearner([lambda x, y: x], tuple, tolerance=0.1)

    def peak(samples):
        tracemalloc.start()
        queries.learn(learner, lambda k: (np.zeros(k), np.ones(k)), delta=0.1, samples=samples)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(10**7) < 1.5 * peak(10**5)


def asking(query, times=1, d=2):
    return AdaptiveLearner(lambda ask: [ask(query) for _ in range(times)], d=d, tolerance=0.1)


DATA = (np.arange(10.0), np.ones(10))


@pytest.mark.parametrize(
    ("learner", "data", "options", "message"),
    [
        (asking(lambda x, y: x), DATA, {}, r"query 1 must lie in \[0, 1\], got [2-9]"),
        (asking(lambda x, y: y * np.nan), DATA, {}, "query 1 must be finite, got NaN"),
        (asking(lambda x, y: 0.5), DATA, {}, r"query 1 must have shape \(5,\)"),
        (asking(lambda x, y: y, times=3), DATA, {}, "more than its d = 2 queries"),
        (asking(lambda x, y: y, d=11), DATA, {}, "too few samples to split: 10 for 11"),
        (asking(lambda x, y: y), DATA, {"samples": 11}, "samples must be from 0 to 10"),
        (asking(lambda x, y: y), DATA, {"certificate": 2**10}, r"certificate must be below 2\^10"),
        (binary_search.learner(2, epsilon=0.1), DATA, {}, "whole numbers from 0 to 3, got [4-9]"),
        (binary_search.learner(2, epsilon=1e-6), lambda k: DATA, {}, "the guarantee needs"),
        (asking(lambda x, y: y), ([1, 2], [1]), {}, "one y for each x"),
        (asking(lambda x, y: y), lambda k: DATA, {}, "asked for 738 examples, and gave 10"),
        (asking(lambda x, y: y), lambda k: DATA, {"samples": 10**12}, "samples must be from"),
    ],
)
def test_misuse_gets_a_clear_error(learner, data, options, message):
    with pytest.raises(ValueError, match=message):
        queries.learn(learner, data, delta=0.1, **options)


def test_a_simulation_says_when_the_guarantee_needs_too_many_samples():
    learner = queries.NonAdaptiveLearner([lambda x, y: y], tuple, tolerance=1e-9)
    coin = queries.FiniteDistribution([0, 1], [0, 1], [0.5, 0.5])
    with pytest.raises(ValueError, match=r"the guarantee needs .* pass fewer as `samples`"):
        queries.simulate(learner, coin, delta=0.05, runs=1)


@pytest.mark.parametrize(
    "variant, list_size, tolerance",
    [
        ({}, 5, 0.2 / 8),
        ({"tight": True}, 5, 0.2 / 5),
        ({"block_size": 2}, 9, 0.2 / 4),
        ({"block_size": 2, "tight": True}, 9, 0.2 / 3),
    ],
)
def test_blocks_and_the_tight_variant_keep_their_promise(variant, list_size, tolerance):
    bits = [lambda x, y, i=i: x[:, i] for i in range(4)]
    learner = NonAdaptiveLearner(bits, tuple, tolerance=0.2)
    chosen = queries.plan(learner, delta=0.01, **variant)
    assert chosen.list_size == list_size
    assert chosen.samples == np.ceil(np.log(8 / 0.01) / (2 * tolerance**2))

    truth = chosen.roundings[0].hardest_point([0.5] * 4)
    x = np.array(list(itertools.product([0, 1], repeat=4)))
    source = FiniteDistribution(x, [1] * 16, np.where(x, truth, 1 - truth).prod(axis=1))
    runs = queries.simulate(learner, source, delta=0.01, runs=600, rng=0, **variant)
    assert len(set(runs.hypotheses)) == list_size
    assert np.abs(runs.transcripts - truth).max() <= 0.2
    result = queries.learn(learner, partial(source.sample, rng=0), delta=0.01, **variant)
    assert (result.plan, result.samples) == (chosen, chosen.samples)
    assert result.hypothesis in runs.hypotheses


def test_a_variant_that_cannot_apply_is_refused():
    adaptive, fixed = binary_search.learner(4, epsilon=0.2), conjunctions.learner(4, epsilon=0.2)
    with pytest.raises(ValueError, match="block_size needs a non-adaptive learner"):
        queries.plan(adaptive, delta=0.1, block_size=2)
    for variant in ({"tight": True}, {"block_size": 2}):
        with pytest.raises(ValueError, match="take no certificate"):
            queries.plan(fixed, delta=0.1, certificate=0, **variant)
    tight, usual = (queries.plan(adaptive, delta=0.1, tight=flag) for flag in (True, False))
    assert (tight.samples, tight.list_size) == (usual.samples, 16)


MEAN = queries.NonAdaptiveLearner([lambda x, y: y], tuple, tolerance=0.1)
TWICE = queries.AdaptiveLearner(
    lambda ask: (ask(lambda x, y: y), ask(lambda x, y: y)), d=2, tolerance=0.1
)


@pytest.mark.parametrize(("learner", "options"), [(TWICE, {}), (MEAN, {"samples": 5000})])
def test_the_order_of_rows_does_not_matter(learner, options):
    y = np.random.default_rng(0).random(100_000) < 0.5
    found = [
        queries.learn(learner, (np.zeros(len(y)), each), delta=0.05, **options)
        for each in (y, np.sort(y), np.sort(y)[::-1])
    ]
    assert found[0].hypothesis == found[1].hypothesis == found[2].hypothesis
    assert found[1].guaranteed and set(found[1].hypothesis) <= {0.45, 0.55}


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([0, 0], np.ma.array([1, 0], mask=[0, 1]), "no masked entries"),
        (np.ma.array([1, 0], mask=[0, 1]), [0, 0], "no masked entries"),
        ([0, 0], [1, np.nan], "y must have no missing values"),
        ([0, 0], ["a", np.nan], "y must have no missing values"),
        ([0, 0], [True, None], "y must have no missing values"),
    ],
)
def test_masked_entries_and_missing_labels_are_refused(x, y, message):
    learner = queries.NonAdaptiveLearner([lambda x, y: y == 1], tuple, tolerance=0.1)
    for data in ((x, y), lambda count: (x, y)):
        with pytest.raises(ValueError, match=message):
            queries.learn(learner, data, delta=0.05, samples=2)
