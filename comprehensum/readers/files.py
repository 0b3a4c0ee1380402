"""From the paths that a user gives to a list of distinct files, each with a short name of its own."""

import os
import re
import stat
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO
from unicodedata import category

from comprehensum.readers import limits
from comprehensum_shared.errors import InputError

STANDARD_INPUT = "-"


@dataclass(slots=True)
class File:
    path: str
    named: bool
    """Given by the user, not found in a folder."""
    id: str
    size: int = 0
    identity: tuple[int, int] | str = ""
    """Equal for two paths to one file."""
    fault: str | None = None
    """Why it cannot be opened."""

    @property
    def label(self) -> str:
        """Its name in messages."""
        return _printable(name_of(self.path))

    @property
    def name(self) -> str:
        """Its id without any folders."""
        return self.id.rpartition("/")[2]

    def load(self) -> bytes:
        if self.fault:
            raise InputError(self.fault)
        limits.check_size(self.size, limits.MAX_FILE_BYTES, "one file")
        try:
            if self.path != STANDARD_INPUT:
                with open(self.path, "rb") as stream:  # noqa: PTH123
                    return stream.read() if self.size else _drain(stream)
            if sys.stdin is None:
                raise InputError("closed")
            return _drain(sys.stdin.buffer)
        except OSError as error:
            raise InputError(cause_of(error)) from None


def name_of(path: str | Path) -> str:
    """As messages call it."""
    return "standard input" if str(path) == STANDARD_INPUT else str(path)


def find_files(paths: Iterable[str | Path], exclude: Path | None = None) -> list[File]:
    """Files in the order given, a folder's in name order. `exclude` is left out of folders."""
    excluded = _examine(os.fspath(exclude), "", named=True)[0].identity if exclude else None
    files: dict[tuple[int, int] | str, File] = {}
    for path in map(str, paths):
        if path == STANDARD_INPUT:
            files[path] = File(path, named=True, id="stdin")
            continue
        file, is_folder = _examine(path, Path(path).name, named=True)
        if file.identity == excluded and not is_folder and not file.fault:
            raise InputError(f"{file.label}: the output would overwrite this input")
        for found in _walk(file) if is_folder else [file]:
            if found.named or found.identity != excluded:
                files.setdefault(found.identity, found).named |= found.named
    distinct = list(files.values())
    _make_ids_unique(distinct)
    return distinct


def _examine(path: str, id: str, *, named: bool) -> tuple[File, bool]:
    """A path as a File, and whether it is a folder."""
    file = File(path, named, _printable(id), identity=path)
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError) as error:
        file.fault = "a web address; save the page and give the file" if "://" in path else cause_of(error)
        return file, False
    if status.st_ino:  # Some network drives number every file 0.
        file.identity = (status.st_dev, status.st_ino)
    if stat.S_ISREG(status.st_mode):
        file.size = status.st_size
    elif not named and not stat.S_ISDIR(status.st_mode):
        file.fault = "not a regular file"  # Opening a pipe would wait for ever.
    return file, stat.S_ISDIR(status.st_mode)


def _walk(root: File) -> Iterator[File]:
    root.id = ""
    pending, visited = [(root, True)], set()
    while pending:
        file, is_folder = pending.pop()
        if not is_folder:
            yield file
        elif file.identity not in visited:
            visited.add(file.identity)
            try:
                with os.scandir(file.path) as listing:
                    entries = sorted((entry for entry in listing if not _hidden(entry.name)), key=_name_order)
            except OSError as error:
                file.fault = cause_of(error)
                yield file
                continue
            prefix = file.id and f"{file.id}/"
            pending += (_examine(entry.path, prefix + entry.name, named=False) for entry in reversed(entries))


def _hidden(name: str) -> bool:
    """Dot files, Word's lock files, and what systems leave in folders."""
    return name.startswith((".", "~$")) or name in {"__MACOSX", "Thumbs.db", "desktop.ini"}


def _name_order(entry: os.DirEntry[str]) -> tuple[list[str], str]:
    """As a file manager sorts: part2 before part10, in any letter case."""
    pieces = re.split(r"([0-9]+)", entry.name.casefold())
    pieces[1::2] = (digits.zfill(20) for digits in pieces[1::2])
    return pieces, entry.name


def _make_ids_unique(files: list[File]) -> None:
    """Put parent folders before the ids that clash, until none does."""
    while True:
        counts = Counter(file.id for file in files)
        grown = False
        for file in files:
            if counts[file.id] > 1 and file.path != STANDARD_INPUT:
                parts = Path(file.path).absolute().parts[-file.id.count("/") - 2 :]
                longer = _printable(Path(*parts).as_posix())
                grown |= longer != file.id
                file.id = longer
        if not grown:
            return


def _drain(stream: BinaryIO) -> bytes:
    """All of a stream whose size is not known beforehand."""
    chunks, size = [], 0
    while chunk := stream.read(limits.MB):
        chunks.append(chunk)
        size += len(chunk)
        limits.check_size(size, limits.MAX_FILE_BYTES, "one file")
    return b"".join(chunks)


def cause_of(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def _printable(name: str) -> str:
    """A file's name may hold line breaks, escape codes or bytes of no encoding."""
    if name.isprintable():
        return name
    return "".join(c if c.isprintable() or category(c) == "Zs" else ascii(c)[1:-1] for c in name)
