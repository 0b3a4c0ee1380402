"""Greedy selection beside apricot-select and submodlib-py.

    python bench/greedy.py DATA

Each peer runs with each of its optimizers, on dense and sparse input where it takes both, and the fastest
setting that reaches our value is the one reported. apricot compiles its kernels anew on every fit; here they
are compiled once, before timing. "Greedy alone" leaves out making the objective, on both sides.
"""

import argparse
import functools
import importlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import apricot
import numpy as np
import scipy.sparse
import submodlib
import submodlib_cpp
from apricot.optimizers import OPTIMIZERS

import comprehensum as cs
from common import best_time, clusters_of, duration, print_table
from comprehensum import objectives
from comprehensum_shared.kernels.sparse import similarity
from comprehensum_shared.text.corpus import Corpus

SAME_VALUE = 1e-4


class Instance(NamedTuple):
    picks: int
    w: np.ndarray
    features: scipy.sparse.csr_matrix
    """tf-idf, each column scaled to a maximum of 1, as submodlib would scale it."""

    @property
    def alpha(self) -> float:
        return self.picks / len(self.w)


# Given an instance, a setting prepares its input untimed, and returns a function that makes the objective.
# That returns a function that resets it, untimed, and one that selects.
Run = tuple[Callable[[], object], Callable[[], Any]]
Setting = Callable[[Instance], Callable[[], Run]]

OURS: dict[str, Callable[[Instance], Callable[[], objectives.Objective]]] = {
    "coverage": lambda x: functools.partial(objectives.SaturatedCoverage, x.w, x.alpha),
    "facility location": lambda x: functools.partial(objectives.FacilityLocation, x.w),
    "graph cut": lambda x: functools.partial(objectives.GraphCut, x.w, 0.5),
    "set cover": lambda x: functools.partial(objectives.SetCover, x.features.sign()),
    "feature coverage": lambda x: functools.partial(objectives.FeatureCoverage, x.features),
}


def our_setting(name: str) -> Setting:
    def prepare(instance: Instance) -> Callable[[], Run]:
        make = OURS[name](instance)

        def set_up() -> Run:
            objective = make()
            return lambda: None, lambda: cs.select(objective, instance.picks).indices

        return set_up

    return prepare


def apricot_setting(name: str, optimizer: str, sparse: bool) -> Setting:
    def prepare(x: Instance) -> Callable[[], Run]:
        make, matrix = {
            "coverage": (functools.partial(apricot.SaturatedCoverageSelection, alpha=x.alpha), x.w),
            "facility location": (apricot.FacilityLocationSelection, x.w),
            "graph cut": (functools.partial(apricot.GraphCutSelection, alpha=2), x.w),
            "set cover": (apricot.MaxCoverageSelection, x.features.sign()),
            "feature coverage": (apricot.FeatureBasedSelection, x.features),
        }[name]
        matrix = (scipy.sparse.csr_matrix(matrix) if sparse else matrix).astype(np.float64)

        def set_up() -> Run:
            # What `fit` does, less its checks and copies.
            function = make(x.picks, optimizer=optimizer)
            function.metric = "precomputed"
            function._initialize(matrix)
            chooser = OPTIMIZERS[optimizer](function=function, random_state=function.random_state)
            return lambda: function._initialize(
                matrix
            ), lambda: chooser.select(matrix, x.picks) or function.ranking

        return set_up

    return prepare


def submodlib_setting(name: str, optimizer: str) -> Setting:
    def prepare(x: Instance) -> Callable[[], Run]:
        count, width = x.features.shape
        rows = [list(zip(row.indices.tolist(), row.data.tolist(), strict=True)) for row in x.features]
        sets = [{column for column, _ in row} for row in rows]
        root = submodlib_cpp.FeatureBased.squareRoot
        make = {
            "facility location": lambda: submodlib.FacilityLocationFunction(count, "dense", False, sijs=x.w),
            "graph cut": lambda: submodlib.GraphCutFunction(count, "dense", 0.5, False, ggsijs=x.w),
            "set cover": lambda: submodlib.SetCoverFunction(count, sets, width).cpp_obj,
            "feature coverage": lambda: submodlib_cpp.FeatureBased(count, root, rows, width, [1] * width),
        }[name]

        def set_up() -> Run:
            function = make()
            compiled = getattr(function, "cpp_obj", function)
            arguments = (optimizer, x.picks, False, False, 0.1, False, False, [], False)
            return lambda: None, lambda: [index for index, _ in compiled.maximize(*arguments)]

        return set_up

    return prepare


