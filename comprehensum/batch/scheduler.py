"""Workers behind a Dask scheduler, which itself hands a lost worker's tasks to the others."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any, cast

from comprehensum.batch.workers import Value, WorkerLost
from comprehensum_shared.errors import ComprehensumError, OptionError

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 2


class Scheduler:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise OptionError('a scheduler needs Dask; install this package with its "dask" extra') from None
        self._address, self._size, self._counted = address, 0, -float("inf")
        dask: Any = distributed
        self._killed = dask.KilledWorker
        try:
            self._client = dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except ValueError as error:
            raise OptionError(f"{address!r} is not a scheduler's address, such as tcp://host:8786") from error
        except OSError as error:
            raise ComprehensumError(f"no Dask scheduler answers at {address}") from error

    def size(self) -> int:
        """Workers come and go, so they are counted again now and then."""
        if time.monotonic() - self._counted > _SECONDS_BETWEEN_COUNTS:
            with self._connected():
                self._size, self._counted = sum(self._client.nthreads().values()), time.monotonic()
        return max(self._size, 1)

    def submit(self, task: Callable[[], Value]) -> Callable[[], Value]:
        with self._connected():
            future = self._client.submit(task, pure=False)

        def wait() -> Value:
            with self._connected():
                told = False
                while not future.done():
                    try:
                        future.exception(timeout=_SECONDS_BETWEEN_COUNTS)
                    except TimeoutError:
                        if not told and not self._client.nthreads():
                            told = True
                            logging.getLogger("comprehensum").warning("Waiting for a Dask worker to join.")
                return cast(Value, future.result())

        return wait

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except self._killed:
            raise WorkerLost from None
        except (Exception, CancelledError) as error:
            if self._client.status == "running" and not isinstance(error, CancelledError | OSError):
                raise
            raise ComprehensumError(
                f"lost the Dask scheduler at {self._address}; resume once it is back"
            ) from error
