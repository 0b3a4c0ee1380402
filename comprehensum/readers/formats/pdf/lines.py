"""A page as measured lines of text. Distances are in points, and y grows up the page."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from math import hypot, inf
from statistics import median

from comprehensum.readers.formats.pdf.pdfium import BREAK, FILLER, Page

_LINE = re.compile(rf"[^\s{BREAK}][^\r\n{BREAK}]*{BREAK}?")
_WORD = re.compile(r"[^\W\d_]{3}")
_WORD_START = re.compile(r"\b[^\W\d_]{2}")
_LOOSE = " \t\xa0´¨ˆ˜ˇ¸"
"""PDFium may move an accent to the end of its line."""
_SPACES = re.compile(r" +")
_NOTE_MARK = re.compile(
    r"[0-9*∗†‡](?<=[^\s\d(\[][0-9*∗†‡])(?<![A-Z-].)(?<!\d[.,].)(?<!\b\w.)\d?(?:[,–-]\d\d?)*(?!\w)"
)
# At the end of a line or at its start. Each has a hint that is much quicker to search for.
_LINE_NUMBERS = (
    (re.compile(r"\r(?<=[0-9]\r)"), re.compile(r"[0-9](?<= .)[0-9]{0,3}(?=\r)")),
    (re.compile(r"\n[0-9]{1,4} "), re.compile(r"[0-9](?<![^\n].)[0-9]{0,3}(?= )")),
)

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
    at_gutter: bool = False


def read_lines(page: Page) -> list[Line]:
    """In the order drawn, without line numbers, footnote marks, or stamps that run across the text."""
    text = _without_note_marks(page, _without_line_numbers(page))
    lines = _measure_all(page, text)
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
    if word and length > 12 and size * matrix.d < size_above - 0.1:
        # The word may be a subscript, or in small capitals.
        words = [found.start() for found in _WORD_START.finditer(text)]
        places = [word.start(), *words[:: len(words) // 3 + 1]]
        sizes = [abs((style := page.style(start + at))[0].d * style[1]) for at in places]
        trusted = length < 30 or abs(max(sizes) - size_above) < 0.1
        usual = max(sizes) if trusted else max(sorted(sizes)[len(sizes) // 2], sizes[0])
        matrix, size, font = page.style(start + places[sizes.index(usual)])
    bold, fixed, _ = font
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
    if bold or fixed:
        first, final = page.style(start)[2], page.style(last)[2]
        bold = bold and final.bold and (first.bold or not text[0].isalpha())
        fixed = fixed and final.fixed and first.fixed
    if text[1:2] == " " and text[0] not in "aAI":
        first = page.style(start)[2]
        # Bullets come as letters of a picture font, or with no meaning at all.
        if (
            first.dingbats
            or (text[0] == "o" and first.fixed)
            or (text[0] < " " and text[2:5].istitle() and text[2:5].isalpha())
        ):
            text = f"•{text[1:]}"
    line = Line(text, start, left, right, y, size, bold, fixed, turn)
    if word and text[0] in "123456789*∗†‡":
        line.footnote = page.style(start)[0].f - y > 0.2 * size
    return line


def _without_line_numbers(page: Page) -> str:
    """Drafts and legal texts count their lines in the margin."""
    text = page.text
    for hint, pattern in _LINE_NUMBERS:
        if len(hint.findall(text)) < 3:
            continue
        numbers = list(pattern.finditer(text))
        steps = [pair for pair in pairwise(numbers) if int(pair[1][0]) - int(pair[0][0]) == 1]
        if len(steps) >= 3 and (len(steps) >= text.count("\n") / 3 or _is_small(page, steps[1][0])):
            spans = sorted({number.span() for pair in steps for number in pair})
            kept = pairwise([(0, 0), *spans, (len(text), len(text))])
            text = "".join(text[done:start] + " " * (end - start) for (_, done), (start, end) in kept)
    return text


def _is_small(page: Page, number: re.Match[str]) -> bool:
    beside = number.end() + 1 if page.text[number.end()] == " " else number.start() - 2
    return page.style(number.start())[1] < 0.85 * page.style(beside)[1]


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
                cut.append(_measure(page, line.text[start:end], line.start + start, line.size))
                cut[-1].at_gutter = True
                start = following
        cut.append(_measure(page, line.text[start:], line.start + start, line.size) if start else line)
    return cut


def _mark_tabular(page: Page, lines: list[Line]) -> None:
    """Gaps are slow to measure, so only lines with few characters for their width are looked at."""
    spreads = [(line.right - line.left) / (len(line.text) * line.size) for line in lines]
    suspect = min(1.18 * median(spreads), 0.58)
    for line, spread in zip(lines, spreads, strict=True):
        if spread > suspect and " " in line.text:
            gaps = _gaps(page, line, 1.4)
            widths = [right - left for _, _, left, right in gaps]
            is_justified = (
                1 < len(gaps) == line.text.count(" ") and max(widths) - min(widths) < 0.15 * line.size
            )
            # The gap after a list's marker or a heading's number does not count.
            line.tabular = not is_justified and any(end > 5 or line.text[:end].isalpha() for end, *_ in gaps)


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
        # On one baseline, the gap is where symbols with no Unicode value stood.
        widest = 0 if last.at_gutter else 3 if is_marker or abs(rise) < 0.3 else 1.2
        if abs(rise) > 0.9 * size or line.left < last.left or not -2 * size < gap < widest * size:
            joined.append(line)
            continue
        if not (line.text.isdigit() and rise > 0.2 * size and len(last.text) > 3):
            if len(line.text) > len(last.text) and _WORD.search(line.text):
                last.footnote |= is_marker and -rise > 0.2 * size
                last.y, last.size, last.bold, last.fixed = line.y, line.size, line.bold, line.fixed
            last.text += f" {line.text}" if gap > 0.15 * size else line.text
        last.right, last.at_gutter = max(last.right, line.right), line.at_gutter
        last.tabular |= line.tabular
    return joined
