"""JSON Lines, one document a line."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from sys import intern

from comprehensum.readers.datasets.clusters import as_cluster
from comprehensum.readers.decoding import decode
from comprehensum.readers.fields import Record
from comprehensum.readers.formats.rows.columns import SAMPLE_ROWS, choose_columns, plain_name
from comprehensum.readers.formats.rows.documents import Rows, is_split, to_documents
from comprehensum.readers.formats.rows.memory import collector_paused, lines_of
from comprehensum.readers.formats.rows.nesting import flattened
from comprehensum.readers.json_lines import parse_json_line
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document


@collector_paused()
def read(source: Source) -> list[Document]:
    records = _records(decode(source.data).encode())
    sample = list(islice(records, SAMPLE_ROWS))
    if not sample:
        return []
    if source.text_field is None and isinstance(sample[0][1].get("documents"), list):
        if len(sample) > 1:
            raise InputError("it holds several clusters; `comp batch` summarizes each of them")
        documents = as_cluster({"id": source.id} | sample[0][1]).documents
        return [replace(document, id=f"{source.id}:{document.id}") for document in documents]
    return to_documents(source, chain(sample, records), choose_columns(_values(sample), source.text_field))


def _values(sample: Rows) -> dict[str, list[str]]:
    """Each field's texts, under the first spelling of its name."""
    values, spellings = defaultdict(list), dict[str, str]()
    for _, record in sample:
        for name, holder, key in flattened(record):
            value = holder[key]
            text = " ".join(value) if is_split(value) else value if isinstance(value, str) else ""
            values[spellings.setdefault(plain_name(name), name)].append(text)
    return values


def _records(utf_8: bytes) -> Iterator[tuple[int, Record]]:
    for number, line in enumerate(lines_of(utf_8), 1):
        if not line.isspace():
            try:
                value = parse_json_line(line.removesuffix("\n"))
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None
            if isinstance(value, dict):
                # Or each row would keep its own copy of every key.
                yield number, {intern(key): item for key, item in value.items()}
            elif isinstance(value, str):
                yield number, {"text": value}
            else:
                raise InputError(f"line {number}: expected a JSON object or a string")
