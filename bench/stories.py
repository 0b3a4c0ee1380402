"""How often a summary of a developing story gives the latest figure, and how often an outdated one.

python bench/stories.py DATA

DATA holds stories.jsonl: dated clusters, each with the `latest` and the `stale` phrases of one figure. A
summary is stale when one of its sentences has a stale phrase and no latest one. DATA also holds the clusters
that marks/outdated.jsonl names: it lists the sentences that a later source makes untrue, figures or not.
"""

import argparse
import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import comprehensum as cs
from common import clusters_of, print_table
from comprehensum.readers.datasets.marks import checksum
from comprehensum.training.asking import phrase_form

STRATEGIES, WORDS = ("coherent", "hmm-midc", "submodular-ci", "lexrank", "lead"), 100


def holds(sentence: str, phrases: Iterable[str]) -> bool:
    return any(phrase_form(phrase) in phrase_form(sentence) for phrase in phrases)


def share(flags: Sequence[bool]) -> str:
    return f"{sum(flags) / len(flags):.0%} ({sum(flags)} of {len(flags)})"


def row(strategy: str, stories: Sequence[tuple[list[cs.Document], list[str], list[str]]]) -> list[str]:
    fresh, outdated = [], []
    for documents, latest, stale in stories:
        sentences = [each.text for each in cs.summarize(documents, strategy, words=WORDS).sentences]
        fresh.append(any(holds(each, latest) for each in sentences))
        outdated.append(any(holds(each, stale) and not holds(each, latest) for each in sentences))
    return [f"`{strategy}`", share(fresh), share(outdated)]


def untrue(strategy: str, marked: Sequence[tuple[cs.Cluster, set[int]]]) -> str:
    summaries = ((cs.summarize(each.documents, strategy, words=WORDS), marks) for each, marks in marked)
    return share([checksum(each.text) in marks for summary, marks in summaries for each in summary.sentences])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    with (data / "stories.jsonl").open(encoding="utf-8") as lines:
        labels = [json.loads(line) for line in lines if line.strip()]
    stories = [
        (list(cluster.documents), label["latest"], label["stale"])
        for cluster, label in zip(clusters_of(data, "stories"), labels, strict=True)
    ]
    lines = (Path(__file__).with_name("marks") / "outdated.jsonl").read_text("utf-8").splitlines()
    marks = {(each["set"], each["id"]): set(each["untrue"]) for each in map(json.loads, lines)}
    clusters = {
        (name, each.id): each for name in {name for name, _ in marks} for each in clusters_of(data, name)
    }
    marked = [(clusters[key], marks[key]) for key in marks]
    print_table(
        ["Strategy", "Latest figure", "Stale figure", "Sentences made untrue"],
        ([*row(each, stories), untrue(each, marked)] for each in STRATEGIES),
    )


if __name__ == "__main__":
    main()
