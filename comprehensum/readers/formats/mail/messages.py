"""Each message is a document, with its sender as author and speaker."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from comprehensum.readers.formats.mail.headers import Head
from comprehensum.readers.formats.mail.signatures import without_signature
from comprehensum.readers.formats.mail.thread import Part
from comprehensum.readers.formats.unwrapping import join_evident_wraps
from comprehensum.readers.source import Source
from comprehensum_shared.text.document import Document, Turn

_GAP = re.compile(r"\n\s*\n")
_REPLY_MARKS = re.compile(r"^(?:(?:re|fwd?|aw|wg|tr|rv)\s?: *)+", re.IGNORECASE)


@dataclass(frozen=True, slots=True, kw_only=True)
class Message(Document):
    head: Head
    is_quoted: bool
    """Whether it stands under another, so that it may be a copy."""


def as_messages(source: Source, parts: Sequence[Part]) -> list[Document]:
    """Oldest first, and numbered so if there are several."""
    written = [(part, text) for part in parts if (text := _text(source, part))]
    messages = [
        Message(
            source.id,
            text,
            _REPLY_MARKS.sub("", part.head.subject) or None,
            date=part.head.date,
            authors=(part.head.sender,) if part.head.sender else (),
            turns=(Turn(0, part.head.sender or None),),
            head=part.head,
            is_quoted=part is not written[0][0],
        )
        for part, text in written
    ]
    if len(messages) == 1:
        return [*messages]
    return [replace(each, id=f"{source.id}:{number}") for number, each in enumerate(_in_order(messages), 1)]


def _text(source: Source, part: Part) -> str:
    """A signature ends at a quoted line, as answers may follow."""
    runs = ["\n".join(part.lines[start:end]) for start, end in pairwise([0, *part.cuts, len(part.lines)])]
    written = [_GAP.sub("\n\n", run).strip("\n") for run in runs if run.strip()]
    kept = [without_signature(run, part.head.sender).rstrip() for run in written]
    source.left_out["signatures"] += sum(len(run.rstrip()) for run in written) - sum(map(len, kept))
    return join_evident_wraps(_GAP.sub("\n\n", "\n\n".join(kept)).strip())


def _in_order(messages: list[Message]) -> list[Message]:
    """A reply stands above what it answers, unless the dates rise. Two times may differ only by zone."""
    times = [(each.head.date, each.head.time or 0) for each in messages if each.head.date]
    rise = len(times) > 1 and all(one < other for one, other in pairwise(times))
    is_one_day = len({date for date, _ in times}) == 1
    ordered = messages if rise and not (is_one_day and len(times) == 2) else messages[::-1]
    return sorted(ordered, key=lambda each: str(each.date)) if len(times) == len(messages) else ordered
