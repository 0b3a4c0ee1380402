"""One change to a sentence, and the text that such changes give."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, Self

from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document

Kind = Literal[
    "name", "referent", "speaker", "date", "heading", "quotation", "connective", "citation", "weekday"
]
FRAMES = ("heading", "quotation")
"""These stand before the sentence, which may mislead without them."""
_PLAIN_OPENING = re.compile(r"^\[?[^\W\d_](?=[^\W\d_A-Z]*(?:[ ,:…\]'’-]|$))")
"""The first letter of an ordinary word: not of "iPhone", "p53" or "os.path"."""


class Sentence(NamedTuple):
    number: int
    document: int
    source: Document
    start: int
    end: int
    text: str
    """As its source has it."""

    @classmethod
    def of(cls, corpus: Corpus, number: int) -> Self:
        spans = corpus.spans
        document, start, end = spans.document.item(number), spans.start.item(number), spans.end.item(number)
        source = corpus.documents[document]
        return cls(number, document, source, start, end, source.text[start:end])


class Place(NamedTuple):
    """A span of a document's text."""

    document: int
    start: int
    end: int


class Edit(NamedTuple):
    """An insertion where `start` is `end`, and else an omission. Offsets count in the document's text."""

    start: int
    end: int
    kind: Kind
    words: str = ""
    """What is put in, without its brackets."""
    support: Place | None = None
    """Where the source says so. A date rests on its document's own."""


def edited(text: str, start: int, end: int, edits: Iterable[Edit]) -> str:
    """This span of a text, with its whitespace collapsed. An omission takes its own spaces and commas."""
    heading, shown, done, lost_its_opening = "", "", start, False
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        shown += text[done : edit.start]
        if edit.kind in FRAMES:
            heading += f"[{edit.words}] "
        elif edit.words:
            # It goes before a word, as in "[Dalia] Okonjo", or after one, as in "He [Wilf Adeyemi]".
            goes_before = not shown[-1:].isalnum() and text[edit.start : edit.start + 1].isalnum()
            shown += f"[{edit.words}] " if goes_before or not shown[-1:].strip() else f" [{edit.words}]"
        else:
            lost_its_opening |= not shown.strip()
            if shown.endswith(".") and text[edit.end : end] == ".":  # "Acme Corp. on Monday."
                shown = shown[:-1]
        done = max(done, edit.end)
    shown = " ".join((shown + text[done:end]).split())
    shown = _PLAIN_OPENING.sub(lambda found: found[0].upper(), shown) if lost_its_opening else shown
    return (heading + shown).rstrip()
