"""A batch from start to end."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from comprehensum.batch import journal
from comprehensum.batch.job import Job
from comprehensum.batch.workers import ThisProcess, WorkerLost, Workers, in_order, with_one_retry
from comprehensum.readers.datasets.clusters import cluster_lines
from comprehensum.readers.files import name_of
from comprehensum_shared.errors import ComprehensumError, InputError, OptionError

MOST_JOBS = 256


@dataclass(frozen=True, slots=True)
class BatchReport:
    """What the output holds."""

    clusters: int = 0
    failed: int = 0
    resumed: int = 0
    """How many of the clusters an earlier run had done."""
    first_error: str | None = None


def summarize_batch(
    clusters: str | os.PathLike[str],
    output: str | os.PathLike[str] | BinaryIO,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    resume: bool = False,
    overwrite: bool = False,
    progress: Callable[[BatchReport], None] | None = None,
    **options: Any,
) -> BatchReport:
    """Write a line of JSON for each cluster, in input order: its summary, or an error.

    `clusters` is a JSONL file or a DUC folder, and `options` are those of `summarize`. The work runs in
    `jobs` processes, or on the Dask cluster at `scheduler`. A file that holds earlier output needs
    `resume` or `overwrite`. `progress` is called with the report so far.
    """
    source = Path(clusters)
    target = Path(output) if isinstance(output, str | os.PathLike) else output
    if not 1 <= jobs <= MOST_JOBS:
        raise OptionError(f"jobs is {jobs}; it must be from 1 to {MOST_JOBS}")
    if scheduler is not None and jobs > 1:
        raise OptionError("give jobs or a scheduler, not both")
    if resume and overwrite:
        raise OptionError("give resume or overwrite, not both")
    if resume and not isinstance(target, Path):
        raise OptionError("resume needs the output file of the earlier run")
    journal.refuse_input_as_output(source, target)
    job, report = Job.of(options), BatchReport()

    def count(errors: Iterable[str | None], *, resumed: bool = False) -> None:
        nonlocal report
        for error in errors:
            tallies = report.clusters + 1, report.failed + bool(error), report.resumed + resumed
            report = BatchReport(*tallies, report.first_error or error)
            if progress:
                progress(report)

    # The output is opened last, so that a wrong call or a missing input leaves it as it was.
    lines = cluster_lines(source)
    if (first := next(lines, None)) is None:
        raise InputError(f"{name_of(source)}: no clusters; it is empty")
    lines = chain([first], lines)
    if scheduler is not None:
        job.check()  # here too, since it may be long before a worker joins
    with ExitStack() as stack:
        workers = stack.enter_context(closing(_workers(jobs, scheduler)))
        _check(workers, job)
        if isinstance(target, Path):
            target = stack.enter_context(journal.opened(target, resume=resume, overwrite=overwrite))
        if resume:
            count(journal.replay(target, job, lines), resumed=True)
        for results in in_order(workers, job, lines):
            target.write(b"".join(result.line for result in results))
            target.flush()
            count(result.error for result in results)
    return report


def _workers(jobs: int, scheduler: str | None) -> Workers:
    if scheduler is not None:
        from comprehensum.batch.scheduler import Scheduler

        return Scheduler(scheduler)
    if jobs > 1:
        from comprehensum.batch.processes import Processes

        return Processes(jobs)
    return ThisProcess()


def _check(workers: Workers, job: Job) -> None:
    try:
        with_one_retry(workers, job.check)
    except WorkerLost:
        raise ComprehensumError("the workers die before they can summarize one sentence") from None
