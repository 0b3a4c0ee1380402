"""A record's fields by name, however they are spelled or nested: "review.body"."""

from collections.abc import Iterator
from typing import Any

from comprehensum.readers.fields import Record
from comprehensum.readers.formats.rows.columns import plain_name


def flattened(record: Record, prefix: str = "") -> Iterator[tuple[str, Record, str]]:
    """Each value's name, with the object that holds it and its key there."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, record, key


def locate(record: Record, name: str) -> tuple[Record, str] | None:
    if name in record:
        return record, name
    outer, _, inner = name.partition(".")
    if isinstance(holder := record.get(outer), dict) and inner in holder:
        return holder, inner
    plain = plain_name(name)
    return next(((holder, key) for each, holder, key in flattened(record) if plain_name(each) == plain), None)


def look_up(record: Record, name: str) -> Any:
    place = locate(record, name)
    return place[0][place[1]] if place else None
