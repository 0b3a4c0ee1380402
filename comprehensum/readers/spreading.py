"""Read a folder's slow files on all cores, with the outcomes and the order of reading them one by one."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from threading import Event, Thread
from typing import TypeVar

from comprehensum.readers.files import File
from comprehensum.readers.formats import name_of_reader, pdf, reader
from comprehensum.readers.source import Source
from comprehensum.readers.workers import Worker, WorkerEndedError
from comprehensum_shared.kernels.threads import cores
from comprehensum_shared.text.document import Document

Result = TypeVar("Result")

_SLOW = {"pdf", "web", "word", "markdown"}
"""Other formats are read in about the time that it takes to send their documents back."""
_BYTES_A_FILE = 5_000
"""Any file costs about as much as this many more of its bytes."""
_BYTES_A_CORE = 500_000
"""Less is read before a worker has started."""


def parse(format: str, source: Source, worker: Worker) -> list[Document]:
    """As `reader(format)(source)`, by this worker."""
    if format == "pdf":
        return pdf.read(source, worker)
    try:
        documents: list[Document] = worker.read(name_of_reader(format), source)
    except WorkerEndedError:
        if worker.closed:
            raise
        return reader(format)(source)
    return documents


@contextmanager
def spread(
    read: Callable[[File, str | None, Worker | None], Result], files: list[File], formats: list[str | None]
) -> Iterator[Iterator[Callable[[], Result]]]:
    """For each file in turn, a function that returns or raises what `read` does. No new worker outlives it.

    A worker takes files only once it has started, and the caller reads until then, so none is waited for.
    """
    slow = {
        number: file.size + _BYTES_A_FILE
        for number, (file, format) in enumerate(zip(files, formats, strict=True))
        if format in _SLOW and file.size
    }
    count = min(cores(), len(slow), sum(slow.values()) // _BYTES_A_CORE)
    futures: dict[int, Future[Result]] = {number: Future() for number in slow if count > 1}
    pending, started = deque(futures.items()), Event()
    # The caller counts as a core if it mostly waits for the standing worker. Were it to go on parsing,
    # it would hold the interpreter's lock against the threads that feed the others.
    is_pdf = 2 * sum(size for number, size in slow.items() if formats[number] == "pdf") > sum(slow.values())

    def read_next(worker: Worker | None) -> bool:
        try:
            number, future = pending.popleft()
        except IndexError:
            return False
        try:
            future.set_result(read(files[number], formats[number], worker))
        except Exception as error:
            future.set_exception(error)
        return True

    def feed(worker: Worker) -> None:
        with suppress(WorkerEndedError, OSError):  # The caller reads on without it.
            worker.prepare(pdf.READER if is_pdf else name_of_reader(formats[next(iter(slow))] or ""))
            started.set()
            while read_next(worker):
                pass

    def outcome(number: int) -> Result:
        if (future := futures.pop(number, None)) is None:
            return read(files[number], formats[number], None)
        while not future.done() and (is_pdf or not started.is_set()) and read_next(None):
            pass
        return future.result()

    with ExitStack() as endings:
        for _ in range(count - is_pdf if futures else 0):
            thread = Thread(target=feed, args=[worker := Worker()], daemon=True)
            thread.start()
            endings.callback(thread.join)
            endings.callback(worker.close)
        endings.callback(pending.clear)
        yield (partial(outcome, number) for number in range(len(files)))
