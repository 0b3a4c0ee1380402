"""A result as JSON."""

from collections.abc import Iterable, Mapping
from json import JSONEncoder

from comprehensum.render.safe import inert_json
from comprehensum.results import Analysis, Summary
from comprehensum_shared.errors import InputError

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


def check_format(record: Mapping[str, object]) -> None:
    """Refuse a record that a later release wrote in a format of its own."""
    found = record.get("format_version")
    if isinstance(found, int) and found > FORMAT_VERSION:
        raise InputError(
            f"written in format {found}, and this release reads format {FORMAT_VERSION}; upgrade to read it"
        )


def _value(value: object) -> str:
    """A list has one item a line: easy to read and to grep, and `indent` would turn off the C encoder."""
    if isinstance(value, list | tuple) and value:
        return "[\n    " + ",\n    ".join(map(_encode, value)) + "\n  ]"
    return _encode(value)
