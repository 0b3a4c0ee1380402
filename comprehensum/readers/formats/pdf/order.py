"""Reading order, from where paragraphs stand. The order in which they were drawn is no guide."""

from comprehensum.readers.formats.pdf.paragraphs import Paragraph


def reading_order(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Left of the gutter, then right of it, in each band between the paragraphs that cross it."""
    paragraphs = sorted(paragraphs, key=lambda paragraph: -paragraph.top)
    gutter = _gutter(paragraphs)
    if gutter is None:
        return paragraphs
    ordered: list[Paragraph] = []
    left: list[Paragraph] = []
    right: list[Paragraph] = []
    for paragraph in paragraphs:
        if paragraph.left >= gutter:
            right.append(paragraph)
        elif _is_left(paragraph, gutter):
            left.append(paragraph)
        else:
            ordered += [*_band(left, right), paragraph]
            left, right = [], []
    return [*ordered, *_band(left, right)]


def _band(left: list[Paragraph], right: list[Paragraph]) -> list[Paragraph]:
    """Centred lines with nothing beside them are no column."""
    if all(
        len(p.lines) == 1
        and not any(p.shares_row(other) for other in left)
        and (p.level or not p.text[0].islower())
        for p in right
    ):
        return sorted(left + right, key=lambda paragraph: -paragraph.top)
    # Under a table of two columns, the text goes on at the left. It was drawn last.
    drawn, bottom = [p.lines[0].start for p in right], min(p.bottom for p in right)
    beside = [p for p in left if p.top > bottom or p.lines[0].start < max(drawn)]
    is_drawn_by_rows = any(line.at_gutter and not line.row for p in left for line in p.lines)
    if is_drawn_by_rows or not any(p.lines[0].start < min(drawn) and p.top > bottom for p in beside):
        beside = left
    return [
        *reading_order(beside),
        *reading_order(right),
        *reading_order([p for p in left if p not in beside]),
    ]


def _gutter(paragraphs: list[Paragraph]) -> float | None:
    """The left margin that has the most text on its weaker side, if any has text on both."""
    best, most = None, 0
    for margin in sorted({paragraph.left // 4 * 4 for paragraph in paragraphs})[1:]:
        left = sum(len(p.text) for p in paragraphs if p.left < margin and _is_left(p, margin))
        if (
            left > most
            and (weaker := min(left, sum(len(p.text) for p in paragraphs if p.left >= margin))) > most
        ):
            best, most = margin, weaker
    return best


def _is_left(paragraph: Paragraph, gutter: float) -> bool:
    """One overlong line does not make a paragraph span the columns."""
    if paragraph.right <= gutter + 4:
        return True
    return len(paragraph.lines) > 2 and sorted([line.right for line in paragraph.lines])[-2] <= gutter
