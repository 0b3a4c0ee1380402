"""Steer a summary toward a query, and away from what the reader knows."""

from comprehensum.focus.known import without_known
from comprehensum.focus.query import toward_query
from comprehensum.inputs import Texts
from comprehensum_shared.task import Task


def focused(task: Task, query: str | None, known: Texts | None) -> Task:
    if known is not None:
        task = without_known(task, known)
    return task if query is None else toward_query(task, query)
