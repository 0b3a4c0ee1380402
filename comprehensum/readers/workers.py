"""Other processes that read files: to use more cores, and so that a file which asks too much ends only one.

Each is a new interpreter at the end of its own pipes. It imports nothing of the caller's script, and the
caller's death reaches it as the end of its input.
"""

import atexit
import os
import pickle
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from comprehensum.readers import serving
from comprehensum.readers.limits import MB, Allowance
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError

_SETTINGS = {
    # Or else glibc hands memory back after each page, and taking it again is slow.
    "MALLOC_TOP_PAD_": str(32 * MB),
    "OPENBLAS_NUM_THREADS": "1",
}

PIPE_FAULTS = (EOFError, OSError, pickle.UnpicklingError)


def start_serving(module: str, variables: Mapping[str, str], **options: Any) -> Popen[bytes]:
    """A new interpreter that finds modules where this one does, and runs the module's `serve`."""
    command = [sys.executable, "-P", "-c", f"from {module} import serve; serve()"]
    environment = {**variables, "PYTHONPATH": os.pathsep.join(sys.path)}
    return Popen(command, stdin=PIPE, stdout=PIPE, env=environment, **options)


def end_process(process: Popen[bytes]) -> None:
    """Kill it, close its pipes and wait for it."""
    with suppress(OSError), process:
        process.kill()


class WorkerEndedError(Exception):
    def __init__(self, code: int | None = None) -> None:
        self.out_of_time = code == serving.OUT_OF_TIME


class Worker:
    """Its process starts when it is first needed, and again after a file has ended it."""

    def __init__(self) -> None:
        self._asking, self._starting = threading.Lock(), threading.Lock()
        self._process: Popen[bytes] | None = None
        self.closed = False

    def prepare(self, reader: str) -> None:
        self._ask(serving.Request(reader, None, None))

    def read(self, reader: str, source: Source, allowance: Allowance | None = None) -> Any:
        """What the function that `reader` names returns for the source."""
        answer = self._ask(serving.Request(reader, source, allowance))
        if isinstance(answer, str):
            raise InputError(answer)
        result, source.omissions, source.left_out = answer
        return result

    def close(self) -> None:
        """At once, and from any thread."""
        with self._starting:
            self.closed = True
            if process := self._process:
                process.kill()
        with self._asking:
            self._stop()

    def _ask(self, request: serving.Request) -> serving.Answer:
        with self._asking:
            process = self._running()
            assert process.stdin and process.stdout
            try:
                serving.send(request, process.stdin)
                answer: serving.Answer = pickle.load(process.stdout)
            except PIPE_FAULTS:
                raise WorkerEndedError(process.wait()) from None
            except BaseException:
                self._stop()  # Its answer would be taken for the next file's.
                raise
            return answer

    def _running(self) -> Popen[bytes]:
        with self._starting:
            if self.closed:
                raise WorkerEndedError
            if not self._process or self._process.poll() is not None:
                self._stop()
                self._process = start_serving(serving.__name__, os.environ | _SETTINGS, stderr=DEVNULL)
            return self._process

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            end_process(process)


_STANDING: dict[int, Worker] = {}
"""By the id of the process that asks, since a fork must not share its parent's pipes."""


def standing_worker() -> Worker:
    """The one that stays for the next file, until this process ends."""
    return _STANDING.setdefault(os.getpid(), Worker())


atexit.register(lambda: _STANDING.pop(os.getpid(), Worker()).close())
