"""A page as measured lines of text. Distances are in points, and y grows up the page."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from math import hypot
from statistics import median

from comprehensum.readers.pdf.pdfium import BREAK, FILLER, Page

_LINE = re.compile(rf"[^\s{BREAK}][^\r\n{BREAK}]*{BREAK}?")
_WORD = re.compile(r"[^\W\d_]{3}")
_SPACES = re.compile(r" +")
_NOTE_MARK = re.compile(
    r"[0-9*∗†‡](?<=[^\s\d(\[][0-9*∗†‡])(?<![A-Z-].)(?<!\d[.,].)(?<!\b\w.)\d?(?:[,–-]\d\d?)*(?!\w)"
)
_LINE_NUMBERS = (re.compile(r" (\d{1,4})(?=\r)"), re.compile(r"\n(\d{1,4}) "))

Gap = tuple[int, int, float, float]
"""Its start and end in the page's text, and its left and right edge."""


@dataclass(slots=True)
class Line:
    text: str
    start: int
    """Position in the page's text."""
    left: float
    right: float
    y: float
    size: float
    bold: bool
    fixed: bool
    """In a typewriter font."""
    turn: int
    """Quarter turns from upright, or -1 if it runs at a slant. It is measured as if turned back."""
    tabular: bool = False
    """Has wide gaps, as between a table's cells."""
    footnote: bool = False
    """Opens with a raised mark."""


def read_lines(page: Page) -> list[Line]:
    """In the order drawn, without line numbers, footnote marks, or stamps that run across the text."""
    text = _without_note_marks(page, _without_line_numbers(page.text))
    lines = [_measure(page, found[0].rstrip(), found.start()) for found in _LINE.finditer(text)]
    if any(line.turn for line in lines):
        amounts: Counter[int] = Counter()
        for line in lines:
            amounts[line.turn] += len(line.text)
        usual = amounts.most_common(1)[0][0]
        lines = [line for line in lines if line.turn == usual]
    if lines and not lines[0].turn:
        lines = _cut_at_gutters(page, lines)
        _mark_tabular(page, lines)
    return _join_fragments(lines)


def _measure(page: Page, text: str, start: int) -> Line:
    length = len(text)
    # A word from the middle stands for the line: its ends may be marks or symbols.
    word = _WORD.search(text, length >> 1) or _WORD.search(text)
    matrix, size, (bold, fixed) = page.style(start + word.start() if word else start)
    a, b, y = matrix.a, matrix.b, matrix.f
    last = start + length - 1
    if a > 0 and -0.1 * a < b < 0.1 * a:
        turn, size = 0, abs(size * matrix.d)
        left = page.box(start).left
        right = page.box(last).right
        if right < left:  # Right to left.
            left, right = page.box(last).left, page.box(start).right
    else:
        turn = -1 if min(abs(a), abs(b)) > 0.1 * hypot(a, b) else 2 if abs(a) > abs(b) else 1 if b > 0 else 3
        size, y = abs(size) * hypot(a, b), {1: -matrix.e, 3: matrix.e}.get(turn, -y)
        edges = []
        for at in (start, last):
            box = page.box(at)
            edges += {1: (box.bottom, box.top), 3: (-box.bottom, -box.top)}.get(turn, (-box.left, -box.right))
        left, right = min(edges), max(edges)
    if size < 2:  # Bitmap fonts state no true size.
        size = max(round(2.2 * (right - left) / length), 1)
    if bold or fixed:
        first, final = page.style(start)[2], page.style(last)[2]
        bold = bold and final.bold and (first.bold or not text[0].isalpha())
        fixed = fixed and final.fixed and first.fixed
    line = Line(text, start, left, right, y, size, bold, fixed, turn)
    if word and text[0] in "123456789*∗†‡":
        line.footnote = page.style(start)[0].f - y > 0.2 * size
    return line


