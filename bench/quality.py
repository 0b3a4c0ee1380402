"""Summary quality beside the published systems.

    python bench/quality.py DATA [news] [ablation] [queries] [genres] [update] [tuning]

DATA holds duc2004, duc2006 and the other sets, each as NAME.jsonl or as a folder in NIST's layout. `tuning`
cross-validates `coherent` on the sets that it is fitted to; choose settings by that part alone.
"""

import argparse
import itertools
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import mean
from typing import Any

import comprehensum as cs
from common import clusters_of, print_table, tuned
from comprehensum.evaluation import Estimate
from comprehensum.evaluation.dangling import dangling_rate, read_labelled
from comprehensum.evaluation.words import stems
from comprehensum.strategies.coherent.model import MODEL
from comprehensum.training import concepts as training

OURS = ("coherent", "submodular-ci", "submodular", "lexrank", "lead")
VERBATIM = "coherent --verbatim"
TUNING_BUDGETS = {
    **{name: {"words": 100} for name in ("duc2001", "duc2003", "tac2009", "tac2010")},
    "duc2007": {"words": 250},
    "acl-related-work": {"chars": 2000},
    "gum-train": {"words": 100},
    "qmsum-val": {"words": 70},
}


def run(clusters: Sequence[cs.Cluster], ask: bool = False, **options: Any) -> dict[str, cs.Summary]:
    summaries = {}
    for cluster in clusters:
        with suppress(cs.InputError):  # it scores 0
            summaries[cluster.id] = cs.summarize(
                cluster.documents, query=cluster.query if ask else None, **options
            )
    return summaries


def scored(clusters: Sequence[cs.Cluster], summaries: dict[str, Any], **cut: int) -> cs.Evaluation:
    return cs.evaluate(clusters, summaries, rouge_l=False, **cut)


def rouge(found: cs.Evaluation) -> list[str]:
    return [f"{100 * metric.recall.mean:.2f}" for metric in (found.rouge1, found.rouge2)]


def interval(estimate: Estimate) -> str:
    return f"{100 * estimate.mean:+.2f} ({100 * estimate.low:+.2f} to {100 * estimate.high:+.2f})"


def index(summaries: dict[str, cs.Summary]) -> str:
    return f"{mean(summary.comprehensibility for summary in summaries.values()):.3f}"


def dangling(data: Path, **options: Any) -> str:
    labelled = list(read_labelled(data / "gum-dev.jsonl"))
    return f"{dangling_rate(labelled, [cs.summarize(item.document, **options) for item in labelled]):.1%}"


def news(data: Path) -> None:
    clusters, rows = clusters_of(data, "duc2004"), []
    published = cs.read_summaries(data / "duc2004-systems.jsonl")
    found = {name: scored(clusters, summaries, words=100) for name, summaries in published.items()}
    for name in (*OURS, VERBATIM):
        options = {"verbatim": True} if name == VERBATIM else {"strategy": name}
        summaries = run(clusters, words=100, **options)
        found[name] = scored(clusters, summaries, words=100)
        short = rouge(scored(clusters, run(clusters, bytes=665, **options), bytes=665))[0]
        rows.append([f"`{name}`", *rouge(found[name]), short, index(summaries), dangling(data, **options)])
    rows += [[name, *rouge(found[name]), "", "", ""] for name in published]
    header = [
        "DUC-2004, 100 words",
        "ROUGE-1",
        "ROUGE-2",
        "ROUGE-1 at 665 bytes",
        "Index",
        "Dangling on gum-dev",
    ]
    print_table(header, sorted(rows, key=lambda row: -float(row[1])))
    print_table(
        [f"`{VERBATIM}` minus", "ROUGE-1", "ROUGE-2"],
        (
            [
                name,
                *(interval(found[VERBATIM].minus(found[name], metric)) for metric in ("rouge1", "rouge2")),
            ]
            for name in ("DPP", "ICSISumm", "submodular-ci")
        ),
    )


