from functools import partial

import numpy as np
import pytest
import scipy.optimize
import scipy.sparse

import comprehensum as cs
from comprehensum.objectives import (
    ClusterDiversity,
    FacilityLocation,
    FeatureCoverage,
    GraphCut,
    LogDeterminant,
    Modular,
    SaturatedCoverage,
    SetCover,
)
from comprehensum_shared.arrays import pointers
from comprehensum_shared.kernels.knapsack import knapsack
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.optimize.objectives import Objective
from comprehensum_shared.optimize.problem import Problem, upper_bound
from naive import optimize as naive

MONOTONE = ["coverage", "facility", "cover", "sqrt", "log", "diversity", "modular", "sum"]
KINDS = [*MONOTONE, "cut"]
VOLUMES = ["volume", "volume of vectors", "volumes and more"]


def instance(kind, seed, size, form=np.asarray):
    """An objective, its naive value function, and costs."""
    rng = np.random.default_rng(seed)
    w, x = (rng.integers(0, 1024, (size, n)) * (rng.random((size, n)) < 0.5) / 1024 for n in (size, 9))
    weights, labels, values = rng.random(9), rng.integers(0, 4, size), rng.integers(1, 1024, size) / 1024
    pairs = {
        "coverage": (SaturatedCoverage(form(w), 0.2), naive.coverage(w, 0.2)),
        "facility": (FacilityLocation(form(w)), naive.facility_location(w)),
        "cut": (GraphCut(form(w), 1.5), naive.graph_cut(w, 1.5)),
        "cover": (SetCover(form(x), weights), naive.set_cover(x, weights)),
        "sqrt": (FeatureCoverage(form(x), weights=weights), naive.feature_coverage(x, np.sqrt, weights)),
        "log": (FeatureCoverage(form(x), "log", weights), naive.feature_coverage(x, np.log1p, weights)),
        "diversity": (ClusterDiversity(labels, values), naive.diversity(labels, values)),
        "modular": (Modular(values), lambda picks: values[picks].sum()),
    }
    parts = [(n + 1, *pair) for n, (name, pair) in enumerate(pairs.items()) if name != "cut"]
    pairs["sum"] = sum(n * ours for n, ours, _ in parts), lambda s: sum(n * slow(s) for n, _, slow in parts)
    if kind in VOLUMES:
        z = x - 0.25 * (x > 0)
        gram = np.float32(z @ z.T)
        gram.flags.writeable = False
        a, slow_a = LogDeterminant(form(gram), 0.5), naive.log_determinant(z @ z.T, 0.5)
        b, slow_b = (
            LogDeterminant(vectors=form(z), ridge=0.3),
            naive.log_determinant(naive.cosines(z, -1), 0.3),
        )
        c, slow_c = pairs["sum"]
        mixed = a + 3 * b + 0.02 * c, lambda s: slow_a(s) + 3 * slow_b(s) + 0.02 * slow_c(s)
        pairs |= dict(zip(VOLUMES, [(a, slow_a), (b, slow_b), mixed], strict=True))
    return *pairs[kind], rng.integers(1, 9, size).astype(float)


@pytest.mark.parametrize("form", [np.asarray, scipy.sparse.csr_array])
@pytest.mark.parametrize("kind", KINDS)
def test_lazy_greedy_equals_naive_greedy(kind, form):
    for seed, size in enumerate([1, 7, 64, 150]):
        objective, value, costs = instance(kind, seed, size, form)
        found = cs.select(objective, 6)
        assert found.indices == naive.greedy(value, np.ones(size), 6)
        assert found.value == pytest.approx(value(found.indices)) == pytest.approx(sum(found.gains))
        scaled = Problem(objective, costs, 15, exponent=0.4).greedy()
        assert scaled.items.tolist() == naive.greedy(value, costs, 15, 0.4, scatter=False)


@pytest.mark.parametrize("form", [np.asarray, scipy.sparse.csr_array])
@pytest.mark.parametrize("kind", VOLUMES)
def test_a_log_determinant_equals_the_naive_one(kind, form):
    for seed, size in enumerate([1, 7, 70]):
        objective, value, _ = instance(kind, seed, size, form)
        for chosen in [], [0]:
            found = cs.select(objective, 12, chosen=chosen)
            assert chosen + found.indices == naive.greedy(
                value, np.ones(size), 12 + len(chosen), chosen=chosen
            )
            assert found.value == pytest.approx(value(chosen + found.indices))
            assert found.value == pytest.approx(value(chosen) + sum(found.gains))


