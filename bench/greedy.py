"""Greedy selection beside apricot-select and submodlib-py.

    python bench/greedy.py DATA [OBJECTIVE ...] [--only duc|large] [--clusters N]

Each peer runs with each of its optimizers, on dense and sparse input where it takes both, and the fastest
setting that reaches our value is the one reported. apricot compiles its kernels anew on every fit; here they
are compiled once, before timing. "Greedy alone" leaves out making the objective, on both sides.
"""

import argparse
import functools
import importlib
import time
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
from common import clusters_of, duration, print_table
from comprehensum import objectives
from comprehensum_shared.kernels.sparse import similarity
from comprehensum_shared.text.corpus import Corpus

# Exact greedy may break ties another way. An approximate optimizer must do as well as we do.
TIES, SAME_VALUE = 1e-2, 1e-4


class Instance(NamedTuple):
    picks: int
    w: np.ndarray
    features: scipy.sparse.csr_matrix
    """tf-idf, each column scaled to a maximum of 1, as submodlib would scale it."""

    @property
    def alpha(self) -> float:
        return self.picks / self.w.shape[0]

    def corner(self) -> "Instance":
        """A small part, to warm up on."""
        return Instance(5, self.w[:50, :50].copy(), self.features[:50])


# Given an instance, a setting prepares its input untimed, and returns a function that makes the objective.
# That returns a function that selects.
Run = Callable[[], Any]
Setting = Callable[[Instance], Callable[[], Run]]

OURS: dict[str, Callable[[Instance], Callable[[], objectives.Objective]]] = {
    "coverage": lambda x: functools.partial(objectives.SaturatedCoverage, x.w, x.alpha),
    "facility location": lambda x: functools.partial(objectives.FacilityLocation, x.w),
    "graph cut": lambda x: functools.partial(objectives.GraphCut, x.w, 0.5),
    "set cover": lambda x: functools.partial(objectives.SetCover, x.features.sign()),
    "feature coverage": lambda x: functools.partial(objectives.FeatureCoverage, x.features),
    "log determinant": lambda x: functools.partial(objectives.LogDeterminant, x.w),
}


def forms(name: str) -> tuple[str, ...]:
    return ("sparse",) if name in ("set cover", "feature coverage") else ("dense", "sparse")


def our_setting(name: str, sparse: bool) -> Setting:
    def prepare(x: Instance) -> Callable[[], Run]:
        make = OURS[name](x._replace(w=scipy.sparse.csr_matrix(x.w)) if sparse else x)

        def set_up() -> Run:
            objective = make()
            return lambda: cs.select(objective, x.picks).indices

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
            return lambda: chooser.select(matrix, x.picks) or function.ranking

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
            "log determinant": lambda: submodlib.LogDeterminantFunction(count, "dense", 1, sijs=x.w),
            "set cover": lambda: submodlib.SetCoverFunction(count, sets, width).cpp_obj,
            "feature coverage": lambda: submodlib_cpp.FeatureBased(count, root, rows, width, [1] * width),
        }[name]

        def set_up() -> Run:
            function = make()
            compiled = getattr(function, "cpp_obj", function)
            arguments = (optimizer, x.picks, False, False, 0.1, False, False, [], False)
            return lambda: [index for index, _ in compiled.maximize(*arguments)]

        return set_up

    return prepare


def of_apricot(name: str) -> Iterator[tuple[str, Setting]]:
    for optimizer in ("naive", "lazy", "two-stage", "approximate-lazy", "stochastic"):
        for form in forms(name) if name != "log determinant" else ():
            yield f"{optimizer}, {form}", apricot_setting(name, optimizer, form == "sparse")


def of_submodlib(name: str) -> Iterator[tuple[str, Setting]]:
    if name != "coverage":  # it has no saturated coverage
        for optimizer in ("NaiveGreedy", "LazyGreedy", "StochasticGreedy", "LazierThanLazyGreedy"):
            yield optimizer, submodlib_setting(name, optimizer)


