"""Standard error: notes, errors and progress."""

import io
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from comprehensum.render.safe import one_line


def say(message: str) -> None:
    """Tell the user one line, which may quote a file's name or text."""
    print(f"comp: {one_line(message)}", file=sys.stderr)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


@contextmanager
def attached() -> Iterator[None]:
    """Write UTF-8 whatever the locale, and pass on what the library logs."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file's name need not be valid Unicode.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logger, handler = logging.getLogger("comprehensum"), _Notes()
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
