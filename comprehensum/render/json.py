"""A result as JSON."""

from collections.abc import Iterable
from json import JSONEncoder

from comprehensum.render.safe import inert_json
from comprehensum.results import Analysis, Summary

FORMAT_VERSION = 1
"""Rises when a field is removed or changes its meaning."""
OPENING = '{\n  "generator": "comprehensum",\n'

_encode = JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def to_json(result: Summary | Analysis, *, skipped: Iterable[tuple[str, str]] = ()) -> str:
    """The result's fields, and the (file, reason) of each skipped file."""
    unread = [{"file": file, "reason": reason} for file, reason in skipped]
    fields = {"format_version": FORMAT_VERSION, **result.to_dict(), "skipped": unread}
    text = OPENING + ",\n".join(f'  "{name}": {_value(value)}' for name, value in fields.items()) + "\n}\n"
    return inert_json(text)


def _value(value: object) -> str:
    """A list has one item a line: easy to read and to grep, and `indent` would turn off the C encoder."""
    if isinstance(value, list | tuple) and value:
        return "[\n    " + ",\n    ".join(map(_encode, value)) + "\n  ]"
    return _encode(value)