@pytest.mark.parametrize("form", [np.asarray, scipy.sparse.csr_array])
@pytest.mark.parametrize("kind", [FacilityLocation, SaturatedCoverage])
def test_the_short_cuts_of_a_large_matrix_change_no_pick(kind, form):
    """Two laps, narrow types and ceilings, against the loop of a summary, which has none of them."""
    w = np.random.default_rng(0).random((1200, 1200), np.float32) ** 8
    w[600:] = w[:600] * np.float32(1 + 2e-7)  # nearer than float32 can tell in a sum
    objective = kind(form(w)) if kind is FacilityLocation else kind(form(w), 0.03)
    plain = Objective(objective.terms[0]._replace(matrix=w))
    found, expected = cs.select(objective, 40), Problem(plain, np.ones(1200), 40).greedy()
    assert found.indices == expected.items.tolist()
    assert found.gains == pytest.approx(expected.gains.tolist(), rel=1e-12)
    assert found.evaluations < expected.evaluations - 1000


@pytest.mark.parametrize("kind", KINDS + VOLUMES)
def test_excluded_items_and_quotas_hold_against_the_optimum(kind):
    groups, quotas = np.array([*"aaabbbccd"]), {"a": 1, "b": 2, "d": 0}
    fits = naive.within(groups, quotas)

    def allowed(picks):
        return fits(picks) and 4 not in picks

    for seed in range(6):
        objective, value, costs = instance(kind, seed, 9)
        counted = cs.select(objective, 4, exclude=[4], groups=groups, quotas=quotas)
        assert counted.indices == naive.greedy(value, np.ones(9), 4, allowed=allowed)
        best = naive.optimum(value, np.ones(9), 4, allowed)
        assert best <= counted.upper_bound + 1e-6
        assert kind == "cut" or counted.value >= best / 2
        priced = cs.select(objective, 11, costs=costs, exclude=[4], groups=groups, quotas=quotas)
        assert allowed(priced.indices) and costs[priced.indices].sum() <= 11
        assert priced.value == pytest.approx(value(priced.indices))
        assert naive.optimum(value, costs, 11, allowed) <= priced.upper_bound + 1e-6


def test_a_small_ridge_does_not_magnify_rounding():
    vectors = np.random.default_rng(0).normal(size=(600, 4))
    found = cs.select(LogDeterminant(vectors=vectors, ridge=1e-4), 200)
    assert found.value == pytest.approx(
        naive.log_determinant(naive.cosines(vectors, -1), 1e-4)(found.indices)
    )


def test_quotas_tighten_the_bound_and_spare_what_was_chosen():
    values, groups = Modular([9, 8, 7, 2, 1, 50]), [1, 1, 1, 2, 2, 3]
    found = cs.select(values, 3, chosen=[0], exclude=[5, 0], groups=groups, quotas=1)
    assert (found.indices, found.value, found.upper_bound) == ([1, 3], 19, 19)


def test_cheap_items_do_not_use_up_the_quotas():
    found = cs.select(Modular([1, 1, 9, 9]), 20, costs=[0.1, 0.1, 10, 10], groups=[0, 1, 0, 1], quotas=[1, 1])
    assert (found.indices, found.upper_bound) == ([2, 3], 18)


def test_the_recipes_select_toward_a_query_set_and_away_from_a_known_one():
    rng = np.random.default_rng(0)
    centres, classes = 3 * rng.normal(size=(3, 16)), np.arange(9) // 3
    pool, examples = centres[classes] + rng.normal(size=(9, 16)), centres[1] + rng.normal(size=(2, 16))
    both = np.vstack([pool, examples])
    w, ones = naive.cosines(both), np.ones(9)
    to_queries = w[:9, 9:]
    toward = cs.select(FacilityLocation(to_queries) + Modular(to_queries.max(axis=1)), 3)
    assert classes[toward.indices].tolist() == [1, 1, 1]
    best = naive.optimum(
        lambda s: naive.facility_location(to_queries)(s) + to_queries[s].max(1).sum(), ones, 3
    )
    assert toward.value == pytest.approx(best)
    away = cs.select(FacilityLocation(vectors=both), 2, chosen=range(9, 11))
    assert sorted(classes[away.indices]) == [0, 2]
    assert away.value == pytest.approx(naive.optimum(lambda s: w[[*s, 9, 10]].max(axis=0).sum(), ones, 2))


