"""A page as measured lines of text. Distances are in points, and y grows up the page."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from math import hypot, inf
from statistics import median

from comprehensum.readers.formats.pdf.addresses import may_be_cut
from comprehensum.readers.formats.pdf.characters import UNKNOWN, seen_text
from comprehensum.readers.formats.pdf.pdfium import BREAK, FILLER, Page
from comprehensum.readers.formats.pdf.shifts import (
    LOWERED,
    RAISED,
    mark_shifts,
    marked,
    shift_of,
    spell_shifts,
)
from comprehensum.readers.formats.prose import is_prose_cell
from comprehensum.readers.formats.scripts import Scripts
from comprehensum_shared.text.divisions import LABEL

_LINE = re.compile(rf"[^ \t-\r\xa0\u2000-\u200a\u3000{BREAK}][^\r\n{BREAK}]*{BREAK}?")
_WORD = re.compile(r"[^\W\d_]{3}")
_WORD_START = re.compile(r"\b[^\W\d_]{2}")
_LOOSE = " \t\xa0´¨ˆ˜ˇ¸"
"""PDFium may move an accent to the end of its line."""
_POWERS = frozenset("⁰¹²³⁴⁵⁶⁷⁸⁹")
_SPACES = re.compile(r" +")
_BEFORE_CAPITAL = re.compile(r" (?<![.,;:?!] ) *(?=[A-Z])")

Gap = tuple[int, int, float, float]
"""Its start and end in its line's text, and its left and right edge."""


@dataclass(slots=True, eq=False)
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
    """Has wide gaps, as between a table's cells. A tab stands for each."""
    footnote: bool = False
    """Opens with a raised mark."""
    italic: bool = False
    at_gutter: bool = False
    """Cut from what stands to its right."""
    row: str = ""
    """The text of the table's row that it was cut from."""
    code_runs_on: bool | None = None
    """Whether it opens in a typewriter font, if the prose above it broke off in one."""

    @property
    def first_word_width(self) -> float:
        return (self.right - self.left) * (self.text.find(" ") + 1 or 2) / len(self.text)


def read_lines(page: Page, scripts: Scripts) -> list[Line]:
    """In the order drawn, without line numbers, footnote marks, or stamps that run across the text."""
    lines = _measure_all(page, seen_text(page))
    if 0 < sum(line.turn == -1 for line in lines) < 3:  # A watermark, however little else the page has.
        lines = [line for line in lines if line.turn != -1]
    if any(line.turn for line in lines):
        amounts: Counter[int] = Counter()
        for line in lines:
            amounts[line.turn] += len(line.text)
        usual = amounts.most_common(1)[0][0]
        lines = [line for line in lines if line.turn == usual]
    if lines and not lines[0].turn:
        lines = _find_cells(page, _cut_at_gutters(page, lines))
        for above, line in pairwise(lines):
            is_open = may_be_cut(above.text) and not (above.fixed and line.fixed)
            if is_open and page.style(above.start + len(above.text) - 1)[2].fixed:
                line.code_runs_on = page.style(line.start)[2].fixed
        for line, following in pairwise([*lines, lines[0]]):
            if not line.tabular and page.runs(line.start, len(line.text)) > 1:
                # A byline ends in the mark of the smaller affiliation under it.
                is_cut = abs(following.y - line.y) < 0.9 * line.size or following.size < 0.9 * line.size
                line.text = mark_shifts(page, line.text, line.start, line.y, line.size, is_cut=is_cut)
    lines = _join_fragments(lines)
    for line in lines:
        if line.text.isascii():
            continue
        if RAISED in line.text or LOWERED in line.text:
            opening, line.text = line.text[:2], spell_shifts(line.text, scripts)
            line.footnote = opening[0] == RAISED and line.text[:1] not in _POWERS
        line.text = line.text.replace(FILLER, "").strip(" ")
    return [line for line in lines if line.text]


def _measure_all(page: Page, text: str) -> list[Line]:
    """A line that runs on from the one above, in type of the same height, is spared a look at its font."""
    lines = []
    size, height, descent = inf, 0.0, 0.0
    words = " "
    for found in _LINE.finditer(text):
        start = found.start()
        above, words = words, found[0].rstrip(_LOOSE) or text[start]
        box = page.box(start)
        left, bottom = box.left, box.bottom
        its_height = box.top - bottom
        runs_on = words[0].islower() or (
            above[-1] != "." and 40 < len(above) < len(words) + 8 and words[0] > "9"
        )
        if runs_on and 0.975 * height < its_height < 1.025 * height and words[1:2] != " ":
            right = page.box(start + len(words) - 1).right
            if left < right:
                lines.append(Line(words, start, left, right, bottom + descent, size, False, False, 0))
                continue
        line = _measure(page, words, start, size)
        lines.append(line)
        is_plain = not (line.bold or line.fixed or line.turn)
        if not is_plain or line.size != size:
            size, height = line.size, 0.0
        if is_plain and not height and words[0].isalpha() and 0 < line.y - bottom < size / 2:
            matrix, first_size, font = page.style(start)
            if abs(first_size * matrix.d - size) < 0.1 and not font.bold:
                height, descent = its_height, line.y - bottom
    return lines


