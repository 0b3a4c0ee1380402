"""Selection from many vectors, beside an exact graph of 50 neighbours built by brute force.

    python bench/vectors.py [--count N] [--width D] [--keep FILE] [--only exact|million|digits]

The vectors are synthetic: 100 classes of uneven size, stored class by class. A true value is facility
location over every pair's cosine. Our time is that of a fresh process's `select`, graph and greedy together,
with its kernels compiled; brute force's is that of its graph alone.
"""

import argparse
import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import scipy.sparse

import comprehensum as cs
from common import duration, print_table
from comprehensum.objectives import FacilityLocation, GraphCut, SaturatedCoverage
from comprehensum_shared.kernels.nearest import keep_largest

NEIGHBOURS, CLASSES, BLOCK = 50, 100, 1024


def clustered(count: int, width: int) -> np.ndarray:
    """Unit vectors. Within a class, some directions vary far more than others, as in embeddings."""
    rng = np.random.default_rng(0)
    sizes = rng.multinomial(count, rng.dirichlet(np.full(CLASSES, 2.0)))
    vectors, spreads = np.empty((count, width), np.float32), np.arange(1, width + 1) ** -0.5
    for part in np.split(vectors, np.cumsum(sizes)[:-1]):
        noise = rng.standard_normal(part.shape, np.float32) * rng.permutation(
            spreads / np.linalg.norm(spreads)
        )
        part[:] = rng.standard_normal(width) / width**0.5 + noise
        part /= np.linalg.norm(part, axis=1, keepdims=True)
    return vectors


def true_value(vectors: np.ndarray, picks: np.ndarray, most_targets: int = 10**9) -> float:
    """Past `most_targets`, an estimate from evenly spaced ones."""
    targets, picked = vectors[:: -(-len(vectors) // most_targets)], vectors[picks]
    blocks = (targets[at : at + BLOCK] @ picked.T for at in range(0, len(targets), BLOCK))
    return sum(float(block.max(axis=1, initial=0).sum()) for block in blocks) * len(vectors) / len(targets)


def brute_force(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every product by BLAS, and our own heap kernel, which is faster than a partition."""
    shape, every = (len(vectors), NEIGHBOURS), np.arange(len(vectors), dtype=np.int32)
    cosines, others = np.zeros(shape, np.float32), np.zeros(shape, np.int32)
    for rows in np.array_split(every, -(-len(every) // BLOCK)):
        asking = vectors[rows]
        for at in range(0, len(every), 2 * BLOCK):
            offered = slice(at, at + 2 * BLOCK)
            keep_largest(asking @ vectors[offered].T, rows, every[offered], cosines, others)
    return cosines, others


def exact_graph(vectors: np.ndarray, keep: Path | None) -> tuple[scipy.sparse.csc_array, float]:
    if keep and keep.exists():
        cosines, others, seconds = np.load(keep).values()
    else:
        brute_force(vectors[:100])
        start = time.perf_counter()
        cosines, others = brute_force(vectors)
        seconds = time.perf_counter() - start
        if keep:
            np.savez(keep, cosines, others, seconds)
    bounds = np.arange(len(vectors) + 1) * NEIGHBOURS
    return scipy.sparse.csc_array((cosines.ravel(), others.ravel(), bounds)), float(seconds)


def _timed(count: int, width: int) -> tuple[cs.Selection, float, float]:
    cs.select(FacilityLocation(vectors=clustered(16_000, 4)), 1600)
    vectors, start = clustered(count, width), time.perf_counter()
    found = cs.select(FacilityLocation(vectors=vectors), count // 10)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return found, time.perf_counter() - start, peak


def ours(count: int, width: int) -> tuple[cs.Selection, float, float]:
    """A tenth of the vectors, the seconds that it took, and the process's peak megabytes."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_timed, count, width).result()


def beside_exact(count: int, width: int, keep: Path | None) -> None:
    found, seconds, peak = ours(count, width)
    vectors = clustered(count, width)
    graph, brute_seconds = exact_graph(vectors, keep)
    exact = true_value(vectors, cs.select(FacilityLocation(graph), count // 10).indices)
    true, chance = true_value(vectors, found.indices), true_value(vectors, random_picks(count, count // 10))
    rows = [
        ["True value, of the exact graph's picks", f"{true / exact:.2%}"],
        ["The same for random picks", f"{chance / exact:.2%}"],
        ["Reported value, of the true one", f"{found.value / true:.2%}"],
        ["Time", f"{duration(seconds)}, {brute_seconds / seconds:.1f}× as fast as brute force's graph"],
        ["Peak memory", f"{peak:,.0f} MB"],
    ]
    print_table([f"A tenth of {count:,} × {width}", ""], rows)


def million(width: int) -> None:
    found, seconds, peak = ours(10**6, width)
    vectors = clustered(10**6, width)
    true, chance = (true_value(vectors, picks, 5000) for picks in (found.indices, random_picks(10**6, 10**5)))
    header = [f"A tenth of 1,000,000 × {width}", "Peak memory", "Estimated true value, over random picks'"]
    print_table(header, [[duration(seconds), f"{peak:,.0f} MB", f"{true / chance:.3f}×"]])


def random_picks(count: int, picks: int, seed: int = 0) -> np.ndarray:
    return np.random.default_rng(seed).permutation(count)[:picks]


def digits() -> None:
    """The accuracy of logistic regression on the picks, over five splits of scikit-learn's digits."""
    from sklearn.datasets import load_digits
    from sklearn.linear_model import LogisticRegression

    images, labels = load_digits(return_X_y=True)

    def accuracy(kind: type | None, picks: int, seed: int) -> float:
        pool, held_out = np.split(random_picks(len(images), len(images), seed), [1200])
        rows = pool[:picks] if kind is None else pool[cs.select(kind(vectors=images[pool]), picks).indices]
        model = LogisticRegression(max_iter=500).fit(images[rows] / 16, labels[rows])
        return model.score(images[held_out] / 16, labels[held_out])

    kinds, budgets = (None, FacilityLocation, SaturatedCoverage, GraphCut), (20, 60, 200)
    rows = (
        [f"`{kind.__name__}`" if kind else "Random"]
        + [f"{np.mean([accuracy(kind, picks, seed) for seed in range(5)]):.1%}" for picks in budgets]
        for kind in kinds
    )
    print_table(["Digits", *(f"{picks} picks" for picks in budgets)], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000, help="past 15,811, where the graph begins")
    parser.add_argument("--width", type=int, default=384)
    parser.add_argument("--keep", type=Path, help="an .npz file for the exact graph and its time, to reuse")
    parser.add_argument("--only", choices=["exact", "million", "digits"])
    arguments = parser.parse_args()
    if arguments.only in (None, "exact"):
        beside_exact(arguments.count, arguments.width, arguments.keep)
    if arguments.only in (None, "million"):
        million(arguments.width)
    if arguments.only in (None, "digits"):
        digits()


if __name__ == "__main__":
    main()