@pytest.mark.parametrize("kind", KINDS)
def test_gains_shrink_as_the_set_grows(kind):
    for seed in range(10):
        objective, _, _ = instance(kind, seed, 20)
        order = np.random.default_rng(seed).permutation(20).astype(np.int32)
        (_, early), (_, late) = objective.at(order[:3]), objective.at(order[:9])
        assert (late <= early + 1e-9)[order[9:]].all()
        assert kind == "cut" or (late >= 0).all()


@pytest.mark.parametrize("kind", KINDS + VOLUMES)
def test_bounds_and_guarantees_hold_against_the_optimum(kind):
    for seed in range(6):
        objective, value, costs = instance(kind, seed, 9)
        for prices, budget, share in ((None, 3, 1 - 1 / np.e), (costs, 11, 0.5)):
            found = cs.select(objective, budget, costs=prices)
            prices = np.ones(9) if prices is None else prices
            best = naive.optimum(value, prices, budget)
            assert prices[found.indices].sum() <= budget
            assert found.value - 1e-6 <= best <= found.upper_bound + 1e-6
            if kind != "cut":
                assert found.value >= share * best
            if kind in MONOTONE:
                assert (
                    best
                    <= upper_bound(objective.at, np.array(found.indices, np.int32), prices, budget) + 1e-9
                )


def test_bound_holds_against_an_integer_program():
    rng = np.random.default_rng(0)
    covers, weights, costs = rng.random((60, 80)) < 0.08, rng.random(80), rng.integers(1, 9, 60)
    rows = np.block([[-1.0 * covers.T, np.eye(80)], [costs, np.zeros(80)]])
    limits = scipy.optimize.LinearConstraint(rows, ub=[*np.zeros(80), 20])
    exact = scipy.optimize.milp(
        -np.r_[np.zeros(60), weights], constraints=limits, integrality=1, bounds=(0, 1)
    )
    found = cs.select(SetCover(covers, weights), 20, costs=costs)
    assert found.value - 1e-6 <= -exact.fun <= found.upper_bound < weights.sum() + found.value


@pytest.mark.parametrize("kind", MONOTONE + VOLUMES)
def test_costs_give_greedy_plus_max(kind):
    for seed in range(15):
        objective, value, costs = instance(kind, seed, 12)
        found = cs.select(objective, 10, costs=costs)
        assert value(found.indices) == pytest.approx(found.value)
        assert found.value == pytest.approx(naive.greedy_plus_max(value, costs, 10))


@pytest.mark.parametrize("kind", MONOTONE)
def test_bundles_pay_for_shared_context_once(kind):
    for seed in range(4):
        objective, value, costs = instance(kind, seed, 70)
        rng, needs = np.random.default_rng(seed), [[]]
        for item in range(1, 70):
            needs.append([*needs[-1], item - 1] if rng.random() < 0.5 else [])
        packed = Runs(pointers(np.array([*map(len, needs)])), np.concatenate(needs).astype(np.int32))
        problem = Problem(objective, costs, 25, 0.8, packed)
        solution = problem.greedy()
        assert solution.items.tolist() == naive.greedy(value, costs, 25, 0.8, needs=needs, scatter=False)
        picks = problem.improve(solution, 10).items.tolist()
        assert value(picks) >= solution.value - 1e-9
        assert costs[picks].sum() <= 25
        assert all(set(needs[item]) <= set(picks) for item in picks)


def test_local_search_undoes_a_greedy_mistake():
    problem = Problem(Modular([7, 5, 5]), np.array([6.0, 5, 5]), 10)
    assert problem.greedy().value == 7
    assert sorted(problem.improve(problem.greedy(), 5).items) == [1, 2]


def test_knapsack_equals_a_linear_program():
    for seed in range(30):
        rng = np.random.default_rng(seed)
        gains, costs, capacity = rng.normal(1, 1, 40), rng.integers(0, 9, 40) * 1.0, rng.integers(0, 200)
        fits = [(0, int(cost <= capacity)) for cost in costs]
        exact = scipy.optimize.linprog(-gains, [costs], [capacity], bounds=fits)
        assert knapsack(gains, costs, capacity) == pytest.approx(-exact.fun)


def test_items_already_chosen_count_but_cost_nothing():
    objective, value, _ = instance("facility", 0, 30)
    found = cs.select(objective, 3, chosen=[4, 9, 4])
    assert [4, 9, *found.indices] == naive.greedy(value, np.ones(30), 5, chosen=[4, 9])
    assert found.value == pytest.approx(value([4, 9, *found.indices]))


