"""A page's characters as a person sees them. Each keeps its position in PDFium's text."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_letters

from comprehensum.readers.formats.pdf.pdfium import FILLER, Page, paint

UNKNOWN = "\ufffd"
"""A glyph whose meaning the file does not give."""

ACCENTS = {
    "´": "\u0301",
    "¨": "\u0308",
    "ˆ": "\u0302",
    "˜": "\u0303",
    "ˇ": "\u030c",
    "¸": "\u0327",
    "`": "\u0300",
    "˘": "\u0306",
    "˙": "\u0307",
    "˚": "\u030a",
    "˝": "\u030b",
}

_LOOSE_ACCENT = re.compile(r"[´¨ˆ˜ˇ¸](?<= .)(?=\s|$)")
_SAMPLE_STEP = 199
_SENTENCE_END = re.compile(r"\.(?<=[^A-Z.].)(?=[ \r])")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_MAYBE_SYMBOL = re.compile(r"[^a-z ,.\r\n](?![a-z]{2})|\b[b-z]\b")
_TEXT_LIKE = f"{ascii_letters},."
_FONT_DEPENDENT = re.compile("[\xad\uf020-\uf0b6\uf0b8-\uf0ff]")
_PLAIN_F, _LIGATURE = 0.4, (0.5, 0.7)  # widths, as shares of the font's size
_AFTER_FL = re.compile(r"[iouy]|a(?!b)|e(?:[acetwx]|s[hs]|\b)|(?<=\sf)ed")
_F_BEFORE_GAP = re.compile(r"f (?=\S)")
# At the end of a line or at its start. Each has a hint that is much quicker to search for.
_LINE_NUMBERS = (
    (re.compile(r"\r(?<=[0-9]\r)"), re.compile(r"[0-9](?<= .)[0-9]{0,3}(?=\r|\Z)")),
    (re.compile(r"\n[0-9]{1,4} "), re.compile(r"[0-9](?<![^\n].)[0-9]{0,3}(?= )")),
)

Changes = Iterator[tuple[int, str]]
"""Positions, and the character to put at each."""


def seen_text(page: Page) -> str:
    finders = (
        _unknown_symbols,
        _font_dependent,
        _lost_letters,
        _halved_ligatures,
        _loose_accents,
        _line_numbers,
        _hidden,
    )
    changes = [change for find in finders for change in find(page)]
    if not changes:
        return page.text
    characters = list(page.text)
    for at, character in changes:
        characters[at] = character
    return "".join(characters)


def is_scan(page: Page) -> bool:
    """Whether its text is the unseen layer that OCR lays over a picture."""
    paints = [paint(item) for item in page.items(range(0, len(page.text), len(page.text) // 20 + 1)) if item]
    return 2 * paints.count("none") > len(paints) and any(drawing.is_picture for drawing in page.drawings())


def accented(letter: str, accent: str) -> str:
    """One character, if Unicode has one for the two. TeX puts an accent on a dotless i."""
    return unicodedata.normalize("NFC", letter.replace("ı", "i") + ACCENTS[accent])


def _hidden(page: Page) -> Changes:
    """Text with no paint, or white on white."""
    length = len(page.text)
    # Paint is slow to ask for, so the page is sampled, with the end of every sentence.
    sample = [
        *range(0, length, _SAMPLE_STEP),
        length - 1,
        *(end.start() for end in _SENTENCE_END.finditer(page.text)),
    ]
    if all(paint(item) == "ink" for item in set(page.items(sample)) if item) or is_scan(page):
        return
    drawings, hidden = list(page.drawings()), {}
    for at, item in enumerate(page.items(range(length))):
        if item and item not in hidden:
            box = page.box(at)
            x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
            hidden[item] = paint(item) == "none" or (
                paint(item) == "white"
                and not any(d.left < x < d.right and d.bottom < y < d.top for d in drawings)
            )
        if item and hidden[item]:
            yield at, "\n" if page.text[at] in "\r\n\ufffe" else FILLER


def _unknown_symbols(page: Page) -> Changes:
    """A font with no Unicode values gives noise, in which control characters are sure to turn up."""
    text = page.text
    if not _CONTROL.search(text):
        return
    # Old TeX files have none for any font, but their glyphs are numbered as in ASCII.
    sample = range(0, len(text), _SAMPLE_STEP)
    if 2 * sum(map(page.is_unmapped, sample)) >= len(sample):
        return
    for found in _MAYBE_SYMBOL.finditer(text):
        if page.is_unmapped(at := found.end() - 1):
            yield at, UNKNOWN
            for step in (-1, 1):
                beside = at + step
                while 0 <= beside < len(text) and page.is_unmapped(beside) and text[beside] in _TEXT_LIKE:
                    yield beside, UNKNOWN
                    beside += step


def _font_dependent(page: Page) -> Changes:
    """Word gives "µ" and "≥" as private characters of the Symbol font. A soft hyphen may be drawn or not."""
    for found in _FONT_DEPENDENT.finditer(page.text):
        at = found.start()
        if found[0] == "\xad":
            box = page.box(at)
            yield at, "-" if box.right - box.left > 0.5 else FILLER
        elif (font := page.style(at)[2]).symbol or font.dingbats:
            from comprehensum.readers.formats.symbols import as_drawn

            yield at, as_drawn(found[0], "symbol" if font.symbol else "wingdings")


def _lost_letters(page: Page) -> Changes:
    """Where letters are drawn one by one, PDFium takes the second italic f of "differ" for a copy."""
    if page.runs(len(page.text) // 2, 20) < 12:
        return
    gaps = [
        found.start() for found in _F_BEFORE_GAP.finditer(page.text) if page.style(found.start())[2].italic
    ]
    following = dict(pairwise(page.all_items())) if gaps else {}
    for at in gaps:
        first, read_next = page.items((at, at + 2))
        if first and (second := following.get(first)) and second != read_next:
            (left, bottom, right, top), twin = page.bounds(first), page.bounds(second)
            if twin[0] < right and abs(twin[1] - bottom) + abs(twin[3] - top) < 0.01:
                yield at, "ﬀ"
                origin = page.style(at)[0].e
                if page.style(at + 2)[0].e - origin < 2.4 * (twin[0] - left):
                    yield at + 1, FILLER


def _halved_ligatures(page: Page) -> Changes:
    """Some files give "f" for the fi and fl ligatures, so "filed" reads "fled". Their width shows them."""
    text = page.text
    if text.count("fi") + text.count("ﬁ") > 1:
        return
    widths = {found.start(): page.advance(found.start()) for found in re.finditer("f(?=[a-z\ufffe])", text)}
    # In small capitals and on a typewriter every f is wide.
    with_narrow = {page.font_name(at) for at, width in widths.items() if 0 < width < _PLAIN_F}
    for at, width in widths.items():
        if widths.get(at - 1) == 0:  # The second letter of an ff that is given in full.
            continue
        is_no_word = text[at + 1] in "dgnx" and with_narrow and not page.style(at)[2].fixed
        if _LIGATURE[0] < width < _LIGATURE[1] and (is_no_word or page.font_name(at) in with_narrow):
            yield at, "ﬂ" if _AFTER_FL.match(text, at + 1) else "ﬁ"


def _loose_accents(page: Page) -> Changes:
    """PDFium may give an accent after its word, or at its line's end. It belongs to the letter under it."""
    text = page.text
    for found in _LOOSE_ACCENT.finditer(text):
        box = page.box(at := found.start())
        middle = (box.left + box.right) / 2
        for letter in range(at - 1, max(text.rfind("\n", 0, at), at - 200), -1):
            composed = accented(text[letter], found[0])
            if len(composed) == 1 and (box := page.box(letter)).left < middle < box.right:
                yield from ((letter, composed), (at - 1, FILLER), (at, FILLER))
                break


