"""Queries with what answers them, for fitting relevance."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from comprehensum.readers.datasets.clusters import as_cluster, cluster_lines
from comprehensum.readers.fields import Record, as_list, as_text, as_texts
from comprehensum.readers.json_lines import parse_lines
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document


class Question(NamedTuple):
    query: str
    documents: Sequence[Document]
    answers: tuple[str, ...] | None
    """Phrases, of which a sentence must hold one. Empty if the documents do not answer; None for a topic."""
    gold: tuple[str, ...] = ()
    """The ids of the documents in which such a phrase does answer, where that is known."""


def read_questions(path: Path, read_file: Callable[[str], Sequence[Document]]) -> Iterator[Question]:
    """A line is a cluster with a `query`, or a `file` with `questions` on it. No sentence holds a "yes"."""

    def parse(record: Record) -> list[Question]:
        if record.get("file") is None:
            cluster = as_cluster(record)
            return [_question(record, cluster.documents)] if cluster.query else []
        documents = read_file(as_text(record["file"], '"file"'))
        return [_question(each, documents) for each in as_list(record.get("questions"), '"questions"')]

    for questions in parse_lines(path, parse, cluster_lines(path)):
        yield from (each for each in questions if each.answers not in (("yes",), ("no",)))


def _question(record: object, documents: Sequence[Document]) -> Question:
    if not isinstance(record, dict):
        raise InputError('a question is {"query": ..., "answers": [...]}')
    given = record.get("answers", record.get("evidence"))
    answers = None if given is None else as_texts(given, '"answers"')
    query, gold = as_text(record.get("query"), '"query"'), as_texts(record.get("gold"), '"gold"')
    return Question(query, documents, answers, gold)
