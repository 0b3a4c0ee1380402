"""From what a caller passes to a Corpus."""

import os
from collections.abc import Iterable

from comprehensum_shared.document import Document
from comprehensum_shared.errors import InputError, OptionError
from comprehensum_shared.text.corpus import Corpus

Texts = str | Document | Iterable[str | Document]

MOST_CHARACTERS = 500_000_000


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
    return documents


def as_corpus(texts: Texts, language: str | None) -> Corpus:
    corpus = Corpus.build(as_documents(texts), language)
    if not corpus.vocabulary.stems:
        only = (
            f"{corpus.documents[0].id}: " if len(corpus.documents) == 1 and not isinstance(texts, str) else ""
        )
        raise InputError(f"{only}the input has no sentences")
    return corpus
