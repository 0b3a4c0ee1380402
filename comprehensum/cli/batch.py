"""`comp batch`."""

import logging
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

from comprehensum.cli.console import say
from comprehensum.cli.options import Clusters, Output, option, summary_options
from comprehensum.cli.progress import progress
from comprehensum_shared.errors import InputError


@summary_options
def batch(
    clusters: Clusters,
    *,
    options: dict[str, Any],
    output: Output = None,
    jobs: Annotated[int, option("N", "Processes on this machine.", "-j", "--jobs")] = 1,
    scheduler: Annotated[str | None, option("ADDRESS", "Run on this Dask cluster.")] = None,
    resume: Annotated[bool, option("", "Continue the output of an earlier run.", "--resume")] = False,
    overwrite: Annotated[bool, option("", "Replace the output of an earlier run.", "--overwrite")] = False,
) -> None:
    """Summarize each of many clusters, and write a line of JSON for each, in order."""
    from comprehensum.batch import summarize_batch
    from comprehensum.readers.files import name_of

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
