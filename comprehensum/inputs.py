"""From what a caller passes to a Task."""

import os
import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from operator import index
from pathlib import Path

from comprehensum.options import Length
from comprehensum.readers.bylines import split_authors
from comprehensum.readers.dates import parse_date
from comprehensum.readers.formats.rows.memory import collector_paused
from comprehensum_shared.errors import BudgetError, InputError, OptionError
from comprehensum_shared.optimize.budget import Budget
from comprehensum_shared.optimize.surface import Surface
from comprehensum_shared.optimize.task import Task
from comprehensum_shared.signals.questions.second_opinions import NO_OPINIONS, SecondOpinions
from comprehensum_shared.signals.table import Signals
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document
from comprehensum_shared.text.punctuation import STOPS

Texts = str | Document | Iterable[str | Document]

MOST_CHARACTERS = 500_000_000
MOST_SUMMARY_SENTENCES = 20_000
MOST_REMEMBERED = 20_000_000

_INNER_STOP = re.compile(rf"[{re.escape(STOPS)}\n].", re.DOTALL)

_last_asked: dict[Hashable, Signals] = {}
"""The last input that had a query, so that the next question on it indexes nothing."""


@collector_paused()
def as_documents(texts: Texts) -> list[Document]:
    """A string becomes a document that is named by its position, from "0"."""
    if isinstance(texts, str | Document):
        texts = [texts]
    if isinstance(texts, bytes | dict | os.PathLike) or not isinstance(texts, Iterable):
        raise OptionError(f"expected texts or Documents, not {type(texts).__name__}; `read` loads files")
    documents = [
        Document(str(at), text) if isinstance(text, str) else _checked(text, at)
        for at, text in enumerate(texts)
    ]
    if sum(len(document.text) for document in documents) > MOST_CHARACTERS:
        raise InputError(f"the input is over the limit of {MOST_CHARACTERS:,} characters")
    return [each if each.text.isascii() else _encodable(each) for each in documents]


def _checked(document: object, at: int) -> Document:
    if not isinstance(document, Document) or not isinstance(document.text, str):
        found = document.text if isinstance(document, Document) else document
        raise InputError(f"document {at} is {type(found).__name__}, not text; `read` loads files")
    if document.spans and not _are_inside(document.spans, len(document.text)):
        raise InputError(f"{document.id}: spans must be (start, end) offsets in its text")
    return document if _has_plain_facts(document) else _with_plain_facts(document)


def _are_inside(spans: Iterable[tuple[int, int]], length: int) -> bool:
    """Kernels do not check their bounds."""
    try:
        return all(0 <= index(start) <= index(end) <= length for start, end in spans)
    except (TypeError, ValueError):
        return False


def _has_plain_facts(document: Document) -> bool:
    date = document.date
    is_iso = date is None or (isinstance(date, str) and parse_date(date) == date)
    return is_iso and type(document.authors) is tuple and type(document.metadata) is dict


def _with_plain_facts(document: Document) -> Document:
    date, authors, metadata = document.date, document.authors or (), document.metadata or {}
    if date is not None and (date := parse_date(str(date))) is None:
        raise InputError(f"{document.id}: {document.date!r:.40} is not one date; give it as in 2024-03-05")
    if not isinstance(metadata, Mapping):
        raise InputError(f"{document.id}: metadata must be a mapping, not {type(metadata).__name__}")
    authors = split_authors(authors) if isinstance(authors, str) else tuple(map(str, authors))
    return replace(document, date=date, authors=authors, metadata=dict(metadata))


def _encodable(document: Document) -> Document:
    """Half of a surrogate pair, as a cut emoji or a stray byte leaves, cannot be stemmed or printed."""
    try:
        document.text.encode()
    except UnicodeEncodeError:
        return replace(document, text=re.sub("[\ud800-\udfff]", "\ufffd", document.text))
    return document


def as_corpus(texts: Texts, language: str | None) -> Corpus:
    return _indexed(as_documents(texts), language, has_ids=not isinstance(texts, str))


def _indexed(documents: list[Document], language: str | None, *, has_ids: bool) -> Corpus:
    corpus = Corpus.build(documents, language)
    if not len(corpus.vocabulary.stems):
        named = len(documents) == 1 and has_ids
        raise InputError(f"{documents[0].id + ': ' if named else ''}the input has no sentences")
    return corpus


def as_query(text: str, language: str) -> Corpus:
    """Most have no stop inside them, and need no splitting."""
    document = _encodable(
        Document("query", text, spans=None if _INNER_STOP.search(text) else ((0, len(text)),))
    )
    return Corpus.build([document], language)


def as_task(
    texts: Texts,
    length: Length,
    language: str | None = None,
    models: Path | None = None,
    query: str | None = None,
    known: Texts | None = None,
    opinions: SecondOpinions = NO_OPINIONS,
) -> Task:
    documents = as_documents(texts)
    key = None if query is None else _identity(documents, language, models)
    if (earlier := _last_asked.get(key)) is None:
        corpus = _indexed(documents, language, has_ids=not isinstance(texts, str))
    else:
        corpus = earlier.corpus.of_copies(documents)
    limit, unit, measure = length
    if unit == "ratio":
        limit, unit = int(limit * int(corpus.sizes.words.sum()) + 1e-9), "words"
    budget = Budget(Surface(corpus, unit, measure), limit)
    if budget.expected_sentences > MOST_SUMMARY_SENTENCES:
        raise BudgetError(f"the summary would pass the limit of {MOST_SUMMARY_SENTENCES:,} sentences")
    asked = None if query is None else as_query(query, corpus.language.code)
    seen = None if known is None else Corpus.build(as_documents(known), corpus.language.code)
    signals = Signals(corpus, models, asked, seen, budget.expected_sentences, opinions)
    if earlier is not None:
        signals.inherit(earlier)
    if key is not None:
        _last_asked.clear()
        if int(corpus.sizes.chars.sum()) <= MOST_REMEMBERED:
            _last_asked[key] = signals
    return Task(corpus, signals, budget)


def _identity(documents: list[Document], language: str | None, models: Path | None) -> Hashable:
    """All that indexing reads."""
    stamps = () if models is None else tuple(file.stat().st_mtime_ns for file in sorted(models.glob("*.npz")))
    texts = tuple((d.id, d.text, d.title, *d.headings, repr(d.spans)) for d in documents)
    return texts, language, models, stamps