def _line_numbers(page: Page) -> Changes:
    """Drafts and legal texts count their lines, or every fifth, in the margin."""
    text = page.text
    for hint, pattern in _LINE_NUMBERS:
        if len(hint.findall(text)) < 3:
            continue
        numbers = [number for number in pattern.finditer(text) if _stands_apart(page, number)]
        for step in (1, 5):
            pairs = [
                (a, b)
                for a, b in pairwise(numbers)
                if int(b[0]) - int(a[0]) == step and int(a[0]) % step == 0
            ]
            are_years = all(1800 < int(a[0]) < 2100 for a, _ in pairs) and len(pairs) < 20
            if len(pairs) < 3 or are_years:
                continue
            if step * len(pairs) >= text.count("\n") / 3 or _is_small(page, pairs[1][0]):
                yield from ((at, " ") for pair in pairs for number in pair for at in range(*number.span()))


def _nearest_in_line(number: re.Match[str]) -> int:
    """The position of the character across the space after it, or else before it."""
    return number.end() + 1 if number.string[number.end() : number.end() + 1] == " " else number.start() - 2


def _stands_apart(page: Page, number: re.Match[str]) -> bool:
    """A number in a sentence is only a space away from it."""
    at = _nearest_in_line(number)
    first, second = (number.end() - 1, at) if at > number.start() else (at, number.start())
    right = page.box(first).right
    box = page.box(second)
    return bool(abs(box.left - right) > 0.6 * (box.top - box.bottom))


def _is_small(page: Page, number: re.Match[str]) -> bool:
    return page.size(number.start()) < 0.85 * page.size(_nearest_in_line(number))
