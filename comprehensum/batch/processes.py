"""Workers on this machine, each at the end of its own pipes.

ProcessPoolExecutor shares one queue among its workers, so one death ends them all, or hangs the pool if it
comes in the middle of a write, and they outlive a killed parent. With pipes of its own, a worker's death
costs one task, and the parent's death reaches it as the end of its input.
"""

import os
import pickle
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE, Popen
from threading import Lock
from typing import IO, Any, cast

import cloudpickle

from comprehensum.batch.workers import Value, WorkerLost

# The cores are shared out already, so a worker's libraries need no threads of their own.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_PIPE_FAULTS = (OSError, EOFError, pickle.UnpicklingError)


class Processes:
    def __init__(self, count: int) -> None:
        self._count = count
        self._threads = ThreadPoolExecutor(count)
        self._lock, self._closed = Lock(), False
        self._alive: set[Popen[bytes]] = set()
        self._idle = deque(self._start() for _ in range(count))

    def size(self) -> int:
        return self._count

    def submit(self, task: Callable[[], Value]) -> Callable[[], Value]:
        # cloudpickle can send a `cost` that is a lambda.
        return self._threads.submit(self._call, cloudpickle.dumps(task)).result

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._alive:
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in list(self._alive):
            self._bury(process)

    def _call(self, task: bytes) -> Any:
        process = self._take()
        try:
            _send(task, cast(IO[bytes], process.stdin))
            value, error = pickle.load(cast(IO[bytes], process.stdout))
        except _PIPE_FAULTS:
            self._bury(process)
            raise WorkerLost from None
        self._idle.append(process)
        if error:
            raise error
        return value

    def _take(self) -> Popen[bytes]:
        """A live worker: one that died while idle is not the next task's fault."""
        with suppress(IndexError):
            while (process := self._idle.popleft()).poll() is not None:
                self._bury(process)
            return process
        return self._start()

    def _start(self) -> Popen[bytes]:
        with self._lock:
            if self._closed:
                raise WorkerLost
            process = Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
                stdin=PIPE,
                stdout=PIPE,
                env=_ONE_THREAD | os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,  # Ctrl-C is the parent's to handle.
            )
            self._alive.add(process)
            return process

    def _bury(self, process: Popen[bytes]) -> None:
        with self._lock:
            self._alive.discard(process)
        with suppress(OSError), process:
            process.kill()


def serve() -> None:
    """A worker's life: run tasks until the parent is gone."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a `cost` function prints must not land among the replies.
    import comprehensum.api  # noqa: F401  # Every worker loads while the first one tries the options.

    with suppress(*_PIPE_FAULTS, KeyboardInterrupt):
        while True:
            task = pickle.load(sys.stdin.buffer)
            try:
                reply: tuple[Any, Exception | None] = pickle.loads(task)(), None
            except Exception as error:
                reply = None, error
            _send(reply, replies)
    os._exit(0)  # An orderly exit would try the broken pipe again, and complain.


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()
