"""Tell an earlier result from a document, when both lie in an input folder.

JSON and reports are known by how they begin. Text and Markdown have no place for a signature, so a hidden
receipt beside them holds their hash. Once edited, they are the user's own.
"""

import hashlib
import os
from pathlib import Path

from comprehensum.render.json import OPENING as JSON_OPENING

_OPENINGS = (
    JSON_OPENING.encode(),
    b'<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
    b'<meta name="generator" content="comprehensum">',
)


def is_signed(data: bytes) -> bool:
    return data.startswith(_OPENINGS)


def receipt(data: bytes) -> bytes:
    return f"comprehensum receipt 1 sha256 {hashlib.sha256(data).hexdigest()}\n".encode()


def receipt_path(result: Path) -> Path:
    return result.with_name(f".{result.name}.comp")


def real_path(path: Path) -> Path:
    """`Path.resolve` raises RuntimeError on a loop of links."""
    return Path(os.path.realpath(path))


def is_result(path: Path) -> bool:
    """Whether `comp` wrote this file."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(max(map(len, _OPENINGS)))
            if is_signed(start):
                return True
            kept = receipt_path(real_path(path) if path.is_symlink() else path)
            return kept.is_file() and kept.read_bytes() == receipt(start + file.read())
    except OSError:
        return False