def ablation(data: Path) -> None:
    parts: dict[str, dict[str, Any]] = {
        "nothing": {},
        "learned weights (counts instead)": {
            "chances": lambda found, _: found.mentions / (found.mentions + 20)
        },
        "edits": {"verbatim": True},
        "the latest figure's worth": {"latest": 0},
        "caution": {"caution": 0},
        "nothing, at `caution` 4": {"caution": 4},
    }
    clusters, labelled = clusters_of(data, "duc2004"), list(read_labelled(data / "gum-dev.jsonl"))

    def row(name: str) -> list[str]:
        summaries = {each.id: tuned(each.documents, "coherent", 100, **parts[name]) for each in clusters}
        rate = dangling_rate(
            labelled, [tuned([each.document], "coherent", 100, **parts[name]) for each in labelled]
        )
        return [name, *rouge(scored(clusters, summaries, words=100)), index(summaries), f"{rate:.1%}"]

    print_table(["`coherent` without", "ROUGE-1", "ROUGE-2", "Index", "Dangling on gum-dev"], map(row, parts))


def queries(data: Path) -> None:
    rows = []
    for name, words in (("duc2006", 250), ("qmsum-val", 70)):
        clusters = clusters_of(data, name)
        for strategy in ("coherent", "submodular-ci"):
            both = (run(clusters, ask, strategy=strategy, words=words) for ask in (True, False))
            cells = (" / ".join(rouge(scored(clusters, summaries, words=words))) for summaries in both)
            rows.append([f"{name}, {words} words", f"`{strategy}`", *cells])
    print_table(["ROUGE-1 / ROUGE-2", "Strategy", "With the query", "Without"], rows)


def genres(data: Path) -> None:
    sets = [
        (training.read_referenced(data / "gum-dev.jsonl"), {"words": 100}),
        (clusters_of(data, "acl-topics"), {"chars": 2000}),
    ]
    print_table(
        ["ROUGE-1 / ROUGE-2", "gum-dev, 100 words", "acl-topics, 2,000 characters"],
        (
            [
                f"`{name}`",
                *(" / ".join(rouge(scored(c, run(c, strategy=name, **cut), **cut))) for c, cut in sets),
            ]
            for name in OURS
        ),
    )


def update(data: Path) -> None:
    def overlap(cluster: cs.Cluster, strategy: str, whole: bool, tell: bool) -> float:
        half = len(cluster.documents) // 2
        known, documents = cluster.documents[:half], cluster.documents[0 if whole else half :]
        seen = {pair for document in known for pair in itertools.pairwise(stems(document.text))}
        text = cs.summarize(documents, strategy, known=known if tell else None).text
        return mean(pair in seen for pair in itertools.pairwise(stems(text)))

    clusters = clusters_of(data, "duc2004")
    print_table(
        ["Bigrams shared with the known half", "Input", "Without `--known`", "With"],
        (
            [f"`{name}`", "whole cluster" if whole else "other half"]
            + [
                f"{mean(overlap(cluster, name, whole, tell) for cluster in clusters):.1%}"
                for tell in (False, True)
            ]
            for name in ("coherent", "submodular-ci")
            for whole in (True, False)
        ),
    )


def tuning(data: Path) -> None:
    sets = {name: training.read_referenced(data / f"{name}.jsonl") for name in TUNING_BUDGETS}
    examples = [example for clusters in sets.values() for example in training.examples_of(clusters)]
    summaries: dict[str, dict[str, cs.Summary]] = {name: {} for name in sets}
    for fold in range(training.FOLDS):
        with tempfile.TemporaryDirectory() as folder:
            MODEL.save(Path(folder), training.fit([example for example in examples if example.fold != fold]))
            for name, clusters in sets.items():
                held_out = [c for n, c in enumerate(clusters) if training.fold_of(n, len(clusters)) == fold]
                summaries[name] |= run(held_out, ask=True, models=folder, **TUNING_BUDGETS[name])
    print_table(
        ["`coherent`, cross-validated", "ROUGE-1", "ROUGE-2", "Index"],
        (
            [name, *rouge(scored(sets[name], summaries[name], **cut)), index(summaries[name])]
            for name, cut in TUNING_BUDGETS.items()
        ),
    )


PARTS: dict[str, Callable[[Path], None]] = {
    part.__name__: part for part in (news, ablation, queries, genres, update, tuning)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=list(PARTS)[:-1])
    arguments = parser.parse_args()
    for part in arguments.parts:
        PARTS[part](arguments.data)
