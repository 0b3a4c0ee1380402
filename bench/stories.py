"""How often a summary of a developing story gives the latest figure, and how often an outdated one.

python bench/stories.py DATA

DATA holds stories.jsonl: dated clusters, each with the `latest` and the `stale` phrases of one figure. A
summary is stale when one of its sentences has a stale phrase and no latest one.
"""

import argparse
import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import comprehensum as cs
from common import clusters_of, print_table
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
    print_table(["Strategy", "Latest figure", "Stale figure"], (row(each, stories) for each in STRATEGIES))


if __name__ == "__main__":
    main()
