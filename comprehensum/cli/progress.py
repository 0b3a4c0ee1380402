"""A line of progress that only long work in a terminal shows, or pays for."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

PATIENCE_SECONDS = 1.0
_REFRESH_SECONDS = 0.1


class Advance(Protocol):
    def __call__(self, done: int, total: int | None = None) -> None: ...


@contextmanager
def progress(activity: str) -> Iterator[Advance]:
    """Show `activity` on standard error while the block runs. Call the result with what is done so far."""
    state: tuple[int, int | None] = (0, None)
    started, finished = time.monotonic(), threading.Event()

    def advance(done: int, total: int | None = None) -> None:
        nonlocal state
        state = (done, total)

    def draw() -> None:
        if finished.wait(PATIENCE_SECONDS):
            return
        from rich.console import Console
        from rich.progress import Progress, SpinnerColumn

        columns = (SpinnerColumn(), activity, "{task.fields[count]}")
        console = Console(stderr=True, soft_wrap=True)
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as line:
            task = line.add_task(activity, total=None, count="")
            while not finished.wait(_REFRESH_SECONDS):
                done, total = state
                count = f"{done:,} of {total:,}" if total else f"{done:,}" if done else ""
                line.update(task, count=f"{count} ({time.monotonic() - started:.0f} s)".lstrip())

    if not sys.stderr.isatty():
        yield advance
        return
    drawer = threading.Thread(target=draw, daemon=True)
    drawer.start()
    try:
        yield advance
    finally:
        finished.set()
        drawer.join()