@pytest.mark.parametrize(
    ("values", "costs", "budget", "expected"),
    [
        ([1, 1, 1], [10, 25, 50], 90, [0, 1, 2]),
        ([3, 20], [1, 20], 20, [1]),
        ([1, 2, 3], [4, 4, 4], 7, [2]),
        ([1, 1, 1], [0.1, 0.1, 0.1], 0.3, [0, 1, 2]),
        ([1, 5], [0, 9], 0, [0]),
        ([2, -1, 1], None, 3, [0, 2]),
        ([1, 2], None, 50, [1, 0]),
        ([], None, 1, []),
    ],
)
def test_budgets(values, costs, budget, expected):
    assert cs.select(Modular(values), budget, costs=costs).indices == expected


@pytest.mark.parametrize("costs", [None, np.ones(1000)])
def test_picks_that_gain_nothing_are_spread_over_the_items(costs):
    found = cs.select(FacilityLocation(np.ones((1000, 1000))), 101, costs=costs)
    assert (len(set(found.indices)), found.indices[0], found.gains[1:]) == (101, 0, [0] * 100)
    for classes in np.arange(1000) // 100, np.arange(1000) % 10:
        assert np.bincount(classes[found.indices], minlength=10).min() >= 7


def test_every_matrix_type_gives_the_same_picks():
    w = np.random.default_rng(0).random((40, 40))
    w[w < 0.6] = 0
    wide = scipy.sparse.csr_matrix(w)
    wide.indices, wide.indptr = wide.indices.astype(np.int64), wide.indptr.astype(np.int64)
    halves = scipy.sparse.csr_matrix(
        (np.repeat(wide.data / 2, 2), np.repeat(wide.indices, 2), wide.indptr * 2)
    )
    sparse = [wide.asformat(name) for name in ("csc", "coo", "lil", "dok", "bsr", "dia")]
    forms = [w.astype(np.float32), np.asfortranarray(w), w.tolist(), wide, halves, *sparse]
    cut, coverage = partial(GraphCut, redundancy=0.5), partial(SaturatedCoverage, alpha=0.1)
    for kind in (FacilityLocation, SaturatedCoverage, GraphCut, FeatureCoverage, cut, coverage):
        assert {tuple(cs.select(kind(form), 8).indices) for form in forms} == {
            tuple(cs.select(kind(w), 8).indices)
        }


