"""Lines into paragraphs, by their spacing, indents and ends."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from comprehensum.readers.formats.headings import USUAL_NAME
from comprehensum.readers.formats.pdf.addresses import is_cut
from comprehensum.readers.formats.pdf.lines import Line
from comprehensum.readers.formats.pdf.pdfium import BREAK
from comprehensum.readers.formats.prose import BULLETS, ends_sentence

MARKER = re.compile(
    rf"[{BULLETS}] ?|(?:[-–*]|\(?(?:\d\d?|[a-z]|[ivx]{{2,4}})\)|(?:\d\d?|[a-z])\.|\[\d{{1,3}}\]) +"
)
CUT_SHORT = re.compile(r"\b(?:[A-Z][a-z]{1,2}|Sept|Prof|al|e\.g|i\.e|vs|pp?)\.$")
"""What looks like a sentence's end, and may be only an abbreviation before a name or a number."""


class Body(NamedTuple):
    """How a document's main text is set."""

    size: float
    leading: float
    """From one baseline to the next, in font sizes."""
    width: float
    bold: bool
    fixed: bool


@dataclass(slots=True, eq=False)
class Paragraph:
    lines: list[Line]
    text: str
    page: int
    left: float
    right: float
    top: float
    bottom: float
    size: float
    alone: bool
    """Has space above and below it."""
    level: int = 0
    """Not 0 for a heading."""
    bookmark: int = 0
    """The level of the bookmark that names it."""
    in_table: bool = False
    left_out: str = ""
    """Why it is not read, as "tables" or "footnotes"."""
    runs_on: bool | None = None
    """Whether it goes on from the one before, where a line that is set off shows that."""

    def shares_column(self, other: "Paragraph") -> bool:
        return self.left < other.right and other.left < self.right

    def shares_row(self, other: "Paragraph") -> bool:
        return self.bottom < other.top and other.bottom < self.top

    @property
    def width(self) -> float:
        return self.right - self.left


def measure_body(pages: list[list[Line]]) -> Body:
    """From a sample of the lines. There must be at least one."""
    lines = [line for page in pages for line in page]
    stride = len(lines) // 200 + 1
    sample = lines[::stride]
    sizes: Counter[float] = Counter()
    for line in sample:
        sizes[round(line.size * 2) / 2] += 1 if line.tabular else len(line.text)
    # Notes and references may outweigh the main text, but they are never set larger.
    most = max(sizes.values())
    size = max(size for size, amount in sizes.items() if amount >= 0.6 * most)
    sample = [line for line in sample if abs(line.size - size) <= 0.5]
    steps = Counter(
        round((above.y - below.y) / size, 1)
        for above, below in zip(lines[::stride], lines[1::stride], strict=False)
        if abs(above.size - size) <= 0.5 and size * 0.9 < above.y - below.y < size * 3
        if above.text[-1] not in ".!?:" and not below.text[0].isupper()
    )
    widths = sorted(line.right - line.left for line in sample)
    return Body(
        size,
        steps.most_common(1)[0][0] if steps else 1.3,
        widths[len(widths) * 2 // 3],
        bold=2 * sum(line.bold for line in sample) > len(sample),
        fixed=2 * sum(line.fixed for line in sample) > len(sample),
    )


def find_paragraphs(lines: list[Line], page: int, body: Body) -> list[Paragraph]:
    paragraphs = []
    for block in _blocks(lines, body):
        right = max([line.right for line in block])
        first = 0
        for at in range(1, len(block)):
            above, line = block[at - 1], block[at]
            # Most lines plainly run on.
            runs_on = line.text[0].islower() and line.text[1:2].isalpha() and not line.row
            if runs_on and line.tabular == above.tabular:
                continue
            if _starts_paragraph(line, above, block[first], right):
                paragraphs.append(_paragraph(block[first:at], page, alone=False))
                first = at
        paragraphs.append(_paragraph(block[first:], page, alone=not first))
    return paragraphs


def _blocks(lines: list[Line], body: Body) -> list[list[Line]]:
    """Runs of evenly spaced lines in one font, each under the last."""
    blocks: list[list[Line]] = []
    reach = max(body.leading, 1.2) + 0.22
    for line in lines:
        size, y = line.size, line.y
        for block in blocks[:-5:-1]:  # Columns may be drawn in turns.
            above = block[-1]
            if (
                0.5 * size < above.y - y < reach * (size if size > body.size else body.size)
                and (0.93 < above.size / size < 1.07 or above.text[-1] == BREAK)
                and line.left < above.right
                and above.left < line.right
                and ((above.bold == line.bold and above.fixed == line.fixed) or _runs_on(above, line, body))
            ):
                block.append(line)
                break
        else:
            blocks.append([line])
    return blocks


def _runs_on(above: Line, line: Line, body: Body) -> bool:
    """Whether a change of font falls inside a sentence."""
    return (
        above.right - above.left > 0.85 * body.width
        and not ends_sentence(above.text)
        and (not above.bold or line.text[0].islower() or above.text[-1] == BREAK)
    )


def _starts_paragraph(line: Line, above: Line, first: Line, right: float) -> bool:
    if above.text[-1] == BREAK or (line.code_runs_on and right - above.right < 0.25 * (right - above.left)):
        return False
    if line.footnote and (ends_sentence(above.text) or first.footnote):
        return True
    # A row opens with a capital, where a line that only wraps in all its cells seldom does.
    opens_row = (
        line.row and not line.text[0].islower() and (not line.row[0].islower() or above.text[0].isupper())
    )
    is_after_label = above.row and above.left - line.left > 4 * line.size and above.text.count(" ") < 3
    is_after_term = above is first and above.row and above.text[0].islower() and line.text[0].isupper()
    if opens_row or is_after_label or is_after_term or (line.row and ends_sentence(above.text)):
        return True
    size = line.size
    # Would the next word have fitted on the line above, with room to spare?
    is_short = right - above.right > line.first_word_width + 1.5 * size
    closed = ends_sentence(above.text) or above.text[-1] == ":"
    if marker := MARKER.match(line.text):
        in_list = MARKER.match(first.text) and abs(first.left - line.left) < size
        if CUT_SHORT.search(above.text[-8:]) and not (is_short or in_list):
            return False
        if closed or is_short or in_list or not marker[0].isascii():
            return marker[0] != "– " or closed or bool(in_list)
    if line.tabular != above.tabular and (closed or is_short or line.text[0].isupper()):
        return closed or is_short or above is first or abs(line.right - above.right) > size
    if line.text[0].islower():
        return False
    if closed:
        hangs = above is first and MARKER.match(first.text)
        return is_short or (line.left - above.left > 0.6 * size and not hangs)
    is_centred = (
        abs(above.left + above.right - line.left - line.right) < size and above.left - line.left > size
    )
    is_label = above is first and (
        USUAL_NAME.fullmatch(above.text) or (is_short and above.italic > line.italic)
    )
    return bool(is_label) or (
        is_short and not is_centred and right - above.right > 0.25 * (right - above.left)
    )


def _paragraph(lines: list[Line], page: int, *, alone: bool) -> Paragraph:
    first = lines[0]
    if len(lines) == 1:
        text, left, right = first.text, first.left, first.right
    else:
        text = first.text
        for above, line in pairwise(lines):
            is_joined = is_cut(text, above.text, line.text, line.code_runs_on)
            text += line.text if is_joined else f"\n{line.text}"
        left, right = min([line.left for line in lines]), max([line.right for line in lines])
    size = lines[len(lines) // 2].size
    return Paragraph(lines, text, page, left, right, first.y + first.size, lines[-1].y, size, alone)