def peer_settings(name: str) -> Iterator[tuple[str, Setting]]:
    for optimizer in ("naive", "lazy", "two-stage", "approximate-lazy", "stochastic"):
        for sparse in (True,) if name in ("set cover", "feature coverage") else (False, True):
            yield f"apricot {optimizer}{', sparse' * sparse}", apricot_setting(name, optimizer, sparse)
    if name != "coverage":  # submodlib-py has no saturated coverage
        for optimizer in ("NaiveGreedy", "LazyGreedy", "StochasticGreedy", "LazierThanLazyGreedy"):
            yield f"submodlib {optimizer}", submodlib_setting(name, optimizer)


def compile_apricot_once() -> None:
    for name in ("facilityLocation", "graphCut", "maxCoverage", "featureBased"):
        module = importlib.import_module(f"apricot.functions.{name}")
        for attribute, factory in list(vars(module).items()):
            if attribute.startswith("calculate_"):
                # The sieve kernels serve streaming only.
                setattr(
                    module, attribute, (lambda *_: None) if "sieve" in attribute else functools.cache(factory)
                )


def measure(name: str, setting: Setting, instances: list[Instance]) -> tuple[float, float, float]:
    """Mean seconds for greedy alone and with set-up, and the mean value that the picks reach."""
    alone = whole = value = 0.0
    for instance in instances:
        set_up = setting(instance)
        reset, select = set_up()
        value += cs.select(OURS[name](instance)(), 0, chosen=select()).value
        times: list[float] = []
        while len(times) < 7 and sum(times) < 2 / len(instances):
            reset()
            times.append(best_time(select, 1))
        alone += min(times)
        whole += best_time(lambda set_up=set_up: set_up()[1](), 7, 2 / len(instances))
    return alone / len(instances), whole / len(instances), value / len(instances)


def compare(name: str, instances: list[Instance]) -> list[str]:
    alone, whole, value = measure(name, our_setting(name), instances)
    peers = {label: measure(name, setting, instances) for label, setting in peer_settings(name)}
    peers = {label: found for label, found in peers.items() if found[2] >= value * (1 - SAME_VALUE)}
    if not peers or max(found[2] for found in peers.values()) > value * 1.005:
        raise SystemExit(f"{name}: the peers and we do not reach the same value, {value}: {peers}")
    evaluations = np.mean([cs.select(OURS[name](x)(), x.picks).evaluations for x in instances])
    row = [name, f"{1 / alone:,.0f}", f"{evaluations / alone / 1e6:.1f} M"]
    for part, ours in enumerate((alone, whole)):
        label = min(peers, key=lambda label: peers[label][part])
        row += [
            duration(ours),
            f"{duration(peers[label][part])}, {label}",
            f"{peers[label][part] / ours:.1f}×",
        ]
    return row


def instance_of(documents: list[cs.Document], picks: int, most: int) -> Instance:
    vectors = Corpus.build(documents).vectors
    vectors = vectors.take(np.arange(min(vectors.height, most), dtype=np.int32))
    features = scipy.sparse.csr_matrix((vectors.values, vectors.columns, vectors.bounds), dtype=np.float64)
    features = features[:, features.getnnz(axis=0) > 0]
    features = features.multiply(1 / features.max(axis=0).toarray()).tocsr().sorted_indices()
    features.data = np.minimum(features.data, 1)
    return Instance(picks, similarity(vectors, vectors), features)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("objectives", nargs="*", default=list(OURS))
    arguments = parser.parse_args()
    compile_apricot_once()
    clusters = clusters_of(arguments.data, "duc2004")
    sets = {
        "DUC-2004, 5 picks a cluster": [instance_of(cluster.documents, 5, 5000) for cluster in clusters],
        "5,000 sentences, 50 picks": [instance_of([d for c in clusters for d in c.documents], 50, 5000)],
    }
    timings = ["Greedy alone", "Fastest peer", "Ratio", "With set-up", "Fastest peer", "Ratio"]
    for title, instances in sets.items():
        header = [title, "Selections/s", "Gains/s", *timings]
        print_table(header, (compare(name, instances) for name in arguments.objectives))


if __name__ == "__main__":
    main()