def compile_apricot_once() -> None:
    for name in ("facilityLocation", "graphCut", "maxCoverage", "featureBased"):
        module = importlib.import_module(f"apricot.functions.{name}")
        for attribute, factory in list(vars(module).items()):
            if attribute.startswith("calculate_"):
                # The sieve kernels serve streaming only.
                setattr(
                    module, attribute, (lambda *_: None) if "sieve" in attribute else functools.cache(factory)
                )


class Timing(NamedTuple):
    alone: float
    whole: float
    value: float


def measure(name: str, setting: Setting, instances: list[Instance], repeats: int) -> Timing:
    """Mean seconds for greedy alone and with set-up, and the mean value that the picks reach."""
    found = []
    for instance in instances:
        set_up, times = setting(instance), []
        while len(times) < repeats and sum(whole for _, whole in times) < 3 / len(instances):
            start = time.perf_counter()
            select = set_up()
            ready = time.perf_counter()
            picks = select()
            end = time.perf_counter()
            times.append((end - ready, end - start))
        found.append((*np.min(times, axis=0), cs.select(OURS[name](instance)(), 0, chosen=picks).value))
    return Timing(*np.mean(found, axis=0))


def fastest(
    name: str, settings: dict[str, Setting], instances: list[Instance], value: float
) -> dict[str, Timing]:
    """The settings that reach the value. A short trial spares the time of those that are far behind."""
    for setting in settings.values():
        setting(instances[0].corner())()()
    trials = {label: measure(name, setting, instances[:3], 1) for label, setting in settings.items()}
    timings: dict[str, Timing] = {}
    for label in sorted(trials, key=lambda label: trials[label].alone):
        trial = trials[label]
        if any(
            2 * trials[done].alone < trial.alone and trials[done].whole < trial.whole * 1.2
            for done in timings
        ):
            continue
        timing = measure(name, settings[label], instances, 15)
        if timing.value > value * (1 + TIES):
            raise SystemExit(f"{name}: {label} reaches {timing.value}, and we only {value}")
        approximate = any(word in label.lower() for word in ("approximate", "stochastic", "lazier"))
        if timing.value >= value * (1 - (SAME_VALUE if approximate else TIES)):
            timings[label] = timing
    return timings


def compare(name: str, instances: list[Instance]) -> list[str]:
    value = np.mean([cs.select(OURS[name](x)(), x.picks).value for x in instances])
    our_setting(name, True)(instances[0])()()  # a large sparse matrix has a kernel of its own
    ours = fastest(
        name, {form: our_setting(name, form == "sparse") for form in forms(name)}, instances, value
    )
    peers = [fastest(name, dict(settings(name)), instances, value) for settings in (of_apricot, of_submodlib)]
    if not any(peers):
        raise SystemExit(f"{name}: no peer reaches our value, {value}")
    form = min(ours, key=lambda form: ours[form].alone)
    theirs = {
        f"{library} ({label})": timing
        for library, timings in zip(("apricot", "submodlib"), peers, strict=True)
        for label, timing in timings.items()
    }
    peer, alone = min(theirs, key=lambda label: theirs[label].alone), ours[form].alone
    whole = min(timing.whole for timing in theirs.values()) / min(timing.whole for timing in ours.values())
    return [name, f"{duration(alone)}, {form}", peer, f"{theirs[peer].alone / alone:.1f}×", f"{whole:.1f}×"]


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
    parser.add_argument("--only", choices=["duc", "large"], help="one of the two tables")
    parser.add_argument("--clusters", type=int, default=50, help="how many the first table takes")
    arguments = parser.parse_intermixed_args()
    compile_apricot_once()
    clusters = clusters_of(arguments.data, "duc2004")
    sets = {}
    if arguments.only != "large":
        small = [instance_of(cluster.documents, 5, 5000) for cluster in clusters[: arguments.clusters]]
        sets["DUC-2004, 5 picks a cluster"] = small
    if arguments.only != "duc":
        sets["5,000 sentences, 50 picks"] = [
            instance_of([d for c in clusters for d in c.documents], 50, 5000)
        ]
    for title, instances in sets.items():
        header = [title, "Greedy alone", "Fastest peer", "Over it", "With set-up"]
        print_table(header, (compare(name, instances) for name in arguments.objectives))


if __name__ == "__main__":
    main()