def _measure(page: Page, text: str, start: int, size_above: float) -> Line:
    length = len(text)
    # A word from the middle stands for the line: its ends may be marks or symbols.
    word = _WORD.search(text, length >> 1) or _WORD.search(text)
    matrix, size, font = page.style(start + word.start() if word else start)
    if not word and 1 < length < 40 and page.runs(start, length) > 1:  # A formula may open with a power.
        sizes = [page.size(start + at) * (text[at] != " ") for at in range(min(length, 6))]
        matrix, size, font = page.style(start + sizes.index(max(sizes)))
    elif word and length > 12 and size * matrix.d < size_above - 0.1:
        # The word may be a subscript, or in small capitals.
        words = [found.start() for found in _WORD_START.finditer(text)]
        places = [word.start(), *words[:: len(words) // 3 + 1]]
        sizes = [page.size(start + at) for at in places]
        trusted = length < 30 or abs(max(sizes) - size_above) < 0.1
        usual = max(sizes) if trusted else max(sorted(sizes)[len(sizes) // 2], sizes[0])
        matrix, size, font = page.style(start + places[sizes.index(usual)])
    bold, italic, fixed, *_ = font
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
        edges: list[float] = []
        for at in (start, last):
            box = page.box(at)
            edges += {1: (box.bottom, box.top), 3: (-box.bottom, -box.top)}.get(turn, (-box.left, -box.right))
        left, right = min(edges), max(edges)
    if size < 2:  # Bitmap fonts state no true size.
        size = max(round(2.2 * (right - left) / length), 1)
    if bold or fixed or italic:
        first, final = page.style(start)[2], page.style(last)[2]
        # Code in a sentence is often smaller.
        if fixed and not first.fixed and not turn and text[0].isalpha():
            size = max(size, page.size(start))
        bold = bold and final.bold and (first.bold or not text[0].isalpha())
        italic = italic and final.italic and (first.italic or not text[0].isalpha())
        fixed = fixed and final.fixed and first.fixed
    if text[1:2] == " " and text[0] not in "aAI":
        first = page.style(start)[2]
        # Bullets come as letters of a picture font, or with no meaning at all.
        if (
            first.dingbats
            or (text[0] == "o" and first.fixed)
            or ((text[0] < " " or text[0] == UNKNOWN) and text[2:5].istitle() and text[2:5].isalpha())
        ):
            text = f"•{text[1:]}"
    return Line(text, start, left, right, y, size, bold, fixed, turn, italic=italic)


def _gaps(page: Page, line: Line, least: float, spaces: re.Pattern[str] = _SPACES) -> list[Gap]:
    """Spaces wider than `least` times the font's size."""
    gaps = []
    for space in spaces.finditer(line.text):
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
    least = max(0.7 * widest, 300)
    wide = [line for line in lines if line.right - line.left > least]
    if len(wide) < 3 or not any(between_columns(wide[len(wide) * at // 4]) for at in (1, 2, 3)):
        return lines
    margins = Counter(round(gap[3]) for line in wide for gap in between_columns(line))
    gutters = [margin - 2 for margin, count in margins.items() if count >= max(3, len(wide) / 4)]
    return [
        piece
        for line in lines
        for piece in _cut(
            page, line, [gap for gap in _gaps(page, line, 0.9) if any(gap[2] < x < gap[3] for x in gutters)]
        )
    ]


def _cut(page: Page, line: Line, gaps: list[Gap]) -> list[Line]:
    pieces, start = [], 0
    for end, following, *_ in gaps:
        pieces.append(_measure(page, line.text[start:end], line.start + start, line.size))
        pieces[-1].at_gutter = True
        start = following
    return [*pieces, _measure(page, line.text[start:], line.start + start, line.size) if start else line]


def _find_cells(page: Page, lines: list[Line]) -> list[Line]:
    """A table's row is marked as such or, if it holds prose, cut into its cells."""
    spreads = [(line.right - line.left) / (len(line.text) * line.size) for line in lines]
    suspect = min(1.18 * median(spreads), 0.58)
    found = []
    for above, line, below, spread in zip(
        [lines[0], *lines], lines, [*lines[1:], lines[-1]], spreads, strict=False
    ):
        # Gaps are slow to measure, so they are sought where a line is sparse, or a capital may open a cell.
        opens = line.text[0].isupper() and not (
            below.text[0].islower()
            and below.left < line.left + 2 * line.size < line.right < below.right + line.size
        )
        gaps: list[Gap] = []
        if spread > suspect or (opens and _gaps(page, line, 0.8, _BEFORE_CAPITAL)):
            gaps = _between_cells(page, line, below)
        if not gaps and below.left - line.left > 2.5 * line.size and _is_under(line, below) and opens:
            # Cells may nearly touch, but then the second one's next line shows where it starts.
            gaps = [
                gap
                for gap in _gaps(page, line, 0.45)
                if abs(gap[3] - below.left) < 0.3 and not _is_label(line.text, gap)
            ]
        is_row = gaps and not (
            _runs_across(page, above, line, above, gaps) or _runs_across(page, line, below, below, gaps)
        )
        if is_row:
            found += _cells(page, above, line, below, gaps)
        else:
            found.append(line)
    return found


def _is_under(above: Line, line: Line) -> bool:
    return 0 < above.y - line.y < 1.6 * line.size


def _runs_across(page: Page, upper: Line, lower: Line, neighbour: Line, gaps: list[Gap]) -> bool:
    """A sentence may have a blank or a picture in it. Its other line then has no gap."""
    if not (lower.text[0].islower() and _is_under(upper, lower)) or neighbour.tabular or neighbour.row:
        return False
    left, right = gaps[0][2], gaps[-1][3]
    is_spanned = (
        neighbour.left < left and right < neighbour.right and abs(upper.left - lower.left) < 2 * lower.size
    )
    return is_spanned and not _gaps(page, neighbour, 0.8)


def _cells(page: Page, above: Line, line: Line, below: Line, gaps: list[Gap]) -> list[Line]:
    text = line.text
    cells = [text[a[1] : b[0]] for a, b in pairwise([(0, 0), *(gap[:2] for gap in gaps), (len(text), 0)])]
    wraps = below.left > gaps[0][2] and below.text[0].islower() and _is_under(line, below)
    if wraps or any(cell[-1] == "." for cell in cells) or (_WORD.search(cells[-1]) and not line.bold):
        ends_cell = (
            text[0].islower()
            and _is_under(above, line)
            and abs(above.left - line.left) < 1
            and " " in above.text
        )
        if wraps or ends_cell or any(map(is_prose_cell, cells)):
            pieces = _cut(page, line, gaps)
            for piece in pieces:
                piece.row = text
            return pieces
    for start, end, *_ in gaps:
        text = text[:start] + "\t" * (end - start) + text[end:]
    line.text, line.tabular = text, True
    return [line]


def _between_cells(page: Page, line: Line, below: Line) -> list[Gap]:
    text, gaps = line.text, _gaps(page, line, 0.8)
    # A justified line has all its spaces wide, and a sentence's end may have a wider one.
    widths = [right - left for _, _, left, right in gaps]
    if 1 < len(gaps) == len(text.split()) - 1 and min(widths) > max(widths) - 0.15 * line.size:
        return []
    is_tight = 2 * len(gaps) < text.count(" ") and not (
        below.left < line.left + 1 and below.text[0].islower()
    )
    return [
        gap
        for gap, width in zip(gaps, widths, strict=True)
        if width > 1.4 * line.size or (is_tight and text[gap[1]].isupper() and text[gap[0] - 1].isalnum())
        if not _is_label(text, gap) and (width > 1.4 * line.size or text[0].isalpha())
    ]


def _is_label(text: str, gap: Gap) -> bool:
    """Whether only a list's marker or a heading's number stands before the gap."""
    label = LABEL.match(text)
    return (gap[0] <= 5 and not text[: gap[0]].isalpha()) or bool(label and gap[1] <= label.end())


def _join_fragments(lines: list[Line]) -> list[Line]:
    """PDFium may end a line at a raised or lowered character."""
    joined = lines[:1]
    for line in lines[1:]:
        last = joined[-1]
        rise = line.y - last.y
        if -rise > last.size and -rise > line.size:
            joined.append(line)
            continue
        size, gap = max(line.size, last.size), line.left - last.right
        is_marker = len(last.text) <= 5 and not last.text.isalpha()
        widest = 0 if last.at_gutter else 3 if is_marker or abs(rise) < 0.3 else 1.2
        if abs(rise) > 0.9 * size or line.left < last.left or not -2 * size < gap < widest * size:
            joined.append(line)
            continue
        if len(line.text) < 20 and (mark := shift_of(rise, line.size, last.size)):
            line.text = marked(line.text, mark)
        elif len(last.text) < 8 and (mark := shift_of(-rise, last.size, line.size)):
            last.text = marked(last.text, mark)
            last.y, last.size, last.bold, last.fixed = line.y, line.size, line.bold, line.fixed
        elif len(line.text) > len(last.text) and _WORD.search(line.text):
            last.y, last.size, last.bold, last.fixed = line.y, line.size, line.bold, line.fixed
        last.text += ("\t" if gap > size and not is_marker else " " * (gap > 0.15 * size)) + line.text
        last.right, last.at_gutter = max(last.right, line.right), line.at_gutter
        last.tabular |= line.tabular
        last.italic &= line.italic
    return joined
