"""What the paths for large inputs cost in objective value, and whether they keep a minority's subject.

    python bench/approximation.py DATA

The input is 70,000 sentences made by seeded recombination of real ones, 5% of them on a planted subject.
"""

import argparse
import heapq
from pathlib import Path
from unittest.mock import patch

import numpy as np

import comprehensum as cs
from common import clusters_of, print_table, recombined
from comprehensum.strategies import coherent, submodular
from comprehensum_shared.copies import Copies
from comprehensum_shared.kernels.sparse import _multiply
from comprehensum_shared.task import Picks, Task


def exact_submodular(task: Task) -> Picks:
    """Lazy greedy over every candidate and every target, with each row of cosines made when it is needed."""
    equation = submodular.Equation(task)
    rows, everything = equation.vectors, np.arange(len(task.corpus), dtype=np.int32)
    weights = equation.weights.astype(np.float32)
    index, copies, costs = rows.transposed(), Copies(task.corpus, everything), task.budget.costs(everything)
    scale = costs**-submodular.COST_EXPONENT
    room, levels, left = (
        equation.caps.astype(np.float32),
        np.zeros(equation.clusters.max() + 1),
        task.budget.capacity,
    )
    heap = sorted(
        zip(-(equation.at(everything[:0])[1] * scale)[task.candidates], task.candidates, strict=True)
    )
    picks, barred, value = [], set(), 0.0
    while heap:
        _, item = heapq.heappop(heap)
        if costs[item] > left or item in barred:
            continue
        row, cluster = np.zeros((1, len(room)), np.float32), equation.clusters[item]
        _multiply(rows._replace(bounds=rows.bounds[item : item + 2]), index, 0, 1, row)
        covers = np.minimum(row[0], room, out=row[0])
        gain = float(covers @ weights) + equation.bias[item]
        gain += np.sqrt(levels[cluster] + equation.rewards[item]) - np.sqrt(levels[cluster])
        if heap and gain * scale[item] < -heap[0][0]:
            heapq.heappush(heap, (-gain * scale[item], item))
            continue
        room -= covers
        levels[cluster] += equation.rewards[item]
        left, value = left - costs[item], value + gain
        picks.append(int(item))
        barred.update(copies.of(item).tolist())
    return Picks([picks], value=value)


EXACT = {
    "submodular-ci": patch.object(submodular, "submodular_ci", exact_submodular),
    "coherent": patch.multiple(coherent, pool_size=lambda task: len(task.corpus), OPENINGS=0, DROPS=0),
}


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
        with EXACT[strategy]:
            exact = cs.summarize(documents, strategy, words=words)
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
            for name in EXACT
            for words in (100, 2000)
            for seed in range(arguments.seeds)
        ),
    )


if __name__ == "__main__":
    main()
