"""Workers behind a Dask scheduler, which itself hands a lost worker's tasks to the others."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib import import_module
from typing import Any, cast

from comprehensum.batch.workers import Value, WorkerLost
from comprehensum_shared.errors import ComprehensumError, OptionError

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 2


class Scheduler:
    def __init__(self, address: str) -> None:
        try:
            self._dask: Any = import_module("distributed")
        except ImportError:
            raise OptionError('a scheduler needs Dask; install this package with its "dask" extra') from None
        self._address, self._size, self._counted = address, 0, -float("inf")
        # Checked here, because a client that is given a wrong address hangs as it closes.
        try:
            _, port = self._dask.comm.get_address_host_port(address)
        except (ValueError, NotImplementedError):
            port = 0
        if not 0 < port < 2**16:
            raise OptionError(f"{address!r} is not a scheduler's address, such as tcp://host:8786")
        try:
            self._client = self._dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, TypeError) as error:  # TypeError: tls:// without certificates
            raise ComprehensumError(f"cannot reach a Dask scheduler at {address}: {error}") from error

    def size(self) -> int:
        """Workers come and go, so they are counted again now and then."""
        if time.monotonic() - self._counted > _SECONDS_BETWEEN_COUNTS:
            with self._connected():
                self._size, self._counted = sum(self._client.nthreads().values()), time.monotonic()
        return max(self._size, 1)

    def submit(self, task: Callable[[], Value]) -> Callable[[], Value]:
        # A task carries its clusters, however large: the workers need not see the caller's files.
        quiet = {"distributed.admin.large-graph-warning-threshold": "1TB"}
        with self._connected(), import_module("dask.config").set(quiet):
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
        except self._dask.KilledWorker:
            raise WorkerLost from None
        except (Exception, CancelledError) as error:
            if self._client.status == "running" and not isinstance(error, CancelledError | OSError):
                raise
            raise ComprehensumError(
                f"lost the Dask scheduler at {self._address}; resume once it is back"
            ) from error
