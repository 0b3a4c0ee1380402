"""`comp batch`."""

import logging
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from comprehensum.cli.console import say
from comprehensum.cli.options import summary_options
from comprehensum.cli.progress import progress
from comprehensum_shared.errors import InputError

Clusters = Annotated[
    Path,
    typer.Argument(
        metavar="CLUSTERS",
        readable=False,
        help="JSONL with a cluster a line, - for standard input, or a DUC folder.",
    ),
]


@summary_options
def batch(
    clusters: Clusters,
    *,
    options: dict[str, Any],
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", readable=False, help="Write here.")
    ] = None,
    jobs: Annotated[int, typer.Option("-j", "--jobs", metavar="N", help="Processes on this machine.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Continue the output of an earlier run.")] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the output of an earlier run.")
    ] = False,
) -> None:
    """Summarize each of many clusters, and write a line of JSON for each, in order."""
    from comprehensum.batch import summarize_batch
    from comprehensum.readers.records import name_of

    logging.getLogger("distributed.client").disabled = True  # Its failures become our one line.
    target = sys.stdout.buffer if output is None or str(output) == "-" else output
    # Lines that scroll past are their own progress, and a bar would be drawn through them.
    shown = isinstance(target, Path) or not sys.stdout.isatty()
    with progress("Summarizing clusters") if shown else nullcontext(lambda done: None) as advance:
        report = summarize_batch(
            clusters,
            target,
            jobs=jobs,
            scheduler=scheduler,
            resume=resume,
            overwrite=overwrite,
            progress=lambda so_far: advance(so_far.clusters),
            **options,
        )
    if report.resumed:
        say(f"Kept {report.resumed:,} earlier lines, and added {report.clusters - report.resumed:,}.")
    if report.failed:
        raise InputError(
            f"{name_of(clusters)}, {report.first_error} "
            f'({report.failed:,} of {report.clusters:,} clusters failed; see "error" in the output)'
        )
