"""Work of even size: small documents are joined and a large one is cut, so memory stays flat."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Offsets, pointers
from comprehensum_shared.text.document import Document
from comprehensum_shared.text.splitting.marks import BREAK

BLOCK_CHARACTERS = 1 << 18

# Where to cut a large document, best first, and whether the paragraph goes on past the cut.
_SEAMS = (
    (r"\n[^\S\n]*\n|\r\r|" + BREAK, False),
    (r"\.(?<=[a-z]{6}\.)[^\S\r\n]*[\r\n]", False),
    (r"\n|\r", False),
    (r"\.(?<=[a-z]{6}\.) +(?=[A-Z])|。(?=\w)", True),
    (r"[.!?] ", True),
    (r"\s", True),
)


class Block(NamedTuple):
    texts: Sequence[str]
    """Consecutive documents, the first of them numbered `first`."""
    first: int
    start: int = 0
    stop: int | None = None
    """With `start`, the part to take of a single large document."""
    continues: bool = False
    """Whether it starts inside a paragraph."""

    def join(self) -> tuple[str, Offsets]:
        """The text, and where each document starts in it."""
        if len(self.texts) == 1:
            return self.texts[0][self.start : self.stop], np.zeros(1, np.int64)
        return BREAK.join(self.texts), pointers(_lengths(self.texts) + 1)[:-1]


def make_blocks(documents: Sequence[Document]) -> Iterator[Block]:
    """Documents that are already split count as empty."""
    texts = [
        "" if document.spans is not None else _prose(document) if document.headings else document.text
        for document in documents
    ]
    bounds = pointers(_lengths(texts) + 1)
    first = 0
    while first < len(texts):
        last = int(bounds.searchsorted(bounds[first] + BLOCK_CHARACTERS, "right")) - 1
        if last > first:
            yield Block(texts[first:last], first)
        else:
            yield from _cut(texts[first], first)
        first = max(last, first + 1)


def _lengths(texts: Sequence[str]) -> Offsets:
    return np.fromiter(map(len, texts), np.int64, len(texts))


def _prose(document: Document) -> str:
    """The text with each heading overwritten, so that offsets hold."""
    pieces, at = [], 0
    for start, end, _ in document.headings:
        start, end = max(start, at), min(end, len(document.text))
        if start < end:
            pieces += [document.text[at:start], "\n" * (end - start) if end - start > 1 else BREAK]
            at = end
    return "".join([*pieces, document.text[at:]])


def _cut(text: str, number: int) -> Iterator[Block]:
    start, continues = 0, False
    while len(text) - start > BLOCK_CHARACTERS:
        stop, inside = _find_seam(text, start + BLOCK_CHARACTERS * 7 // 8, start + BLOCK_CHARACTERS)
        yield Block([text], number, start, stop, continues)
        start, continues = stop, inside
    yield Block([text], number, start, None, continues)


def _find_seam(text: str, start: int, stop: int) -> tuple[int, bool]:
    for pattern, inside in _SEAMS:
        if found := re.compile(pattern).search(text, start, stop):
            return found.end(), inside
    return stop, True
