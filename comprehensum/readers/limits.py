"""How much input is taken. A million sentences is about 150 MB of text."""

from typing import NamedTuple

from comprehensum_shared.errors import InputError

MB = 1_000_000

MAX_FILE_BYTES = 500 * MB
"""One file, or standard input."""
MAX_TEXT = 500 * MB
"""All input together: a plain-text file counts by its size, any other by the characters taken from it."""
MAX_UNPACKED_BYTES = 50 * MB
"""The parts of a DOCX or a workbook that are read, unpacked. Pictures are not among them."""
MAX_XML_NODES = 4_000_000
"""Tags and attributes in a DOCX. Each takes up to 250 bytes of memory, however short it is."""
MAX_WORKBOOK_EXPANSION = 40
"""A workbook may unpack to more, if that is no more than this many times its packed size."""
MAX_WORKBOOK_MEMORY = 1200 * MB
"""For the process that parses a workbook."""
MAX_WORKBOOK_TEXT = 200 * MB
MAX_WORKBOOK_CELLS = 5_000_000
MAX_WORKBOOK_ROWS = 1_100_000
MAX_JSON_DEPTH = 100
"""Arrays and objects inside one another."""


class Allowance(NamedTuple):
    """What reading one PDF may take. An ordinary one needs about a tenth of each."""

    memory: int
    seconds: int
    """Of processor time, so that a busy machine does not count against a file."""

    @classmethod
    def of(cls, size: int) -> "Allowance":
        return cls(1000 * MB + size // MB * MB, 10 + 20 * size // MB)


def check_size(size: int, limit: int, what: str) -> None:
    """Refuse a size past its limit. `what` names the thing measured, as in "one file"."""
    if size > limit:
        raise InputError(f"over the limit of {limit / MB:g} MB for {what}")


def check_count(count: int, limit: int, what: str) -> None:
    """As `check_size`. `what` names the things counted, as in "cells in a workbook"."""
    if count > limit:
        raise InputError(f"over the limit of {limit:,} {what}")
