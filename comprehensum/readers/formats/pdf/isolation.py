"""PDFs are read by a second process, which stays for the next one.

A few kilobytes can make PDFium take all memory, never finish, or abort, and nothing in it can be interrupted.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections import Counter
from contextlib import suppress
from typing import NamedTuple, cast

from comprehensum.readers.limits import MB
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

Answer = tuple[Document, list[str], Counter[str]] | str
"""The document with its source's omissions and what was left out, or the cause of a refusal."""

OUT_OF_TIME = 75
"""The worker's exit code. When it runs out of memory it has no say in the code."""
_KEEP_FREED_MEMORY = {"MALLOC_TOP_PAD_": str(32 * MB)}
"""Or else glibc hands it back after each page, and taking it again is slow."""


class Allowance(NamedTuple):
    """What reading one file may take. An ordinary one needs about a tenth of each."""

    memory: int
    seconds: int
    """Of processor time, so that a busy machine does not count against a file."""

    @classmethod
    def of(cls, size: int) -> "Allowance":
        return cls(1000 * MB + size // MB * MB, 10 + 20 * size // MB)


class _Worker:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, source: Source, allowance: Allowance) -> Answer:
        if not self._process or self._process.poll() is not None:
            self.stop()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | _KEEP_FREED_MEMORY | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
        process = self._process
        assert process.stdin and process.stdout
        try:
            pickle.dump((source.id, source.data, allowance), process.stdin)
            process.stdin.flush()
            return cast(Answer, pickle.load(process.stdout))
        except (EOFError, OSError, pickle.UnpicklingError):
            if process.wait() == OUT_OF_TIME:
                return f"over the limit of {allowance.seconds} seconds of work for a PDF of this size"
            return (
                f"over the limit of {allowance.memory // MB} MB of memory for a PDF of this size, or damaged"
            )
        except BaseException:
            self.stop()  # Its answer would be taken for the next file's.
            raise

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


_WORKERS: dict[int, _Worker] = {}
"""By the id of the process that asks, since a fork must not share its parent's pipes."""


def _own_worker() -> _Worker:
    return _WORKERS.setdefault(os.getpid(), _Worker())


atexit.register(lambda: _own_worker().stop())


def read_apart(source: Source) -> Document:
    worker = _own_worker()
    with worker.lock:
        answer = worker.ask(source, Allowance.of(len(source.data)))
    if isinstance(answer, str):
        raise InputError(answer)
    document, source.omissions, source.left_out = answer
    return document
