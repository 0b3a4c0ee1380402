"""A message that replies quote again, in one file or in several, is read once."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from comprehensum.readers.formats.mail.headers import Head
from comprehensum.readers.formats.mail.messages import Message
from comprehensum_shared.text.document import Document

_ADDED_BY_PROGRAMS = re.compile(r"<(?:mailto|https?):[^<>\s]+>|[*_]")
_DAY, _HALF_HOUR, _DELAY = 86_400, 1800, 120  # seconds
_MOST_COMPARED = 100  # messages for each word


class _Kept:
    """The messages kept so far. One that holds another holds its rarest word, so few need comparing."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._counts = Counter(word for text in texts for word in set(text.split()))
        self._messages: list[tuple[Head, str]] = []
        self._by_any_word = defaultdict[str, list[int]](list)
        self._by_rarest_word = defaultdict[str, list[int]](list)

    def add(self, head: Head, words: str) -> None:
        for word in set(words.split()):
            self._by_any_word[word].append(len(self._messages))
        self._by_rarest_word[self._rarest(words)].append(len(self._messages))
        self._messages.append((head, words))

    def like(self, paragraphs: list[str]) -> list[tuple[Head, str]]:
        """Those that may hold one of these paragraphs, or be held by them."""
        found = [self._by_any_word.get(self._rarest(words), []) for words in paragraphs]
        found += (self._by_rarest_word.get(word, []) for word in set("".join(paragraphs).split()))
        return [self._messages[at] for at in sorted({at for each in found for at in each[-_MOST_COMPARED:]})]

    def _rarest(self, words: str) -> str:
        return min(words.split(), key=self._counts.__getitem__, default="")


def without_copies(documents: list[Document]) -> list[Document]:
    """The original stays, or else the fullest copy. So does whatever a copy has that the other lacks."""
    messages = [(at, each) for at, each in enumerate(documents) if isinstance(each, Message)]
    words = {at: _words(message.text) for at, message in messages}
    messages.sort(key=lambda pair: (pair[1].is_quoted, not pair[1].head.sender, -len(words[pair[0]])))
    kept: list[Document | None] = [*documents]
    known = _Kept(words.values())
    for at, message in messages:
        text = _new_in(message, known) if message.is_quoted else message.text
        kept[at] = replace(message, text=text) if text else None
        if text:
            known.add(message.head, _words(text))
    return [each for each in kept if each]


def _new_in(message: Message, known: _Kept) -> str:
    """Two messages may share a greeting or a footer, so one must hold all of the other."""
    own = [(paragraph, _words(paragraph)) for paragraph in message.text.split("\n\n")]
    whole = _words(message.text)
    for head, other in known.like([words for _, words in own]):
        new = [(paragraph, words) for paragraph, words in own if words not in other]
        if (
            (not new or other in whole)
            and _share_a_sender(message.head, head)
            and _may_be_one(message.head, head)
        ):
            own, whole = new, _words(" ".join(words for _, words in new))
        if not own:
            break
    return "\n\n".join(paragraph for paragraph, _ in own)


def _share_a_sender(copy: Head, other: Head) -> bool:
    """A quotation with no name may be anyone's."""
    is_one_address = bool(copy.address) and copy.address == other.address
    return is_one_address or copy.sender.casefold() in ("", other.sender.casefold())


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
