"""From what a caller passes to a Task."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from comprehensum.independence import independence
from comprehensum.settings import Length
from comprehensum_shared.budget import Budget
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.document import Document
from comprehensum_shared.errors import BudgetError, InputError, OptionError
from comprehensum_shared.task import Task
from comprehensum_shared.text.corpus import Corpus

Texts = str | Document | Iterable[str | Document]


MOST_CHARACTERS = 500_000_000
MOST_SUMMARY_SENTENCES = 20_000


def as_documents(texts: Texts) -> list[Document]:
    """A string becomes a document that is named by its position, from "0"."""
    if isinstance(texts, str | Document):
        texts = [texts]
    if isinstance(texts, bytes | dict | os.PathLike) or not isinstance(texts, Iterable):
        raise OptionError(f"expected texts or Documents, not {type(texts).__name__}; `read` loads files")
    documents = [Document(str(at), text) if isinstance(text, str) else text for at, text in enumerate(texts)]
    for at, document in enumerate(documents):
        if not isinstance(document, Document) or not isinstance(document.text, str):
            found = document.text if isinstance(document, Document) else document
            raise InputError(f"document {at} is {type(found).__name__}, not text; `read` loads files")
    if sum(len(document.text) for document in documents) > MOST_CHARACTERS:
        raise InputError(f"the input is over the limit of {MOST_CHARACTERS:,} characters")
    return [document if document.text.isascii() else _encodable(document) for document in documents]


def _encodable(document: Document) -> Document:
    """Half of a surrogate pair, as a cut emoji or a stray byte leaves, cannot be stemmed or printed."""
    try:
        document.text.encode()
    except UnicodeEncodeError:
        return replace(document, text=re.sub("[\ud800-\udfff]", "\ufffd", document.text))
    return document


def _corpus(texts: Texts, language: str | None) -> Corpus:
    corpus = Corpus.build(as_documents(texts), language)
    if not corpus.vocabulary.stems:
        only = (
            f"{corpus.documents[0].id}: " if len(corpus.documents) == 1 and not isinstance(texts, str) else ""
        )
        raise InputError(f"{only}the input has no sentences")
    return corpus


def as_discourse(documents: Texts, language: str | None, models: Path | None) -> Discourse:
    return Discourse(_corpus(documents, language), models)


def _budget(corpus: Corpus, length: Length) -> Budget:
    if length.unit == "ratio":
        budget = Budget(corpus, int(length.amount * int(corpus.sizes.words.sum()) + 1e-9), "words")
    else:
        budget = Budget(corpus, length.amount, length.unit, length.measure)
    if budget.expected_sentences() > MOST_SUMMARY_SENTENCES:
        raise BudgetError(f"the summary would pass the limit of {MOST_SUMMARY_SENTENCES:,} sentences")
    return budget


def as_task(texts: Texts, length: Length, language: str | None, models: Path | None) -> Task:
    discourse = as_discourse(texts, language, models)
    corpus = discourse.corpus
    return Task(corpus, _budget(corpus, length), discourse, independence(discourse), corpus.has_words)
