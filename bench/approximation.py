"""What the paths for large inputs cost in objective value, and whether they keep a minority's subject.

    python bench/approximation.py DATA

The input is 70,000 sentences made by seeded recombination of real ones, 5% of them on a planted subject.
"""

import argparse
import heapq
from pathlib import Path

import numpy as np

import comprehensum as cs
from common import clusters_of, print_table, recombined, tuned
from comprehensum.describe import describe_summary
from comprehensum.inputs import as_task
from comprehensum.options import Length
from comprehensum.strategies.scaling import ScaledEquation, Tuning
from comprehensum_shared.kernels.greedy import BARRED, mark_repeats
from comprehensum_shared.kernels.sparse import _multiply
from comprehensum_shared.optimize.candidates import Candidates, choose, first_that_fits
from comprehensum_shared.optimize.copies import index_copies
from comprehensum_shared.optimize.task import Picks


def exact_submodular(candidates: Candidates) -> Picks:
    """Lazy greedy over every candidate and every target, with each row of cosines made when it is needed."""
    task, equation = candidates.task, ScaledEquation(candidates, Tuning())
    rows, everything = equation.space.vectors, task.corpus.numbers
    weights, room = equation.weights.astype(np.float32), equation.caps.astype(np.float32)
    index, copies = rows.transposed(), index_copies(task.corpus, everything)
    costs, left = task.budget.surface.costs(everything), task.budget.capacity
    scale, levels = costs**-Tuning.cost_exponent, np.zeros(equation.clusters.max() + 1)
    heap = sorted(
        zip(-(equation.at(everything[:0])[1] * scale)[candidates.listed], candidates.listed, strict=True)
    )
    picks, status, shares, value = [], np.ones(len(costs), np.uint8), np.ones(len(costs)), 0.0
    while heap:
        _, item = heapq.heappop(heap)
        if costs[item] > left or status[item] == BARRED:
            continue
        row, cluster = np.zeros((1, len(room)), np.float32), equation.clusters[item]
        _multiply(rows._replace(bounds=rows.bounds[item : item + 2]), index, 0, 1, row)
        covers = np.minimum(row[0], room, out=row[0])
        gain = float(covers @ weights) + Tuning.independence * float(equation.alone[item])
        gain += Tuning.diversity * (
            np.sqrt(levels[cluster] + equation.rewards[item]) - np.sqrt(levels[cluster])
        )
        gain *= shares[item]
        if heap and gain * scale[item] < -heap[0][0]:
            heapq.heappush(heap, (-gain * scale[item], item))
            continue
        room -= covers
        levels[cluster] += equation.rewards[item]
        left, value = left - costs[item], value + gain
        picks.append(int(item))
        mark_repeats(copies, int(item), status, shares)
    return Picks([picks], value=value)


def exact_summary(documents: list[cs.Document], strategy: str, words: int) -> cs.Summary:
    if strategy == "coherent":
        return tuned(documents, strategy, words, pool=10**9, openings=0, drops=0)
    task = as_task(documents, Length(words, "words"))
    return describe_summary(
        strategy, task, choose(task, lambda task: first_that_fits(task, exact_submodular))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    news = [document for cluster in clusters_of(arguments.data, "duc2007") for document in cluster.documents]
    subjects = clusters_of(arguments.data, "duc2003")

    def compare(strategy: str, words: int, seed: int) -> list[object]:
        planted = [
            cs.Document("planted", made.text) for made in recombined(subjects[seed].documents, 3_500, seed)
        ]
        documents = recombined(news, 66_500, seed) + planted
        fast = cs.summarize(documents, strategy, words=words)
        exact = exact_summary(documents, strategy, words)
        if fast.upper_bound < exact.value:
            raise SystemExit(f"the bound {fast.upper_bound} is below a value that was reached, {exact.value}")
        kept = [
            sum(sentence.document == "planted" for sentence in summary.sentences) for summary in (fast, exact)
        ]
        return [strategy, words, seed, fast.path, f"{fast.value / exact.value:.1%}", f"{kept[0]} ({kept[1]})"]

    print_table(
        ["Strategy", "Words", "Seed", "Path", "Of exact greedy's value", "Planted sentences (exact)"],
        (
            compare(name, words, seed)
            for name in ("submodular-ci", "coherent")
            for words in (100, 2000)
            for seed in range(arguments.seeds)
        ),
    )


if __name__ == "__main__":
    main()
