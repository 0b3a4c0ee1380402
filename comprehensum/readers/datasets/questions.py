"""Queries with what answers them, for fitting relevance."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from comprehensum.readers.datasets.clusters import as_cluster, cluster_lines
from comprehensum.readers.fields import Record, as_id, as_list, as_text, as_texts
from comprehensum.readers.json_lines import parse_lines
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

Find = Callable[[str, str], Sequence[Document]]
"""From the name of a set and a cluster's id, or from "" and the name of a file, to the documents."""


class Question(NamedTuple):
    query: str
    documents: Sequence[Document]
    kind: str
    """"topic", or any word for a question."""
    answers: tuple[str, ...] = ()
    """Phrases, of which a sentence must hold one."""
    gold: tuple[str, ...] = ()
    """The ids of the documents in which such a phrase does answer, where that is known."""
    best: frozenset[int] | None = None
    """In place of phrases, the checksums of all the sentences that answer."""
    helpful: frozenset[int] = frozenset()
    """And of the others that are welcome."""


def read_questions(path: Path, find: Find) -> Iterator[Question]:
    """A line is a cluster with a `query`, or `questions` on a named input. No sentence holds a "yes"."""

    def parse(record: Record) -> list[Question]:
        if record.get("file") is not None:
            documents = find("", as_text(record["file"], '"file"'))
        elif record.get("set") is not None:
            documents = find(as_text(record["set"], '"set"'), as_id(record.get("id")))
        else:
            cluster = as_cluster(record)
            return [_question(record, cluster.documents)] if cluster.query else []
        return [_question(each, documents) for each in as_list(record.get("questions"), '"questions"')]

    for questions in parse_lines(path, parse, cluster_lines(path)):
        yield from (each for each in questions if each.answers not in (("yes",), ("no",)))


def _question(record: object, documents: Sequence[Document]) -> Question:
    if not isinstance(record, dict):
        raise InputError('a question is {"query": ..., "answers": [...]}')
    given, best = record.get("answers", record.get("evidence")), record.get("best")
    return Question(
        as_text(record.get("query"), '"query"'),
        documents,
        "topic" if given is best is None else as_text(record.get("kind", "plain"), '"kind"'),
        as_texts(given, '"answers"'),
        as_texts(record.get("gold"), '"gold"'),
        None if best is None else _checksums(best, '"best"'),
        _checksums(record.get("helpful"), '"helpful"'),
    )


def _checksums(value: object, name: str) -> frozenset[int]:
    if any(type(each) is not int for each in as_list(value, name)):
        raise InputError(f"{name} must be a list of checksums")
    return frozenset(as_list(value, name))
