"""`comp evaluate`."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from comprehensum.cli.console import say
from comprehensum.cli.options import Clusters, argument, option
from comprehensum.cli.progress import progress
from comprehensum_shared.errors import InputError, OptionError, located

_SUMMARIES_HELP = 'The output of `comp batch`, or JSONL of {"system", "id", "summary"}.'


def evaluate(
    clusters: Clusters,
    summaries: Annotated[list[Path], argument("SUMMARIES...", _SUMMARIES_HELP)],
    words: Annotated[int | None, option("N", "Cut summaries and references here.")] = None,
    bytes: Annotated[int | None, option("N", "Cut them at bytes of UTF-8.")] = None,
    chars: Annotated[int | None, option("N", "Cut them at characters.")] = None,
    against: Annotated[str | None, option("SYSTEM", "Add paired differences from this system.")] = None,
    format: Annotated[Literal["text", "json"], typer.Option(case_sensitive=False)] = "text",
) -> None:
    """Score summaries against their clusters' references with ROUGE-1, -2 and -L."""
    from comprehensum import evaluation
    from comprehensum.evaluation import report
    from comprehensum.evaluation.words import Cut
    from comprehensum.readers.datasets.clusters import read_clusters
    from comprehensum.readers.files import name_of

    cut = Cut(words, bytes, chars)
    with progress("Scoring systems") as advance:
        references = [replace(cluster, documents=(), known=()) for cluster in read_clusters(clusters)]
        systems = evaluation.read_summaries(*summaries)
        if against is not None and against not in systems:
            raise OptionError(f"no system is named {against!r}; choose from {', '.join(systems)}")
        scored = {}
        for name, texts in systems.items():
            with located(f"scoring {name} on {name_of(clusters)}"):
                if clusters.is_dir():
                    texts = _by_folder(texts, [cluster.id for cluster in references])
                scored[name] = evaluation.evaluate(references, texts, **asdict(cut))
            advance(len(scored), len(systems))
    for name, result in scored.items():
        if result.missing:
            count = f"{len(result.missing):,} of {len(references):,} clusters"
            say(f"{name} has no summary of {count}, such as {result.missing[0]}. They score 0.")
    if format == "json":
        print(json.dumps(report.as_data(scored, cut, against), indent=2))
    else:
        print(report.as_table(scored, cut, against))


def _by_folder(texts: dict[str, str | None], folders: list[str]) -> dict[str, str | None]:
    """Published summaries call the cluster in NIST's folder d30001t "D30001"."""
    from comprehensum.readers.datasets.duc import topic_of

    folder_of = {topic_of(folder): folder for folder in folders}
    renamed = {folder_of.get(topic_of(id), id): text for id, text in texts.items()}
    if len(renamed) < len(texts):
        raise InputError("two summaries are of one cluster, under two spellings of its id")
    return renamed
