"""Quality away from the newswire: key points of long documents, and ROUGE on other kinds of text.

    python bench/genres.py DATA FILES [points] [rouge] [held_out]

DATA holds long-documents.jsonl, whose `file`s are in FILES, and the cluster files. `held_out` scores the sets
that nothing is tuned on: choose no setting by it.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

import comprehensum as cs
from common import clusters_of, print_table
from quality import run, scored
from stories import holds, share

STRATEGIES = ("coherent", "lead", "lexrank", "submodular")
WORDS = 300


def points(data: Path, files: Path) -> None:
    with (data / "long-documents.jsonl").open(encoding="utf-8") as lines:
        labels = [label for label in map(json.loads, lines) if label["points"]]
    read = [cs.read(files / label["file"])[0] for label in labels]
    forms = (
        read,
        [replace(each, headings=()) for each in read],
        [replace(each, headings=(), pages=(), text=" ".join(each.text.split())) for each in read],
    )

    def found(strategy: str, documents: Sequence[cs.Document]) -> str:
        flags = []
        for document, label in zip(documents, labels, strict=True):
            sentences = cs.summarize(document, strategy, words=WORDS).sentences
            flags += [any(holds(each.text, p["evidence"]) for each in sentences) for p in label["points"]]
        return share(flags)

    print_table(
        [f"Key points in {WORDS} words", "As read", "Headings unmarked", "As one line"],
        ([f"`{name}`", *(found(name, form) for form in forms)] for name in STRATEGIES),
    )


def rouge_f(data: Path, names: Sequence[str]) -> None:
    """Each cluster's budget is the mean length of its references."""
    sets = [clusters_of(data, name) for name in names]

    def cell(strategy: str, clusters: Sequence[cs.Cluster]) -> str:
        summaries: dict[str, cs.Summary] = {}
        for cluster in clusters:
            words = round(mean(len(reference.split()) for reference in cluster.references))
            summaries |= run([cluster], strategy=strategy, words=words)
        found = scored(clusters, summaries)
        return " / ".join(f"{100 * metric.f.mean:.2f}" for metric in (found.rouge1, found.rouge2))

    rows = ([f"`{name}`", *(cell(name, clusters) for clusters in sets)] for name in STRATEGIES)
    print_table(["ROUGE-1 / ROUGE-2 F", *names], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("files", type=Path)
    parser.add_argument("parts", nargs="*", default=["points", "rouge"])
    arguments = parser.parse_args()
    if "points" in arguments.parts:
        points(arguments.data, arguments.files)
    if "rouge" in arguments.parts:
        rouge_f(arguments.data, ("ectsum", "squality", "space"))
    if "held_out" in arguments.parts:
        rouge_f(arguments.data, ("multinews", "govreport"))
