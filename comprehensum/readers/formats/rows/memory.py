"""Going through a million rows with little time and memory spent on the side."""

import gc
import io
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """The garbage collector's passes over the growing list of documents take a quarter of the time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def lines_of(utf_8: bytes) -> Iterator[str]:
    """With their ends. StringIO would hold four bytes a character, and a list an object a line."""
    return io.TextIOWrapper(io.BytesIO(utf_8), "utf-8", newline="\n")
