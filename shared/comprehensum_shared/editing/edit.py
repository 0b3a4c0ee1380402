"""One change to a sentence, and the text that such changes give."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Kind = Literal["name", "referent", "speaker", "date", "connective", "citation", "weekday"]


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
    shown, done, lost_its_opening = "", start, False
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        shown += text[done : edit.start]
        if edit.words:
            # It goes before a word, as in "[Dalia] Okonjo", or after one, as in "He [Wilf Adeyemi]".
            shown += f" [{edit.words}]" if shown[-1:].isalnum() else f"[{edit.words}] "
        else:
            lost_its_opening |= not shown.strip()
        done = max(done, edit.end)
    words = (shown + text[done:end]).split()
    if lost_its_opening and words[0].islower():
        words[0] = words[0][0].upper() + words[0][1:]
    return " ".join(words)
