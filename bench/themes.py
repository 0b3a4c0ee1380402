"""Themes against people's labels, and on 100,000 rows, beside scikit-learn's k-means and NMF on tf-idf.

    python bench/themes.py DATA [--encoder NAME_OR_FOLDER] [--names TABLE ...]

DATA/feedback holds tables with the columns text and label. The first also gives the words of the large table.
`--names` measures only how well the names fit, on those tables and on any others.
"""

import argparse
import csv
import random
import re
import resource
import sys
import time
import warnings
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean, mean
from typing import Any

import Stemmer

import comprehensum as cs
from common import duration, print_table
from comprehensum_shared.text.english import NEGATIONS, STOP_WORDS

LARGE, SEEDS = 100_000, 3


def table(path: Path) -> tuple[list[str], list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row["text"] for row in rows], [row["label"] for row in rows]


def ours(texts: list[str], count: int | None, encoder: str | None = None) -> list[int]:
    """The rows of no theme are one more group, and a row in several themes has the largest."""
    labels = [-1] * len(texts)
    themes = cs.summarize(texts, "themes", encoder=encoder, **({"themes": count} if count else {}))
    for number, theme in reversed(list(enumerate(themes.subtopics))):
        for index in theme.document_indexes:
            labels[index] = number
    return labels


def tf_idf(texts: list[str]) -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2).fit_transform(texts)


def k_means(texts: list[str], count: int, seed: int = 0, starts: int = 1) -> Any:
    from sklearn.cluster import KMeans

    return KMeans(count, n_init=starts, random_state=seed).fit_predict(tf_idf(texts))


def nmf(texts: list[str], count: int, seed: int) -> Any:
    from sklearn.decomposition import NMF

    with warnings.catch_warnings(action="ignore"):
        return NMF(count, init="nndsvda", random_state=seed).fit_transform(tf_idf(texts)).argmax(axis=1)


def scores(path: Path, encoder: str | None) -> list[object]:
    from sklearn.metrics import normalized_mutual_info_score

    texts, labels = table(path)
    count, nmi = len(set(labels)), partial(normalized_mutual_info_score, labels)
    peers = [
        mean(nmi(peer(texts, count, seed)) for seed in range(SEEDS))
        for peer in (partial(k_means, starts=10), nmf)
    ]
    given, chosen = nmi(ours(texts, count, encoder)), ours(texts, None, encoder)
    figures = [f"{figure:.3f}" for figure in (*peers, given)]
    own = f"{nmi(chosen):.3f}", max(chosen) + 1, f"{chosen.count(-1) / len(texts):.0%}"
    return [path.stem, f"{len(texts):,}", count, *figures, f"{given / max(peers):.2f}×", *own]


def name_fit(path: Path) -> list[object]:
    """A row holds a phrase if it has all its words, by their English stems. A synonym counts as a miss."""
    rows, stemmer = cs.read(path), Stemmer.Stemmer("en")

    def stems(text: str) -> set[str]:
        words = re.findall(r"\w+", text.lower())
        return set(stemmer.stemWords([word for word in words if word not in STOP_WORDS - NEGATIONS]))

    found, said = cs.summarize(rows, "themes"), [stems(row.text) for row in rows]
    covered, rarest = [], []
    for theme in found.subtopics:
        own = [said[at] for at in theme.document_indexes]
        holds = [[phrase <= row for row in own] for phrase in map(stems, theme.terms)]
        covered.append(mean(map(any, zip(*holds, strict=True))))
        rarest.append(min(map(mean, holds)))
    sizes = [theme.size for theme in found.subtopics]
    shares = fmean(covered, sizes), min(covered), fmean(rarest, sizes), len(found.unthemed) / len(rows)
    return [path.stem, f"{len(rows):,}", len(sizes), *(f"{share:.0%}" for share in shares)]


def enlarged(path: Path) -> tuple[list[str], int]:
    """Each row is half of one row and half of another with its label, so that few are copies."""
    (texts, labels), chance, alike = table(path), random.Random(0), defaultdict(list)
    for text, label in zip(texts, labels, strict=True):
        alike[label].append(text.split())
    pairs = (chance.choices(alike[label], k=2) for label in chance.choices(labels, k=LARGE))
    return [" ".join(a[: (len(a) + 1) // 2] + b[len(b) // 2 :]) for a, b in pairs], len(alike)


def cost(method: Callable[[list[str], int], Any], path: Path) -> list[str]:
    """The best of five warm calls, in CPU time, and the process's peak of memory."""
    texts, count = enlarged(path)
    method(texts[:5000], count)
    times = []
    for _ in range(5):
        start = time.process_time()
        method(texts, count)
        times.append(time.process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return [duration(min(times)), f"{peak:,.0f} MB"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--encoder")
    parser.add_argument("--names", type=Path, nargs="*")
    options = parser.parse_args()
    paths = sorted((options.data / "feedback").glob("*.csv"))
    if options.names is not None:
        header = ["Table", "Rows", "Themes", "Name coverage", "Worst theme", "Rarest phrase", "No theme"]
        print_table(header, map(name_fit, paths + options.names))
        return
    timed = []
    # Each in a process of its own, and before this one grows: a child's peak starts at its parent's.
    for name, method in {} if options.encoder else {"`themes`": ours, "tf-idf and k-means": k_means}.items():
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            timed.append([name, *pool.submit(cost, method, paths[0]).result()])
    header = [
        "Table",
        "Rows",
        "Labels",
        "k-means",
        "NMF",
        "`themes`",
        "Ratio",
        "Own number",
        "Themes",
        "No theme",
    ]
    print_table(header, (scores(path, options.encoder) for path in paths))
    if timed:
        print_table([f"{LARGE:,} rows", "CPU time", "Peak memory"], timed)


if __name__ == "__main__":
    main()
