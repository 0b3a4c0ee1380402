"""A message that replies quote again, in one file or in several, is read once."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import date

from comprehensum.readers.formats.mail.headers import Head
from comprehensum.readers.formats.mail.messages import Message
from comprehensum_shared.text.document import Document

_ADDED_BY_PROGRAMS = re.compile(r"<(?:mailto|https?):[^<>\s]+>|[*_]")
_DAY, _HALF_HOUR, _DELAY = 86_400, 1800, 120  # seconds


def without_copies(documents: list[Document]) -> list[Document]:
    """The original stays, or else the fullest copy. So does whatever a copy has that the other lacks."""
    messages = [(at, each) for at, each in enumerate(documents) if isinstance(each, Message)]
    messages.sort(key=lambda pair: (pair[1].is_quoted, not pair[1].head.sender, -len(_words(pair[1].text))))
    kept: list[Document | None] = [*documents]
    by_sender = defaultdict[str, list[tuple[Head, str]]](list)
    for at, message in messages:
        head, paragraphs = message.head, message.text.split("\n\n")
        names = {head.sender.casefold(), head.address or head.sender.casefold()}
        for other, words in (each for name in names if message.is_quoted for each in by_sender[name]):
            if paragraphs and _may_be_one(head, other):
                paragraphs = _new_in(paragraphs, words)
        text = "\n\n".join(paragraphs)
        kept[at] = replace(message, text=text) if text else None
        known = head, _words(text)
        for name in {*names, ""} if text else ():  # A quotation with no name may be anyone's.
            by_sender[name].append(known)
    return [each for each in kept if each]


def _new_in(paragraphs: list[str], other: str) -> list[str]:
    """Two messages may share a greeting or a footer, so one must hold all of the other."""
    own = list(map(_words, paragraphs))
    new = [paragraph for paragraph, words in zip(paragraphs, own, strict=True) if words not in other]
    return new if not new or other in _words("".join(own)) else paragraphs


def _words(text: str) -> str:
    """With a space around each, however they were wrapped."""
    return f" {' '.join(_ADDED_BY_PROGRAMS.sub('', text).split())} "


def _may_be_one(one: Head, other: Head) -> bool:
    """Whether they were sent at one moment, as far as that shows in unknown time zones."""
    if not (one.date and other.date and len(one.date) == len(other.date) == 10):
        return True
    gap = (date.fromisoformat(one.date) - date.fromisoformat(other.date)).days * _DAY
    if one.time is None or other.time is None:
        return abs(gap) <= _DAY
    gap = abs(gap + one.time - other.time)
    return gap < _DAY - _DELAY and (gap + _DELAY) % _HALF_HOUR <= 2 * _DELAY
