"""What dangles once a sentence leaves its source: an opening connective, and citation marks."""

import re

from comprehensum_shared.editing.edit import Edit
from comprehensum_shared.editing.quotations import is_quoted
from comprehensum_shared.text.corpus import Corpus

_OPENER = re.compile(
    r"(?:(?:But|And|Yet)\s+(?!(?:for|yet|so|then|also|not|neither|nor|again|still|of|to|with)\b)"
    r"|(?:However|Meanwhile|In\s+addition|Also|Moreover|Furthermore|Additionally|Nevertheless|Nonetheless),\s+)"
    r"(?=[\w$])"
)
_MARKS = re.compile(r"\s*(?:\[[1-9]\d{0,2}(?:\s?[,–-]\s?[1-9]\d{0,2})*\])+")


def opening_connective(corpus: Corpus, sentence: int) -> Edit | None:
    """The omission of a "But" or a "However," that only ties the sentence to the one before it."""
    document, (start, end) = corpus.documents[corpus.spans.document[sentence]], corpus.span(sentence)
    found = _OPENER.match(document.text, start, end)
    if not found or corpus.language.code != "en" or is_quoted(document, *found.span()):
        return None
    return Edit(*found.span(), "connective")


def citation_marks(corpus: Corpus, sentence: int) -> list[Edit]:
    """The omissions of marks such as "[12]", where they are no part of what the sentence says."""
    document, (start, end) = corpus.documents[corpus.spans.document[sentence]], corpus.span(sentence)
    text = document.text
    if text.find("[", start, end) < 0:
        return []
    return [
        Edit(*found.span(), "citation")
        for found in _MARKS.finditer(text, start, end)
        if found.start() > start
        and text[found.start() - 1] in ".,"
        and not is_quoted(document, *found.span())
    ]
