"""The standard streams. Results go to standard output, and all else to standard error."""

import io
import logging
import os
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
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    logger, handler = logging.getLogger("comprehensum"), _Notes()
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        _flush()


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try again as it exits, and print its own complaint.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
