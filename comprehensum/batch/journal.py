"""The output file, which is its own checkpoint: line n answers cluster n, and says what it was made from."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from comprehensum.batch.job import OPENING, Job, fingerprint
from comprehensum.readers.files import STANDARD_INPUT
from comprehensum.readers.json_lines import Line
from comprehensum.render.json import check_format
from comprehensum_shared.errors import InputError, OptionError, located


def refuse_input_as_output(source: Path, output: Path | BinaryIO) -> None:
    """By any name, link or redirection."""
    try:
        read = os.fstat(0) if str(source) == STANDARD_INPUT else source.stat()
        written = output.stat() if isinstance(output, Path) else os.fstat(output.fileno())
    except OSError:
        return
    if written.st_size and written.st_ino and os.path.samestat(read, written):
        raise OptionError(f"{source}: the output would overwrite this input")


@contextmanager
def opened(path: Path, *, resume: bool, overwrite: bool) -> Iterator[BinaryIO]:
    """The file, to append to. Only earlier batch output is ever replaced or continued, and only if asked."""
    if path.exists() and not path.is_file():  # a pipe or a device
        if resume:
            raise OptionError(f"{path}: only a regular file can be resumed")
        with path.open("wb") as stream:
            yield stream
        return
    with path.open("a+b") as file:
        _lock(file, path)
        file.seek(0)
        if opening := file.read(len(OPENING)):
            if not OPENING.startswith(opening):
                raise OptionError(f"{path} exists and is not the output of a batch; choose another name")
            if not (resume or overwrite):
                raise OptionError(
                    f"{path} holds earlier output; --resume continues it, --overwrite replaces it"
                )
        if overwrite:
            file.truncate(0)
        file.seek(0)
        yield file


def replay(file: BinaryIO, job: Job, lines: Iterator[Line]) -> Iterator[str | None]:
    """Take from `lines` those that the file answers already, and yield each one's error or None.

    The file is left ready for the next line. It is not touched unless all of it is in order.
    """
    end = 0
    for number, written in enumerate(file, 1):
        if not written.endswith(b"\n"):  # torn by a kill
            file.truncate(end)
            break
        with located(f"cannot resume {file.name}, line {number}"):
            record = Line("", written.decode(errors="surrogateescape")).record()
            check_format(record)
            if record.get("options") != job.fingerprint:
                raise InputError("it was made with other options, or by another release")
            if (line := next(lines, None)) is None:
                raise InputError("the input has fewer clusters now")
            if record.get("input") != fingerprint(line):
                raise InputError(f"the input has changed at {line.place}")
        end += len(written)
        yield record.get("error")
    file.seek(end)


def _lock(file: BinaryIO, path: Path) -> None:
    """Two runs on one file would repeat lines. The system frees the lock however a run ends."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):  # Some network drives have no locks.
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(f"{path}: another batch is still writing to it") from None
