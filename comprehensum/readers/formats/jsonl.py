"""JSON Lines, one document a line."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any, TypeGuard

from comprehensum.readers.datasets.clusters import as_cluster
from comprehensum.readers.decoding import decode
from comprehensum.readers.fields import Record
from comprehensum.readers.formats.collector import collector_paused
from comprehensum.readers.formats.columns import SAMPLE_ROWS, plain_name, text_column
from comprehensum.readers.json_lines import parse_json_line
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document


@collector_paused()
def read(source: Source) -> list[Document]:
    records = _records(decode(source.data))
    sample = list(islice(records, SAMPLE_ROWS))
    if not sample:
        return []
    if source.text_field is None and isinstance(sample[0][1].get("documents"), list):
        if len(sample) > 1:
            raise InputError("it holds several clusters; `comp batch` summarizes each of them")
        documents = as_cluster({"id": source.id} | sample[0][1]).documents
        return [replace(document, id=f"{source.id}:{document.id}") for document in documents]
    values = defaultdict(list)
    for _, record in sample:
        for name, value in _fields(record):
            values[name].append(
                " ".join(value) if _is_split(value) else value if isinstance(value, str) else ""
            )
    field = text_column(values, source.text_field and plain_name(source.text_field))
    found, key = [], field
    lacking: list[int] = []
    for number, record in chain(sample, records):
        if key not in record:  # Spelled another way, or nested.
            key = next((name for name in record if plain_name(name) == field), key)
        if key in record:
            value = record[key]
        elif field in (nested := dict(_fields(record))):
            value = nested[field]
        else:
            lacking.append(number)
            continue
        if isinstance(value, str):
            found.append(Document(f"{source.id}:{number}", value))
        elif _is_split(value):
            found.append(Document.from_sentences(f"{source.id}:{number}", value))
        elif isinstance(value, list | dict):
            raise InputError(f"line {number}: {field!r} does not hold text")
    source.omit("line", lacking, f"no field {field!r}")
    return found


def _records(text: str) -> Iterator[tuple[int, Record]]:
    for number, line in enumerate(text.split("\n"), 1):
        if line and not line.isspace():
            try:
                value = parse_json_line(line)
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None
            if isinstance(value, dict):
                yield number, value
            elif isinstance(value, str):
                yield number, {"text": value}
            else:
                raise InputError(f"line {number}: expected a JSON object or a string")


def _fields(record: Record, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value under its plain name. A nested one is named like "review.body"."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{plain_name(key)}.")
        else:
            yield prefix + plain_name(key), value


def _is_split(value: Any) -> TypeGuard[list[str]]:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
