"""Workers on this machine, each at the end of its own pipes.

ProcessPoolExecutor shares one queue among its workers, so one death ends them all, or hangs the pool if it
comes in the middle of a write, and they outlive a killed parent. With pipes of its own, a worker's death
costs one task, and the parent's death reaches it as the end of its input. loky, killed, leaves semaphores.
"""

import os
import pickle
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import Popen
from threading import Lock
from typing import IO, Any, cast

import cloudpickle

from comprehensum.batch.workers import Value, WorkerLost
from comprehensum.readers.serving import claim_output, send
from comprehensum.readers.workers import PIPE_FAULTS, end_process, start_serving

# The cores are shared out already, so a worker's libraries need no threads of their own.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Processes:
    def __init__(self, count: int) -> None:
        self._threads, self._lock, self._closed = ThreadPoolExecutor(count), Lock(), False
        self._workers, self._idle = [_start() for _ in range(count)], deque(range(count))

    def size(self) -> int:
        return len(self._workers)

    def submit(self, task: Callable[[], Value]) -> Callable[[], Value]:
        # cloudpickle can send a `cost` that is a lambda.
        return self._threads.submit(self._call, cloudpickle.dumps(task)).result

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._workers:
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._workers:
            end_process(process)

    def _call(self, task: bytes) -> Any:
        with self._lock:
            if self._closed:
                raise WorkerLost
            # One that died while idle is not this task's fault.
            if (process := self._workers[slot := self._idle.popleft()]).poll() is not None:
                end_process(process)
                process = self._workers[slot] = _start()
        try:
            send(task, cast(IO[bytes], process.stdin))
            value, error = pickle.load(cast(IO[bytes], process.stdout))
        except PIPE_FAULTS:
            end_process(process)
            raise WorkerLost from None
        finally:
            self._idle.append(slot)
        if error:
            raise error
        return value


def _start() -> Popen[bytes]:
    # In a session of its own, since Ctrl-C is the parent's to handle.
    return start_serving(__name__, _ONE_THREAD | os.environ, start_new_session=True)


def serve() -> None:
    """A worker's life: run tasks until the parent is gone."""
    replies = claim_output()
    import comprehensum.api  # noqa: F401  # Every worker loads while the first one tries the options.

    with suppress(*PIPE_FAULTS, KeyboardInterrupt):
        while True:
            task = pickle.load(sys.stdin.buffer)
            try:
                reply: tuple[Any, Exception | None] = pickle.loads(task)(), None
            except Exception as error:
                reply = None, error
            send(reply, replies)
    os._exit(0)  # An orderly exit would try the broken pipe again, and complain.
