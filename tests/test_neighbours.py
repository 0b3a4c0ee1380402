import pickle

import numpy as np
import pytest
import scipy.sparse
from sklearn.datasets import load_digits

import comprehensum as cs
from comprehensum import neighbours, similarities
from comprehensum.matrices import as_matrix
from comprehensum.objectives import FacilityLocation, GraphCut, Modular, SaturatedCoverage
from naive import optimize as naive

FORMS = [np.asarray, scipy.sparse.csr_array]


def clustered(count, width=16, classes=12):
    """Vectors stored class by class, and their classes."""
    rng = np.random.default_rng(0)
    labels = np.sort(rng.integers(0, classes, count))
    return 1.5 * rng.normal(size=(classes, width))[labels] + rng.normal(size=(count, width)), labels


def units(vectors):
    return neighbours.units(as_matrix(vectors, "vectors", signed=True).matrix)


@pytest.fixture
def small_limits(monkeypatch):
    """So that a thousand vectors take the way of a million."""
    monkeypatch.setattr(similarities, "_MOST_CELLS", 100)
    monkeypatch.setattr(similarities, "_LEAST_EDGES", 1)
    for name, value in ("CELL", 16), ("LARGEST_CELL", 64), ("LEAST_COMPARED", 192), ("BLOCK_CELLS", 4096):
        monkeypatch.setattr(neighbours, f"_{name}", value)
    monkeypatch.setattr(neighbours, "_COMPARED_A_NEIGHBOUR", 4)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("count", [1, 2, 7, 60, 500])
def test_a_graph_of_few_vectors_is_exact(form, count):
    vectors = clustered(90)[0]
    vectors[3] = 0
    found = naive.dense(neighbours.graph(units(form(vectors)), count, 90))
    assert found == pytest.approx(naive.nearest_only(naive.cosines(vectors), count), abs=1e-6)


@pytest.mark.parametrize("form", FORMS)
def test_cells_find_nearly_every_neighbour(small_limits, form):
    vectors = clustered(1500)[0]
    w, found = naive.cosines(vectors), naive.dense(neighbours.graph(units(form(vectors)), 10, 1500))
    assert ((found > 0).sum(axis=0) == 10).all()
    assert found[found > 0] == pytest.approx(w[found > 0], abs=1e-6)
    assert (found[naive.nearest_only(w, 10) > 0] > 0).mean() > 0.99


def test_copies_cost_no_more_than_other_vectors(small_limits, monkeypatch):
    compared, keep = [], neighbours.keep_largest
    monkeypatch.setattr(
        neighbours, "keep_largest", lambda block, *rest: (compared.append(block.size), keep(block, *rest))
    )
    assert neighbours.graph(units(np.ones((4000, 4))), 5, 4000).column_sums() == pytest.approx(5)
    assert sum(compared) < 4000**2 / 2


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("count", [1, 3, 12, 99])
def test_thinning_keeps_each_target_s_nearest(form, count):
    w = np.random.default_rng(0).integers(-9, 9, (30, 17)).clip(0).astype(float)
    found = neighbours.thinned(as_matrix(form(w), "w").matrix, count)
    assert (naive.dense(found) == naive.nearest_only(w, count)).all()


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("picks", "told"), [(12, 0.9), (40, 0.9), (150, 0.995)])
def test_picks_on_a_graph_are_as_good_as_exact_ones(small_limits, form, picks, told):
    vectors, labels = clustered(1500)
    w = naive.cosines(vectors)
    found = cs.select(FacilityLocation(vectors=form(vectors)), picks)
    true = naive.facility_location(w)(found.indices)
    assert found.path == "graph"
    assert true >= 0.99 * cs.select(FacilityLocation(w), picks).value
    assert told * true <= found.value <= true * (1 + 1e-6)
    assert len(set(labels[found.indices])) == 12
    assert found == cs.select(pickle.loads(pickle.dumps(FacilityLocation(vectors=form(vectors)))), picks)


def test_an_objective_on_a_graph_adds_scales_and_serves_any_budget(small_limits):
    vectors = clustered(600)[0]
    alone, quality = FacilityLocation(vectors=vectors), np.random.default_rng(0).random(600)
    both = 3 * alone + Modular(quality)
    for picks in 60, 5, 60:
        found = cs.select(both, picks)
        served = cs.select(FacilityLocation(vectors=vectors), 0, chosen=found.indices).value
        assert found.value == pytest.approx(3 * served + quality[found.indices].sum())
    assert cs.select(alone, 120, costs=np.full(600, 2)).value == pytest.approx(cs.select(alone, 60).value)


@pytest.mark.parametrize("form", FORMS)
def test_default_coverage_and_cut_are_the_documented_functions(form):
    w = np.random.default_rng(0).random((60, 60)).astype(np.float32).astype(float)
    close = naive.nearest_only(w, 5)
    joined = (close + close.T) / 2 * (1 - np.eye(60))
    highest = np.sort(joined.sum(axis=0))[-6:].sum()
    cut = naive.graph_cut(joined, (joined.sum() - highest) / (2 * highest))
    for kind, value in (SaturatedCoverage, naive.coverage(close, 0.1)), (GraphCut, cut):
        found = cs.select(kind(form(w)), 6)
        assert (found.indices, found.path) == (naive.greedy(value, np.ones(60), 6), "graph")
        assert found.value == pytest.approx(value(found.indices))


@pytest.mark.parametrize("kind", [SaturatedCoverage, GraphCut])
@pytest.mark.parametrize("picks", [20, 100])
def test_default_picks_train_a_better_classifier_than_random_ones(kind, picks):
    digits, labels = load_digits(return_X_y=True)
    to_held_out = naive.cosines(digits)[::2, 1::2]

    def accuracy(rows):
        return (labels[::2][rows][to_held_out[rows].argmax(axis=0)] == labels[1::2]).mean()

    draws = [accuracy(np.random.default_rng(seed).permutation(899)[:picks]) for seed in range(10)]
    found = cs.select(kind(vectors=digits[::2]), picks).indices
    assert len(found) == picks
    assert accuracy(found) > np.mean(draws) + np.std(draws)


@pytest.mark.parametrize("kind", [SaturatedCoverage, GraphCut])
def test_coverage_and_cut_on_many_vectors_reach_every_class(small_limits, kind):
    vectors, labels = clustered(1500)
    found = cs.select(kind(vectors=vectors), 48).indices
    assert len(found) == 48
    assert np.bincount(labels[found], minlength=12).min() >= 2


def test_a_cut_that_needs_too_large_a_graph_is_refused(small_limits):
    objective = GraphCut(vectors=clustered(1500)[0])
    with pytest.raises(cs.InputError, match="1,500 vectors needs 15 picks"):
        cs.select(objective, 14)
    assert len(cs.select(objective, 15).indices) == 15
