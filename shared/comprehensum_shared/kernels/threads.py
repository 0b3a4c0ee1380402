"""Parallelism inside one job: kernels release the GIL, so plain threads use every core."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 8  # the kernels are bound by memory well before this


def in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`[work(item) for item in items]`. The pool lives only for the call, so forking stays safe."""
    if len(items) < 2 or (threads := min(len(items), cores())) < 2:
        return list(map(work, items))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))


def cores() -> int:
    """How many to use. Batch workers and Dask set OMP_NUM_THREADS, since they already fill the machine."""
    allowed = os.environ.get("OMP_NUM_THREADS", "")
    present = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(int(allowed) if allowed.isdecimal() else present, _MOST_THREADS)


def in_blocks(work: Callable[[int, int], Result], count: int, size: int) -> list[Result]:
    """Call `work(start, stop)` over range(count). Neither blocks nor results depend on the cores."""
    if 0 < count <= size:
        return [work(0, count)]
    return in_threads(lambda start: work(start, min(start + size, count)), range(0, count, size))
