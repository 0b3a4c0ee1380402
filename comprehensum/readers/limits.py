"""How much input is taken. A million sentences is about 150 MB of text."""

from comprehensum_shared.errors import InputError

MB = 1_000_000

MAX_FILE_BYTES = 500 * MB
"""One file, or standard input."""
MAX_TEXT = 500 * MB
"""All input together: a plain-text file counts by its size, any other by the characters taken from it."""
MAX_UNPACKED_BYTES = 500 * MB
"""All the parts of a DOCX, unpacked."""
MAX_JSON_DEPTH = 100
"""Arrays and objects inside one another."""


def check_size(size: int, limit: int, what: str) -> None:
    """Refuse a size past its limit. `what` names the thing measured, as in "one file"."""
    if size > limit:
        raise InputError(f"over the limit of {limit / MB:g} MB for {what}")
