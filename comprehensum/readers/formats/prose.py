"""What counts as prose, and the building of a Document from paragraphs and headings."""

import re

from comprehensum.readers.formats.unwrapping import join_wraps
from comprehensum_shared.text.document import Document, Heading
from comprehensum_shared.text.punctuation import CLOSERS, STOPS, UNSPACED_STOPS

BULLETS = "•◦▪▫■□●○‣⁃∙·➢➤►✓✔\uf000-\uf8ff"

CAPTION = re.compile(
    r"(?i:(?:supplementary |extended data )?(?:fig(?:ure|ura)?\.?|tab(?:le|leau|elle|la|ela|\.)|listing"
    r"|algorithm|scheme|chart|exhibit|plate|abb(?:ildung|\.)|рис(?:унок|\.)|таблица|图|表|図))"
    r" ?(?:[A-Z]?\.?\d+(?:[.\-–]\d+)*[a-z]?|[IVX]+)(?:$| ?[:|—–]|\.(?!\d)| - | [A-Z][a-z])"
)

BACK_MATTER = re.compile(
    r"(?:[\dIVX]+\.? +)?(?:references?(?: and notes| cited| list)?|bibliograph(?:y|ie)"
    r"|(?:works|literature) cited|footnotes|endnotes|citations|external links|further reading|see also"
    r"|(?:table of )?contents"
    r"|literatur(?:verzeichnis)?|einzelnachweise|weblinks|références|refer[eê]ncias|bibliograf[ií]a"
    r"|(?:список )?литератур[аы]|参考文献):?",
    re.IGNORECASE,
)
"""Headings over lists that point elsewhere."""

_CREDIT = re.compile(
    r"(?:(?:Written |Posted |Published |Words |Story |Photos? )?[Bb]y:?|Authors?:) (?:[A-Z][\w.'’-]*[ ,]*){2}"
    r"|(?:Posted|Published|(?:Last u|U)pdated|Last modified)\b.*\d"
    r"|(?:[A-Z][a-z]+,? )?(?:\d\d? [A-Z][a-z]+\.?|[A-Z][a-z]+\.? \d\d?),? \d{4}\b[^a-z]*$"
)
_LETTER = re.compile(r"[^\W\d_]")
_BULLET = re.compile(f"[{BULLETS}] ?")
_SENTENCE_END = re.compile(rf"[{STOPS}][{re.escape(CLOSERS)}\u2060]*(?:\s?\[[^\]]{{1,20}}\])*$")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_SENTENCE_BREAK = re.compile(rf"[^\W\d]{{2}}[{STOPS}](?:\s|$)|[{UNSPACED_STOPS}]")


def ends_sentence(text: str) -> bool:
    """Closing quotes and citation marks may follow the stop."""
    last = text[-1:]
    return last == "." or (not last.isalnum() and _SENTENCE_END.search(text[-40:]) is not None)


def is_running_text(cell: str) -> bool:
    """Whether a table's cell holds paragraphs, as it does where the table only lays out the page."""
    return len(cell) >= 200 and len(_SENTENCE_BREAK.findall(cell)) >= 2


def tidy(text: str) -> str:
    if "\n" in text:
        text = join_wraps(text)
    return " ".join((text if text.isascii() else _INVISIBLE.sub("", text)).split())


class Prose:
    """Takes a document's blocks in order, and leaves out captions, bylines and reference lists."""

    def __init__(self) -> None:
        self._blocks: list[str] = []
        self._length = 0
        self._headings: list[Heading] = []
        self._pages: list[tuple[int, int]] = []
        self._in_back_matter = False

    def heading(self, text: str, level: int, page: int | None = None) -> None:
        if text := tidy(text).rstrip(" #¶§"):
            self._in_back_matter = bool(BACK_MATTER.fullmatch(text))
            if not self._in_back_matter:
                self._headings.append(Heading(self._length, self._length + len(text), level))
                self._add(text, [(0, page)] if page else None)

    def paragraph(self, text: str) -> None:
        text = tidy(text)
        if bullet := _BULLET.match(text):
            text = text[bullet.end() :]
        # A manual may have a chapter of real prose under "References".
        if self._in_back_matter and (not is_running_text(text) or re.search(r"\b(?:19|20)\d\d\b", text)):
            return
        if not (len(text) < 300 and CAPTION.match(text)):
            self.tidy_paragraph(text)

    def tidy_paragraph(self, text: str, pages: list[tuple[int, int]] | None = None) -> None:
        """One that needs no cleaning. `pages` has (offset in it, page number) for each page it is on."""
        is_credit = len(text) < 100 and _CREDIT.match(text) and not ends_sentence(text)
        if not is_credit and _LETTER.search(text):
            self._add(text, pages)

    def document(self, id: str, title: str | None = None) -> Document:
        """With no title given, a heading that opens the text and outranks all others is the title."""
        text, headings = "\n\n".join(self._blocks), tuple(self._headings)
        if not title and headings and headings[0].start == 0:
            first = headings[0]
            title = text[: first.end] if all(other.level > first.level for other in headings[1:]) else None
        if len(headings) == len(self._blocks):
            headings = ()  # An outline: its lines are all that it says.
        return Document(id, text, tidy(title or "") or None, headings, tuple(self._pages))

    def _add(self, text: str, pages: list[tuple[int, int]] | None) -> None:
        for offset, page in pages or ():
            if not self._pages or self._pages[-1][1] != page:
                self._pages.append((self._length + offset, page))
        self._blocks.append(text)
        self._length += len(text) + 2
