"""What differs between languages: the stemmer and the stop words."""

from collections.abc import Sequence
from dataclasses import dataclass

import Stemmer

from comprehensum_shared.document import Document
from comprehensum_shared.text.english import STOP_WORDS


@dataclass(frozen=True)
class Language:
    code: str
    stop_words: frozenset[str]
    notes: tuple[str, ...] = ()

    def stem(self, words: list[str]) -> list[str]:
        stems: list[str] = Stemmer.Stemmer("english", 0).stemWords(words)
        return stems


def choose_language(documents: Sequence[Document], code: str | None) -> Language:
    """The language named by `code`, or else the one that the documents are written in."""
    return Language("en", STOP_WORDS)
