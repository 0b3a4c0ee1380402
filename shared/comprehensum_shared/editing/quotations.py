"""Which words are somebody else's, and so must stay as they are."""

import re

from comprehensum_shared.editing.edit import Edit, Place, Sentence
from comprehensum_shared.text.document import Document

_REACH = 1500
"""How many characters of the paragraph are read on each side of a span."""
_MARK = re.compile(r"""["“”„«»‘’'`](?:(?<=`)`|(?<=')'(?!'))?""")
_OPENER, _DOUBLE = re.compile(r'(?:[“„«"]|``) ?[A-ZÀ-ÞА-Я]'), re.compile("[\"“”„«»]|``|''")
_PARAGRAPH_BREAK = re.compile(r"\n[ \t\r]*\n")
_ELISION = re.compile(r"\d\ds?\b(?!['’])|(?:em|n|til|till|tis|twas|cause|bout|s)\b", re.IGNORECASE)
_SINGLE, _BEFORE_AN_OPENER = frozenset("‘’'`"), '([{—–-_:/`"“'


def quoted_spans(document: Document, start: int, end: int) -> list[tuple[int, int]]:
    """The parts of this span that are inside a quotation, with its marks, in order.

    A quotation left open runs to the end of its paragraph, and one never opened runs from the start.
    """
    text = document.text
    first, last = _read_from(text, start), min(end + _REACH, len(text))
    if found := _PARAGRAPH_BREAK.search(text, end, last):
        last = found.start()
    spans: list[tuple[int, int]] = []
    for opened, closed in sorted(_quotations(text, first, last)):
        opened, closed = max(opened, start), min(closed, end)
        if spans and opened <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(closed, spans[-1][1])
        elif opened < closed:
            spans.append((opened, closed))
    return spans


def is_quoted(document: Document, start: int, end: int) -> bool:
    return bool(quoted_spans(document, start, end))


def quotation_frame(sentence: Sentence) -> Edit | None:
    """One from the middle of a quotation has no marks of its own, so it would pass for the source's word."""
    text, start = sentence.source.text, sentence.start
    first = _read_from(text, start)
    if sentence.source.turns or not _OPENER.search(text, first, start) or _DOUBLE.search(sentence.text):
        return None
    around = (
        span for span in _quotations(text, first, sentence.end) if span[0] < start < sentence.end <= span[1]
    )
    opened = next((at for at, _ in around if _OPENER.match(text, at)), None)
    return (
        None
        if opened is None
        else Edit(start, start, "quotation", "Quoted:", Place(sentence.document, opened, start))
    )


def _read_from(text: str, start: int) -> int:
    """Where its paragraph opens, or as far back as is read."""
    first = max(start - _REACH, 0)
    return max(first, text.rfind("\n\n", first, start), text.rfind("\n\r\n", first, start))


def _quotations(text: str, first: int, last: int) -> list[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    open_at: dict[bool, int] = {}  # by whether the mark is a single one
    last_single, last_closed = None, first
    for match in _MARK.finditer(text, first, last):
        mark, (at, after) = match[0], match.span()
        left, right = text[at - 1 : at] or " ", text[after : after + 1] or " "
        single = mark in _SINGLE
        if single and right.isalnum() and (left.isalnum() or _ELISION.match(text, after)):
            continue
        if _opens(mark, left, right, single in open_at):
            open_at.setdefault(single, at)
            last_single = open_at[single] if single else last_single
        elif single in open_at:
            found.append((open_at.pop(single), last_closed := after))
            if not single:  # it closes an inner quotation too
                open_at.clear()
                last_single = None
        elif single:
            if last_single is not None and left in ",.?!":  # what closed it was "the players' union"
                found.append((last_single, after))
        elif not left.isdigit():  # inches
            found.append((last_closed, last_closed := after))
    return found + [(at, last) for at in open_at.values()]


def _opens(mark: str, left: str, right: str, is_open: bool) -> bool:
    if mark in ("“", "„", "«", "``", "‘", "`"):
        return not (is_open and not left.isspace() and not right.isalnum())  # German's „…“, and `code`
    if mark in "”»’":
        return False
    if right.isspace():
        return left.isspace() and not is_open and mark == '"'
    return left.isspace() or (not is_open and right.isalnum() and left in _BEFORE_AN_OPENER + ",")
