"""Clusters: sets of documents that each get one summary."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from comprehensum.readers.bylines import split_authors
from comprehensum.readers.datasets.duc import duc_lines
from comprehensum.readers.dates import parse_date
from comprehensum.readers.fields import Record, as_id, as_list, as_text, as_texts
from comprehensum.readers.json_lines import Line, parse_lines, read_lines
from comprehensum_shared.errors import InputError, located
from comprehensum_shared.text.document import Document


@dataclass(frozen=True, slots=True)
class Cluster:
    id: str
    documents: tuple[Document, ...]
    query: str | None = None
    references: tuple[str, ...] = ()
    known: tuple[Document, ...] = ()
    """What the reader has seen already."""


def read_clusters(path: str | os.PathLike[str]) -> Iterator[Cluster]:
    """Stream the clusters of a JSONL file, or of a folder in NIST's layout for DUC."""
    yield from parse_lines(Path(path), as_cluster, cluster_lines(Path(path)))


def cluster_lines(path: Path) -> Iterator[Line]:
    """Each cluster as unparsed JSON, which is cheap to hand to another process."""
    return duc_lines(path) if path.is_dir() else read_lines(path)


def as_cluster(record: Record) -> Cluster:
    if record.get("documents") is None:
        raise InputError('"documents" is missing; a cluster is {"id": ..., "documents": [...]}')
    query = as_text(record["query"], '"query"') if record.get("query") is not None else ""
    return Cluster(
        as_id(record.get("id")),
        _documents(record, "documents"),
        query.strip() or None,
        as_texts(record.get("references"), '"references"'),
        _documents(record, "known"),
    )


def _documents(record: Record, field: str) -> tuple[Document, ...]:
    documents = []
    for position, value in enumerate(as_list(record.get(field), f'"{field}"')):
        with located(f'item {position + 1} of "{field}"'):
            documents.append(_document({"text": value} if isinstance(value, str) else value, position))
    return tuple(documents)


def _document(value: object, position: int) -> Document:
    if not isinstance(value, dict) or (value.get("text") is None and value.get("sentences") is None):
        raise InputError('a document is a string, or an object with "text" or "sentences"')
    id = as_id(position if value.get("id") is None else value["id"])
    title = None if value.get("title") is None else as_text(value["title"], '"title"')
    if value.get("sentences") is None:
        return Document(id, as_text(value["text"], '"text"'), title, **_facts(value))
    sentences = as_texts(value["sentences"], '"sentences"')
    return Document.from_sentences(id, sentences, title=title, **_facts(value))


def _facts(record: Record) -> Record:
    """A date or a list of authors in a form of the user's own is handed back with the metadata."""
    date, authors, metadata = record.get("date"), record.get("authors"), record.get("metadata")
    metadata = (
        dict(metadata) if isinstance(metadata, dict) else {} if metadata is None else {"metadata": metadata}
    )
    facts: Record = {"metadata": metadata}
    if date is not None:
        facts["date"] = parse_date(str(date))
    if isinstance(authors, str):
        facts["authors"] = split_authors(authors)
    elif isinstance(authors, list) and all(isinstance(name, str) for name in authors):
        facts["authors"] = tuple(authors)
    metadata |= {
        name: record[name] for name in ("date", "authors") if record.get(name) and not facts.get(name)
    }
    return facts
