"""Which sentences a survey may hold."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags
from comprehensum_shared.discourse.model import Contexts
from comprehensum_shared.task import Task


def attempts(
    task: Task, internal: Flags, max_context: int | None = None
) -> Iterator[tuple[Task, Contexts | None]]:
    """The task with fewer candidates, and their contexts. Each next one is laxer, for when nothing fitted.

    With `max_context`, a valid MIDC is that short, and has no paper-internal sentence in it.
    """
    general = task.eligible & ~internal
    if max_context is not None:
        contexts = task.discourse.contexts(max_context)
        valid = general & contexts.complete & (sum_over(contexts, internal.astype(np.float64)) == 0)
        if valid.any():
            yield replace(task, eligible=valid), contexts
    if general.any():
        yield replace(task, eligible=general), None
    yield task, None


def comes_back_whole(task: Task, internal: Flags) -> bool:
    """Whether the budget holds the input. A survey of several papers still leaves out their "we"."""
    corpus = task.corpus
    if task.focus is not None or (len(corpus.documents) > 1 and internal.any()):
        return False
    return task.budget.holds_all(np.arange(len(corpus), dtype=np.int32))


def focused(task: Task, scores: Doubles) -> Doubles:
    return scores if task.focus is None else scores * task.focus


def sum_over(contexts: Contexts, values: Doubles) -> Doubles:
    """For each sentence, the total over its context."""
    return np.diff(np.concatenate([[0], np.cumsum(values[contexts.members])])[contexts.bounds])
