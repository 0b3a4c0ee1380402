"""Running heads, feet, page numbers and watermarks."""

import re
from collections import Counter, defaultdict

from comprehensum.readers.formats.pdf.mending import letters_of
from comprehensum.readers.formats.pdf.paragraphs import Body, Paragraph
from comprehensum.readers.formats.prose import ends_sentence
from comprehensum_shared.text.divisions import is_division_heading

_DIGITS = re.compile(r"[\d\s]+")
_MARGIN = 0.15
"""The share of a page's height, at its top and at its bottom, where running heads may stand."""


def drop_running_heads(pages: list[list[Paragraph]], heights: list[float], body: Body) -> list[Paragraph]:
    """Text that is repeated, but for its numbers, at one height in the margins of several pages.

    Gives the heads that it took from the top of the pages, in order.
    """
    _drop_watermarks(pages, body)
    places: dict[str, list[Paragraph]] = defaultdict(list)
    for paragraphs, height in zip(pages, heights, strict=True):
        top = max((paragraph.top for paragraph in paragraphs), default=0) - 3 * body.size
        bottom = min((paragraph.bottom for paragraph in paragraphs), default=0) + 3 * body.size
        for p in paragraphs:
            # A small page may be printed on large paper, so a bare phrase may stand further in.
            margin = (
                _MARGIN if ends_sentence(p.text) or len(p.lines) > 1 or p.lines[0].bold else 1.4 * _MARGIN
            )
            outermost = p.top > max(top, (1 - margin) * height) or p.bottom < min(bottom, margin * height)
            if outermost and len(p.lines) <= 3 and p.size < 1.25 * body.size:
                places[p.text if _numbers_matter(p) else _DIGITS.sub("", p.text)].append(p)
    heads: set[Paragraph] = set()
    for repeats in places.values():
        rest = repeats
        while rest:
            usual = sorted(p.bottom for p in rest)[len(rest) // 2]
            level = {p for p in rest if abs(p.bottom - usual) < body.size}
            if len({p.page for p in level}) < (2 if len(pages) < 8 else 3):
                break
            heads |= level
            # Pages of another size have it at another height.
            sizes = {round(heights[p.page - 1]) for p in level}
            rest = [p for p in rest if p not in level and round(heights[p.page - 1]) not in sizes]
    # A head that names the current section may appear only once, but it stands where the others do.
    rows = Counter(round(p.bottom) for p in heads if p.alone)
    for repeats in places.values():
        heads.update(
            p
            for p in repeats
            if p.alone
            and len(p.lines) == 1
            and rows[round(p.bottom)] >= max(3, len(pages) / 4)
            and not _numbers_matter(p)
        )
    at_top = [
        p
        for page, height in zip(pages, heights, strict=True)
        for p in page
        if p in heads and 2 * p.top > height
    ]
    _drop(pages, heads)
    return at_top


def drop_banner(first_page: list[Paragraph], heads: list[Paragraph], stated_title: str) -> None:
    """A publisher may set its running head large on the first page, above the title that the file states."""
    stated = letters_of(stated_title)
    if title := next((p for p in first_page if stated and letters_of(p.text) == stated), None):
        repeated = {letters_of(head.text) for head in heads} - {stated}
        _drop(
            [first_page], {p for p in first_page if p.bottom > title.top and letters_of(p.text) in repeated}
        )


def _numbers_matter(paragraph: Paragraph) -> bool:
    """Like pages may open with "Article 2" and "Article 3", or with sentences that differ in a figure."""
    is_heading = paragraph.lines[0].bold and is_division_heading(paragraph.text)
    return is_heading or (ends_sentence(paragraph.text) and not paragraph.alone)


def _drop_watermarks(pages: list[list[Paragraph]], body: Body) -> None:
    """The same large words at the same place on most pages, and on some of them across the text."""
    places: dict[tuple[str, int], list[Paragraph]] = defaultdict(list)
    for p in (p for page in pages for p in page if p.size >= 1.25 * body.size):
        places[p.text, round(p.bottom)].append(p)
    for repeats in places.values():
        if len(repeats) > max(1, len(pages) / 2) and any(
            other is not p and p.shares_column(other) and p.shares_row(other)
            for p in repeats
            for other in pages[p.page - 1]
        ):
            _drop(pages, set(repeats))


def _drop(pages: list[list[Paragraph]], unwanted: set[Paragraph]) -> None:
    for paragraphs in pages:
        paragraphs[:] = [paragraph for paragraph in paragraphs if paragraph not in unwanted]
