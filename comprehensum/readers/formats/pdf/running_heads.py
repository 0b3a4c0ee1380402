"""Running heads, feet and page numbers."""

import re
from collections import Counter, defaultdict

from comprehensum.readers.formats.pdf.paragraphs import Body, Paragraph

_DIGITS = re.compile(r"[\d\s]+")
_MARGIN = 0.15
"""The share of a page's height, at its top and at its bottom, where running heads may stand."""


def drop_running_heads(pages: list[list[Paragraph]], heights: list[float], body: Body) -> None:
    """Text that is repeated, but for its numbers, at one height in the margins of several pages."""
    places: dict[str, list[Paragraph]] = defaultdict(list)
    for paragraphs, height in zip(pages, heights, strict=True):
        top = max((paragraph.top for paragraph in paragraphs), default=0) - 3 * body.size
        bottom = min((paragraph.bottom for paragraph in paragraphs), default=0) + 3 * body.size
        for p in paragraphs:
            outermost = p.top > max(top, (1 - _MARGIN) * height) or p.bottom < min(bottom, _MARGIN * height)
            if outermost and len(p.lines) <= 3 and p.size < 1.25 * body.size:
                places[_DIGITS.sub("", p.text)].append(p)
    heads: set[Paragraph] = set()
    for repeats in places.values():
        usual = sorted(p.bottom for p in repeats)[len(repeats) // 2]
        level = [p for p in repeats if abs(p.bottom - usual) < body.size]
        if len({p.page for p in level}) >= (2 if len(pages) < 8 else 3):
            heads.update(level)
    # A head that names the current section may appear only once, but it stands where the others do.
    rows = Counter(round(p.bottom) for p in heads if p.alone)
    for repeats in places.values():
        heads.update(p for p in repeats if p.alone and len(p.lines) == 1 and rows[round(p.bottom)] >= 3)
    for paragraphs in pages:
        paragraphs[:] = [paragraph for paragraph in paragraphs if paragraph not in heads]