@pytest.mark.parametrize("form", [np.asarray, scipy.sparse.csr_array])
def test_vectors_give_their_cosines(form):
    vectors = np.random.default_rng(0).normal(size=(50, 6))
    vectors[7] = 0
    found = cs.select(FacilityLocation(vectors=form(vectors)), 5)
    assert found.indices == cs.select(FacilityLocation(naive.cosines(vectors)), 5).indices
    assert found.path == "exact"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: FacilityLocation([[1, np.nan], [0, 1]]), "NaN in the similarity"),
        (lambda: SaturatedCoverage([[1, -0.5], [0, 1]]), "negative number, -0.5, in the similarity"),
        (lambda: FacilityLocation(scipy.sparse.csr_array([[1, -2]])), "negative number"),
        (lambda: FacilityLocation([[1e300]]), "oversized"),
        (lambda: FacilityLocation([1, 2]), "must be a matrix"),
        (lambda: FacilityLocation([["a"]]), "real numbers"),
        (lambda: FacilityLocation(), "either a similarity or vectors"),
        (lambda: GraphCut(np.ones((2, 3))), "not square; .* vectors="),
        (lambda: FacilityLocation(np.random.default_rng(0).normal(size=(9, 4))), "negative .* vectors="),
        (lambda: SaturatedCoverage(np.full((9, 4), 0.5)), "9 by 4 with rows of length 1; .* vectors="),
        (lambda: FacilityLocation(scipy.sparse.csr_array([[0.6, 0.8, 0, 0]] * 3)), "length 1; .* vectors="),
        (lambda: LogDeterminant(np.ones((2, 3))), "not square"),
        (lambda: LogDeterminant([[1, 0.5], [0, 1]]), "symmetric"),
        (lambda: LogDeterminant(np.eye(2), ridge=0), "ridge must be"),
        (lambda: cs.select(LogDeterminant([[0, 2], [2, 0]]), 0, chosen=[0, 1]), "semi-definite"),
        (lambda: cs.select(Modular([1, 2]), 1, exclude=[-1]), "exclude must hold indexes from 0 to 1"),
        (lambda: cs.select(Modular([1, 2]), 1, exclude=np.array([True, False])), "not True"),
        (lambda: cs.select(Modular([1, 2]), 1, exclude=1), "a list of indexes"),
        (lambda: cs.select(Modular([1, 2]), 1, groups=[0, 1]), "both groups and quotas"),
        (lambda: cs.select(Modular([1, 2]), 1, groups=["a"], quotas=1), "groups must have 2 entries"),
        (lambda: cs.select(Modular([1, 2]), 1, groups=[0, 1], quotas={"0": 1}), "names '0'"),
        (lambda: cs.select(Modular([1, 2]), 1, groups=[0, 1], quotas=-1), "a count of 0 or more"),
        (lambda: SetCover([[2]]), "from 0 to 1"),
        (lambda: Modular([1]) + Modular([1, 2]), "1 and 2 items"),
        (lambda: -1 * Modular([1]), "not negative"),
        (lambda: cs.select(Modular([1, 2]), 2, costs=[1, -1]), "negative number, -1, in costs"),
        (lambda: cs.select(Modular([1, 2]), 2, costs=[1]), "2 entries"),
        (lambda: cs.select(Modular([1, 2]), 1.5), "must be a count"),
        (lambda: cs.select(Modular([1, 2]), 1, chosen=[2]), "from 0 to 1"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(cs.ComprehensumError, match=cause):
        call()


def damaged(format, **parts):
    """A sparse matrix of 4 by 4 with entries on its diagonal, and then with these parts replaced."""
    diagonal = scipy.sparse.csr_array(np.eye(4))
    matrix = diagonal.tobsr((2, 2)) if format == "bsr" else diagonal.asformat(format)
    for name, values in parts.items():
        if format == "lil":
            getattr(matrix, name)[:] = np.fromiter(values, object)
        else:
            setattr(matrix, name, tuple(map(np.array, values)) if name == "coords" else np.array(values))
    return matrix


@pytest.mark.parametrize(
    ("format", "parts", "cause"),
    [
        ("csr", {"indices": np.int32([0, -1, 2, 3])}, "column index -1 is not from 0 to 3"),
        ("csr", {"indices": np.int32([0, 1, 2, 4])}, "column index 4 is not"),
        ("csr", {"indices": [0, 1, 2, 2**32 + 3]}, "column index 4294967299 is not"),
        ("csr", {"indices": [0, 1, 2, np.nan]}, "whole number"),
        ("csr", {"data": [1.0]}, "each of its 1 values"),
        ("csr", {"indptr": [0, 1, 2, 3, 10**6]}, "indptr must be 5 numbers that rise from 0 to at most 4"),
        ("csr", {"indptr": [0, 10**6, 0, 0, 0]}, "indptr"),
        ("csr", {"indptr": [-9, 1, 2, 3, 4]}, "indptr"),
        ("csr", {"indptr": [0, 4]}, "indptr"),
        ("csc", {"indices": [0, 1, -(10**6), 3]}, "row index -1000000 is not"),
        ("csc", {"indptr": [0, 3, 2, 3, 4]}, "indptr"),
        ("bsr", {"indices": [0, 2]}, "column index 2 is not from 0 to 1"),
        ("bsr", {"indptr": [0, 9, 2]}, "indptr must be 3"),
        ("coo", {"coords": ([0, 1, 2, 10**6], [0, 1, 2, 3])}, "row index 1000000"),
        ("coo", {"coords": ([0, 1, 2, 3], [0, 1, 2, -1])}, "column index -1"),
        ("lil", {"rows": [[0], [1], [2], [-1]]}, "column index -1"),
        ("lil", {"data": [[1.0] * 99, [1.0], [1.0], [1.0]]}, "as many indexes as values"),
        ("dia", {"offsets": [0, 1, 2]}, "number of offsets"),
    ],
)
def test_a_broken_sparse_matrix_is_refused_before_it_is_read(format, parts, cause):
    matrix = damaged(format, **parts)
    for kind in (FacilityLocation, SaturatedCoverage, GraphCut, SetCover, FeatureCoverage):
        with pytest.raises(cs.InputError, match=f"is broken: .*{cause}"):
            kind(matrix)
    with pytest.raises(cs.InputError, match=f"given as vectors is broken: .*{cause}"):
        FacilityLocation(vectors=matrix)


@pytest.mark.parametrize("format", ["csr", "csc", "coo", "lil", "dok", "bsr", "dia"])
def test_a_sparse_matrix_need_not_be_square_or_hold_anything(format):
    wide = np.array([[0, 0, 0, 0, 0, 1.0], [2, 0, 0, 0, 0, 0]])
    for dense, value in (wide, 3), (wide.T, 3), (wide * 0, 0):
        assert cs.select(FacilityLocation(scipy.sparse.csr_array(dense).asformat(format)), 2).value == value
