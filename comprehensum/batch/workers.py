"""Where the work runs, and how its results come back in order when a worker may be lost."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Protocol, TypeVar

from comprehensum.batch.job import Job, Result
from comprehensum.readers.json_lines import Line

Value = TypeVar("Value")

# A chunk is enough work to hide the cost of sending it, and little enough to lose in a kill.
_CHUNK_LINES, _CHUNK_CHARS = 32, 400_000
_CHUNKS_A_WORKER = 4


class WorkerLost(Exception):
    """A worker died with the task in hand."""


class Workers(Protocol):
    def size(self) -> int:
        """How many tasks can run at once."""

    def submit(self, task: Callable[[], Value]) -> Callable[[], Value]:
        """Start a task. What is returned waits for its value, and may raise WorkerLost."""

    def close(self) -> None:
        """Drop all work that is not done."""


class ThisProcess:
    def size(self) -> int:
        return 1

    def submit(self, task: Callable[[], Value]) -> Callable[[], Value]:
        return task

    def close(self) -> None:
        pass


def in_order(workers: Workers, job: Job, lines: Iterable[Line]) -> Iterator[list[Result]]:
    """The lines' results, a chunk at a time. Only a few chunks for each worker are ever held."""
    chunks = _chunks(lines)
    running: deque[tuple[list[Line], Callable[[], list[Result]]]] = deque()
    while True:
        for chunk in islice(chunks, max(_CHUNKS_A_WORKER * workers.size() - len(running), 0)):
            running.append((chunk, workers.submit(partial(job.run, chunk))))
        if not running:
            return
        chunk, wait = running.popleft()
        try:
            results = wait()
        except WorkerLost:
            results = [_alone(workers, job, line) for line in chunk]
        yield results


def with_one_retry(workers: Workers, task: Callable[[], Value]) -> Value:
    """A task's value. One death may be chance, so it takes a second to raise WorkerLost."""
    try:
        return workers.submit(task)()
    except WorkerLost:
        return workers.submit(task)()


def _alone(workers: Workers, job: Job, line: Line) -> Result:
    try:
        return with_one_retry(workers, partial(job.run, [line]))[0]
    except WorkerLost:
        return job.failure(line, "every worker that took this cluster died, perhaps for lack of memory")


def _chunks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    chunk, size = [], 0
    for line in lines:
        chunk.append(line)
        size += len(line.text)
        if len(chunk) == _CHUNK_LINES or size >= _CHUNK_CHARS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
