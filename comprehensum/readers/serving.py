"""A worker's life. It answers each file with what was read or the cause of a refusal, or exits."""

import gc
import os
import pickle
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from functools import cache
from pkgutil import resolve_name
from typing import IO, Any, NamedTuple

from comprehensum.readers.limits import Allowance
from comprehensum.readers.source import Source, faults_refused
from comprehensum_shared.errors import InputError

OUT_OF_TIME = 75
"""The worker's exit code. When it runs out of memory it has no say in the code."""
_LOOK_EVERY = 0.05
_LEAST_SECONDS_FOR_A_PACE = 2


class Request(NamedTuple):
    reader: str
    """A function of a Source, as "module:name", so that only the worker imports its libraries."""
    source: Source | None
    """None has it imported, and no more."""
    allowance: Allowance | None
    """With one, the reader is also given a function to call with the pages done and their total."""


Answer = tuple[Any, list[str], Counter[str]] | str
"""What was read, with its source's omissions and what was left out, or the cause of a refusal."""


class _Watch(threading.Thread):
    """Ends the process when a file takes more than its allowance."""

    def __init__(self, allowance: Allowance) -> None:
        super().__init__(daemon=True)
        self._allowance, self._began = allowance, time.process_time()
        self.finished = threading.Event()

    def run(self) -> None:
        while not self.finished.wait(_LOOK_EVERY):
            import psutil  # type: ignore[import-untyped,unused-ignore]

            if psutil.Process().memory_info().rss > self._allowance.memory:
                os._exit(1)
            if time.process_time() - self._began > self._allowance.seconds:
                os._exit(OUT_OF_TIME)

    def check_pace(self, done: int, pages: int) -> None:
        """There is no use in waiting for a file whose pages are far too slow."""
        spent = time.process_time() - self._began
        if (
            done >= 3
            and spent > _LEAST_SECONDS_FOR_A_PACE
            and spent * pages / done > 3 * self._allowance.seconds
        ):
            os._exit(OUT_OF_TIME)


@cache
def _imported(reader: str) -> Any:
    function = resolve_name(reader)
    gc.freeze()
    return function


def _read(request: Request) -> Answer:
    reader, source = _imported(request.reader), request.source
    if source is None:
        return ""
    if request.allowance is None:
        return reader(source), source.omissions, source.left_out
    watch = _Watch(request.allowance)
    watch.start()
    try:
        return reader(source, watch.check_pace), source.omissions, source.left_out
    finally:
        watch.finished.set()


def _answer(request: Request) -> Answer:
    try:
        with faults_refused():
            return _read(request)
    except InputError as error:
        if isinstance(error.__cause__, MemoryError):
            os._exit(1)
        return str(error)


def claim_output() -> IO[bytes]:
    """The pipe to the parent. From now on, whatever is printed goes to standard error, and not into it."""
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return pipe


def send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def serve() -> None:
    """Until the parent is gone."""
    answers = claim_output()
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    gc.disable()  # It would go through every line again and again. Once a file is enough.
    with suppress(EOFError):
        while True:
            send(_answer(pickle.load(sys.stdin.buffer)), answers)
            gc.collect()