def _without_line_numbers(text: str) -> str:
    """Drafts and legal texts count their lines in the margin."""
    for pattern in _LINE_NUMBERS:
        numbers = list(pattern.finditer(text))
        steps = [pair for pair in pairwise(numbers) if int(pair[1][1]) - int(pair[0][1]) == 1]
        if len(steps) >= max(5, text.count("\n") / 3):
            characters = list(text)
            for number in {number for pair in steps for number in pair}:
                characters[number.start(1) : number.end(1)] = " " * len(number[1])
            text = "".join(characters)
    return text


def _without_note_marks(page: Page, text: str) -> str:
    def blank_if_raised(mark: re.Match[str]) -> str:
        before = page.style(mark.start() - 1)[0].f
        matrix, size, _ = page.style(mark.start())
        return FILLER * len(mark[0]) if matrix.f - before > 0.2 * abs(size * matrix.d) else mark[0]

    return _NOTE_MARK.sub(blank_if_raised, text)


def _gaps(page: Page, line: Line, least: float) -> list[Gap]:
    """Spaces wider than `least` times the font's size."""
    gaps = []
    for space in _SPACES.finditer(line.text):
        start, end = line.start + space.start(), line.start + space.end()
        left = page.box(start - 1).right
        right = page.box(end).left
        if right - left > least * line.size:
            gaps.append((space.start(), space.end(), left, right))
    return gaps


def _cut_at_gutters(page: Page, lines: list[Line]) -> list[Line]:
    """Some programs draw a page row by row, and PDFium then runs the columns' lines together."""

    def between_columns(line: Line) -> list[Gap]:
        gaps = _gaps(page, line, 0.9)
        ends = [0, *(gap[0] for gap in gaps), len(line.text)]
        wordy = [line.text.count(" ", start + 1, end) >= 3 for start, end in pairwise(ends)]
        return [gap for gap, sides in zip(gaps, pairwise(wordy), strict=True) if all(sides)]

    widest = max(line.right - line.left for line in lines)
    wide = [line for line in lines if line.right - line.left > max(0.7 * widest, 300)]
    if len(wide) < 3 or not any(between_columns(wide[len(wide) * at // 4]) for at in (1, 2, 3)):
        return lines
    margins = Counter(round(gap[3]) for line in wide for gap in between_columns(line))
    gutters = [margin - 2 for margin, count in margins.items() if count >= max(3, len(wide) / 4)]
    cut = []
    for line in lines:
        start = 0
        for end, following, left, right in _gaps(page, line, 0.9):
            if any(left < gutter < right for gutter in gutters):
                cut.append(_measure(page, line.text[start:end], line.start + start))
                start = following
        cut.append(_measure(page, line.text[start:], line.start + start) if start else line)
    return cut


def _mark_tabular(page: Page, lines: list[Line]) -> None:
    """Gaps are slow to measure, so only lines with few characters for their width are looked at."""
    spreads = [(line.right - line.left) / (len(line.text) * line.size) for line in lines]
    suspect = min(1.18 * median(spreads), 0.58)
    for line, spread in zip(lines, spreads, strict=True):
        if spread > suspect and " " in line.text:
            # The gap after a list's marker or a heading's number does not count.
            line.tabular = any(gap[0] > 5 or line.text[: gap[0]].isalpha() for gap in _gaps(page, line, 1.4))


def _join_fragments(lines: list[Line]) -> list[Line]:
    """PDFium may end a line at a raised or lowered character."""
    joined = lines[:1]
    for line in lines[1:]:
        last = joined[-1]
        if last.y - line.y > last.size:
            joined.append(line)
            continue
        size, gap = max(line.size, last.size), line.left - last.right
        is_marker = len(last.text) <= 5 and not last.text.isalpha()
        if abs(last.y - line.y) > 0.7 * size or not -size < gap < (3 if is_marker else 0.9) * size:
            joined.append(line)
            continue
        if not (line.text.isdigit() and line.y - last.y > 0.2 * size and len(last.text) > 3):
            if len(line.text) > len(last.text):
                last.footnote |= is_marker and last.y - line.y > 0.2 * size
                last.y, last.size, last.bold, last.fixed = line.y, line.size, line.bold, line.fixed
            last.text += f" {line.text}" if gap > 0.15 * size else line.text
        last.right = line.right
        last.tabular |= line.tabular
    return joined
