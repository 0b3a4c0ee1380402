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
            ordered += [*reading_order(left), *reading_order(right), paragraph]
            left, right = [], []
    return [*ordered, *reading_order(left), *reading_order(right)]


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
