"""Raised and lowered characters. They are marked in each piece of a line, and spelled once it is whole."""

import re

from comprehensum.readers.formats.pdf.characters import UNKNOWN
from comprehensum.readers.formats.pdf.pdfium import BREAK, FILLER, Page
from comprehensum.readers.formats.scripts import Scripts, subscript

RAISED, LOWERED = "\ufdd0", "\ufdd1"
"""Noncharacters. One stands before each shifted character."""

# Asking about every character would be slow, so only words such as these are looked at.
_DIGIT_OR_SIGN = re.compile(r"[0-9*∗†‡§+−α-ω[](?:(?<=\[)[^\]]{1,25}\])?[^ \t]*")
_VARIABLE = re.compile(
    r" (?=\(?(?:[A-Za-z]{2}|[A-Z]{2,}[a-rt-z]|[A-Za-z](?:max|min))\b)"
    r"(?!a[mnst]|b[ey]|do|go|[hmw]e|i[fnst]|my|no|o[fnr]|so|to|u[ps]|[AI][nst]|If|We|On)[^ \t]+"
)
_GAP_BEFORE_STOP = re.compile(rf" (?<=[{RAISED}{LOWERED}]. )(?=[,;:)]|\.(?! \.))")
_RUN = re.compile(rf"(?:{RAISED}.(?: (?={RAISED}))?)+|(?:{LOWERED}.)+")
_FRACTION = re.compile(rf"(?<![^\W\d])((?:{RAISED}\d)+) ?((?:{LOWERED}\d)+)(?![^\W\d])")
_NEVER_SHIFTED = f" ´¨ˆ˜ˇ¸`˘˙˚˝¯′{FILLER}{BREAK}{UNKNOWN}"
_SEVERAL_MARKS = re.compile(r"(?:\[[^\]]{1,25}\],? ?){2,}|(?:\d+,)+[*∗†‡§,]+")
_UNMARK = str.maketrans("", "", RAISED + LOWERED + FILLER)


def shift_of(rise: float, size: float, line_size: float) -> str:
    """The mark for text of this size at this height above its line, if it needs one."""
    if size < 0.92 * line_size:
        return RAISED if rise > 0.15 * line_size else LOWERED if rise < -0.07 * line_size else ""
    return ""


def marked(text: str, mark: str) -> str:
    return "".join(
        character if character in f" {UNKNOWN}" else mark + character for character in text.translate(_UNMARK)
    )


def mark_shifts(page: Page, text: str, start: int, y: float, size: float, *, is_cut: bool) -> str:
    """A line's text with its marks. PDFium often cuts a line just after a shifted character."""
    words = [*_DIGIT_OR_SIGN.finditer(text), *_VARIABLE.finditer(text)]
    if not (words or is_cut):
        return text
    # A word that is found twice counts from its earlier start.
    starts = {len(text): text.rfind(" ") + 1} if is_cut else {}
    for word in words:
        first = text.rfind(" ", 0, word.start() + 1) + 1
        starts[word.end()] = min(first, starts.get(word.end(), first))
    spans = sorted((first, end) for end, first in starts.items())
    marks: list[tuple[int, str]] = []
    for first, end in spans:
        before = max(first - 2, 0)
        if first and page.runs(start + before, end - before) < 2 and not (marks and marks[-1][0] == before):
            continue
        level = y
        for at in range(first, end):
            rise = page.baseline(start + at) - y
            if not -0.07 * size < rise < 0.15 * size and abs(rise) < size and text[at] not in _NEVER_SHIFTED:
                mark = shift_of(rise, page.size(start + at), size)
                # A scan's lines slope, so type of full size must step away from its neighbour.
                if not mark and at > first and text[at].isdigit() and abs(y + rise - level) > 0.24 * size:
                    mark = RAISED if rise > 0 else LOWERED
                if mark:
                    marks.append((at, mark))
                    continue
            level = y + rise
    for at, mark in sorted(dict(marks).items(), reverse=True):
        text = f"{text[:at]}{mark}{text[at:]}"
    return text


def spell_shifts(text: str, scripts: Scripts) -> str:
    """Powers and subscripts as such, and no note marks."""
    if RAISED in text and LOWERED in text:
        text = _FRACTION.sub(r"\1⁄\2", text)
    text = _GAP_BEFORE_STOP.sub("", text)
    spelled, done = "", 0
    for run in _RUN.finditer(text):
        spelled += text[done : run.start()].replace(FILLER, "")
        shifted, done = run[0].translate(_UNMARK), run.end()
        if run[0][0] == LOWERED:
            spelled += subscript(shifted)
        elif not _SEVERAL_MARKS.fullmatch(shifted) and (
            raised := scripts.raised(shifted, spelled, text[done : done + 40].translate(_UNMARK))
        ):
            spelled += raised
        elif text[done : done + 1] in ".,;:)":
            spelled = spelled.rstrip()
        elif spelled[-2:].isalpha() and text[done].islower():  # The mark stood for the space after a word.
            spelled += " "
    return (spelled + text[done:]).strip()
