"""What counts as prose, and the building of a Document from paragraphs and headings."""

import re
from typing import Any

from comprehensum.readers.formats.unwrapping import join_wraps
from comprehensum.readers.source import Source
from comprehensum_shared.text.document import Document, Heading
from comprehensum_shared.text.punctuation import CLOSERS, NESTED_BULLETS, STOPS, UNSPACED_STOPS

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

_CITED_WORK = re.compile(
    r"\((?:1[5-9]|20)\d\d[a-z]?(?:[,-][^()]{1,15})?\)[.,:]|[.,;] (?:1[5-9]|20)\d\d[a-z]?[.;]"
    r"|\b(?:doi|ISBN|arXiv)\b|\bpp?\. ?\d|\d\(\d+\)[:,]"
)
_AUTHOR_FIRST = re.compile(
    r"(?:\[\d+\] |\d+\. )?(?:[A-Z][\w.'’-]*[ ,]+){0,3}[A-Z][\w'’-]*(?:[.,]| \(| et al| and [A-Z]| & )"
)
_DENIAL = re.compile(
    r"(?:the |common )?(?:myth|misconception|rumou?r|claim|fiction|false|wrong|incorrect"
    r"|don['’]?t|do not|avoid)s?(?: #?\d+)?:?",
    re.IGNORECASE,
)
_REFUSAL = re.compile(
    r"rejected|declined|refused|withdrawn|not (?:approved|accepted|adopted|met)", re.IGNORECASE
)
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]{2}|(?<!\S)[\"'(¿¡“]?[^\W\d_]")
"""A word, or two characters of a script that is written without spaces."""
_ANCHOR_SIGN = re.compile(r" ?¶$| [#§]$")
TYPED_BULLET = re.compile(f"^[{BULLETS}] ?")
_OWN_MARKER = re.compile(r"\(?(?:\d\d?[.)]|[a-z]\)) |[-–] ")
_OUR_BULLET = re.compile(f"^[{NESTED_BULLETS}] ", re.MULTILINE)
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


def is_prose_cell(cell: str) -> bool:
    """Whether a table's cell holds a sentence or a clause, and not a label or a figure."""
    words = len(WORD.findall(cell))
    return words >= 6 or (words >= 3 and ends_sentence(cell))


def under_labels(cell: str, *labels: str) -> str:
    """A cell by "Myth" or "Rejected" says the opposite without that word, so it takes the word along."""
    label = next(
        (each for each in map(tidy, labels) if _DENIAL.fullmatch(each) or _REFUSAL.fullmatch(each)), None
    )
    return f"{label.rstrip(':')}: {cell}" if label else cell


def as_item(text: str, depth: int) -> str:
    """A list shows in the text as it does in a plain one, so that its items keep to what leads in to them."""
    if not depth or _OWN_MARKER.match(text):
        return text
    return f"{NESTED_BULLETS[min(depth, len(NESTED_BULLETS)) - 1]} {text}"


def without_bullets(text: str) -> str:
    return _OUR_BULLET.sub("", text)


def _is_cited_work(text: str) -> bool:
    return bool(_AUTHOR_FIRST.match(text) and _CITED_WORK.search(text))


class Prose:
    """Takes a document's blocks in order. Which blocks are prose is for a reader to tell from the markup."""

    def __init__(self, source: Source) -> None:
        self._source, self._length = source, 0
        self._blocks: list[str] = []
        self._headings: list[Heading] = []
        self._pages: list[tuple[int, int]] = []
        self._back_matter = 0
        """The level of the heading, if this is a section where works may be listed."""
        self._after_code = False
        """Whether the last lead-in was to code. A list after that is left unmarked, or it would take it."""

    def heading(self, text: str, level: int, page: int | None = None) -> None:
        if text := _ANCHOR_SIGN.sub("", tidy(text)):
            if not self._back_matter or level <= self._back_matter:
                self._back_matter = level if BACK_MATTER.fullmatch(text) else 0
            self._after_code = False
            self._headings.append(Heading(self._length, self._length + len(text), level))
            self._add(text, [(0, page)] if page else None)

    def paragraph(self, text: str, depth: int = 0) -> None:
        """`depth` is how many lists it is in."""
        text = tidy(text)
        if bullet := TYPED_BULLET.match(text):
            text, depth = text[bullet.end() :], depth or 1
        # "References" and "Citations" also stand over prose, so an entry must have the form of one.
        if self._back_matter and _is_cited_work(text):
            self.leave_out("references", text)
        elif _LETTER_OR_DIGIT.search(text):
            self._after_code &= depth > 0
            self.tidy_paragraph(
                as_item(text, depth * (not self._after_code)) if depth else self._labelled(text)
            )

    def tidy_paragraph(self, text: str, pages: list[tuple[int, int]] | None = None) -> None:
        """One that needs no cleaning. `pages` has (offset in it, page number) for each page it is on."""
        if _LETTER_OR_DIGIT.search(text):
            self._add(text, pages)

    def leave_out(self, kind: str, text: str) -> None:
        """Count text that a person would see, so that the user is told where there is much of it."""
        self._source.left_out[kind] += len(" ".join(text.split()))
        last = self._blocks[-1] if self._blocks else ""
        self._after_code |= kind == "code" and last.endswith(":") and not _OUR_BULLET.match(last)

    def document(self, title: str | None = None, **fields: Any) -> Document:
        """With no title given, a heading that opens the text and outranks all others is the title."""
        text, headings = "\n\n".join(self._blocks), tuple(self._headings)
        if not title and headings and headings[0].start == 0:
            first = headings[0]
            title = text[: first.end] if all(other.level > first.level for other in headings[1:]) else None
        if len(headings) == len(self._blocks):
            headings = ()  # An outline: its lines are all that it says.
        return Document(
            self._source.id, text, tidy(title or "") or None, headings, tuple(self._pages), **fields
        )

    def _labelled(self, text: str) -> str:
        """The paragraph under a line such as "Myth" takes that word along. "Claims" names a topic."""
        label = self._blocks[-1] if self._blocks else ""
        if not _DENIAL.fullmatch(label) or label[-1] in "sS" or text.startswith(label.rstrip(":")):
            return text
        if not self._headings or self._headings[-1].end + 2 < self._length:
            self._length -= len(self._blocks.pop()) + 2
        return under_labels(text, label)

    def _add(self, text: str, pages: list[tuple[int, int]] | None) -> None:
        for offset, page in pages or ():
            if not self._pages or self._pages[-1][1] != page:
                self._pages.append((self._length + offset, page))
        self._blocks.append(text)
        self._length += len(text) + 2
