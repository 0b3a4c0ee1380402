"""Which sentences a survey may hold."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from comprehensum_shared.arrays import Doubles, pointers
from comprehensum_shared.discourse.model import Contexts
from comprehensum_shared.task import Task
from comprehensum_surveyor.self_reference import refers_to_own_paper


def attempts(task: Task, max_context: int | None = None) -> Iterator[tuple[Task, Contexts | None]]:
    """The task with fewer candidates, and their contexts. Each next is laxer, for when nothing fitted.

    With `max_context`, a candidate's MIDC is that short, and has nothing paper-internal in it either.
    """
    internal = refers_to_own_paper(task.corpus)
    if fits_whole(task) and (len(task.corpus.documents) == 1 or not internal.any()):
        yield task, None
    general = task.eligible & ~internal
    if max_context is not None:
        contexts = task.discourse.contexts(max_context)
        tainted = np.diff(pointers(internal[contexts.members].astype(np.int32))[contexts.bounds]) > 0
        if (valid := general & contexts.complete & ~tainted).any():
            yield replace(task, eligible=valid), contexts
    if general.any():
        yield replace(task, eligible=general), None
    yield task, None


def fits_whole(task: Task) -> bool:
    return task.focus is None and task.budget.holds_all(np.arange(len(task.corpus), dtype=np.int32))


def focused(task: Task, scores: Doubles) -> Doubles:
    return scores if task.focus is None else scores * task.focus
